"""The browser's table under a house."""

import re

from tests.games.rule_keys import drawn_through


def test_the_published_sheet_marks_neither_starts_nor_head_starts():
    drawn = drawn_through("lockin", {"rounds": 1})
    assert "Head start" not in drawn
    assert "tarts the round" not in drawn


def test_the_sheet_shows_head_starts_and_who_starts():
    house = {"turn_order": "rotate", "head_start": [0, 7]}
    drawn = drawn_through("lockin", {"rounds": 2, "house": house})
    assert "Head start</th><td>+0</td><td>+7</td>" in drawn
    second_round = re.findall(r"Round 2</th>(<td.*?</td>)(<td.*?</td>)", drawn, re.DOTALL)[-1]
    assert ["Starts the round" in cell for cell in second_round] == [False, True]


def test_a_d10_is_drawn_without_pips_and_its_ten_is_the_key_0():
    drawn = drawn_through("lockin", {"rounds": 1, "house": {"sides": 10}}, real_dice=True)
    assert ">d10</text>" in drawn
    assert not re.search(r'href="#d[1-6]"', drawn)
    assert re.search(r'<button[^>]*lock 10[^>]*aria-keyshortcuts="0"', drawn)
