"""Real dice are typed in one way at every table."""

import pytest

from tests.web.served import match_path


def last_dice(client, room):
    moves = client.get(f"{match_path(room, client.match(room))}/record")["moves"]
    return next(move for move in reversed(moves) if move.startswith("dice"))


@pytest.fixture
def tab(served, client, tabs):
    return tabs().be(served, client)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("10536469", "10 5 3 6 4 6 9"),
        ("0536469", "10 5 3 6 4 6 9"),
        (" 10 5 3 6 4 6 10", "10 5 3 6 4 6 10"),
        ("1053646\n", "1 10 5 3 6 4 6"),
        ("0536461\n", "10 5 3 6 4 6 1"),
    ],
)
def test_the_crib_reads_its_dice_as_the_terminal_does(client, tab, typed, dice):
    room = client.room("crib")
    tab.open(room["page"]).key("t").key("2").page.keyboard.type(typed)
    tab.page.wait_for_selector(".crib.open")
    assert last_dice(client, room) == f"dice {dice}"


def test_too_few_dice_are_refused_and_stay_typed(client, tab):
    tab.open(client.room("crib")["page"]).key("t").key("2").page.keyboard.type("10 5 3 6 4 6\n")
    tab.page.get_by_text("This roll is 7 dice").wait_for()
    assert tab.page.input_value("#typing input") == "10 5 3 6 4 6"


def test_enter_out_of_habit_after_the_last_die_keeps_nothing(client, tab):
    room = client.room("crib")
    tab.open(room["page"]).key("t").key("0").page.clock.pause_at(2**32)
    tab.page.keyboard.type("05364")
    tab.page.wait_for_selector(".result > b")
    first = tab.settle().page.get_attribute("body", "data-match")
    tab.page.keyboard.press("Enter")
    assert not tab.settle().page.locator("#typing[open]").count()
    assert client.match(room)["id"] == int(first)


@pytest.mark.parametrize("typed", ["31", "3 1", "3,1", "dice 3 1"])
def test_lock_dice_takes_faces_with_or_without_spaces(client, tab, typed):
    room = client.room("lockdice", real_dice=True)
    client.play(room, "dice 3")
    field = tab.open(room["page"]).page.locator(".keypad input")
    field.fill(typed)
    field.press("Enter")
    tab.reach(2)
    assert last_dice(client, room) == "dice 3 1"


def test_a_roll_may_begin_with_the_digit_that_the_last_ended_on(client, tab):
    room = client.room("lockdice", seats=[{"name": "Ada"}, {"name": "Ben"}], real_dice=True)
    client.play(room, "dice 3", "dice 3 1")
    tab.open(room["page"]).page.clock.pause_at(2**32)
    for typed in ("224", "453"):
        tab.page.keyboard.type(typed)
        tab.settle()
    assert last_dice(client, room) == "dice 4 5 3"
