"""Every table says which variants are on."""

import re

from tests.cli.conftest import run
from tests.web.conftest import client, served

__all__ = ["client", "run", "served"]


def region(page, name):
    return re.search(rf'id="{name}".*?</(p>\s*<nav|dialog>)', page, re.DOTALL)[0]


def test_the_bar_names_them_and_the_menu_explains_them(client):
    room = client.room("lockdice", seats=[{}, {}], options={"overlift": True})
    page = client.http.get(room["page"]).text
    assert "Over-lifting" in region(page, "facts")
    assert "A die far below its pin" in region(page, "menu")
    assert "Rekeying" not in page


def test_a_plain_game_lists_nothing(client):
    page = client.http.get(client.room("lockdice", seats=[{}, {}])["page"]).text
    assert "In this game" not in page


def test_the_terminal_lists_them_above_the_rules(run):
    out = run("play lockdice --seed 1 --rekey --super-d --set xp.level=4", "?").out
    assert "· House rules" in out
    listed = out.partition("In this game")[2].partition("at a glance")[0]
    assert re.findall(r"^([\w ]+)\. ", listed, re.MULTILINE) == ["Rekeying", "Super D"]
