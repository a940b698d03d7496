"""Every table says which variants are on, and how its house is changed."""

import re

import pytest

from tests.cli.conftest import run
from tests.web.conftest import client, served

__all__ = ["client", "run", "served"]


def region(page, name):
    return re.search(rf'id="{name}".*?</(p>\s*<nav|dialog>)', page, re.DOTALL)[0]


@pytest.mark.parametrize(
    ("game", "options", "title", "words"),
    [
        ("lockdice", {"overlift": True}, "Over-lifting", "A die far below its pin"),
        ("lockdice", {"house": {"xp": {"level": 4}}}, "Changed house", "xp.level = 4."),
        ("lockin", {"house": {"dice": 7, "sides": 8}}, "Changed house", "dice = 7 and sides = 8."),
    ],
)
def test_the_bar_names_them_and_the_menu_explains_them(client, game, options, title, words):
    page = client.http.get(client.room(game, seats=[{}, {}], options=options)["page"]).text
    assert title in region(page, "facts")
    assert words in region(page, "menu")
    assert "Rekeying" not in page


def test_a_plain_game_lists_nothing(client):
    page = client.http.get(client.room("lockdice", seats=[{}, {}])["page"]).text
    assert "In this game" not in page


def test_the_terminal_lists_them_above_the_rules(run):
    out = run("play lockdice --seed 1 --rekey --super-d --set xp.level=4", "?").out
    assert "· Changed house" in out
    listed = out.partition("In this game")[2].partition("at a glance")[0]
    assert re.findall(r"^([\w ]+)\. ", listed, re.MULTILINE) == [
        *("Rekeying", "Super D", "Changed house")
    ]
