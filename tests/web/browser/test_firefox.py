"""Each table draws, fits and takes a move in a second browser engine."""

import json
import os

import pytest

from tests.web.browser.firefox import HOW_TO_GET_IT, find_firefox, running_firefox
from tests.web.browser.fit import FAULTS

AT_REST = "body[data-connected]:not([data-busy])"


@pytest.fixture
def firefox(served, client, tmp_path):
    if not find_firefox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_IT)
    with running_firefox(tmp_path) as firefox:
        firefox.be(served, client)
        yield firefox


def faults(firefox):
    found = []
    for width, height in ((1366, 650), (390, 720)):
        firefox.resize(width, height)
        asked = {"shown": [".coach", "[aria-label=Menu]"], "scrolling": ".ways", "phone": False}
        found += firefox.evaluate(f"({FAULTS.rstrip().removesuffix(';')})({json.dumps(asked)})")
    return found


def test_every_table_plays(served, client, firefox):
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    for game in ("lockin", "lockdice", "lockwork"):
        room = client.room(game, seed=7)
        before = client.at_rest(room)["number"]
        firefox.open(served.url + room["page"])
        firefox.wait_for(f"{AT_REST}[data-number='{before}']")
        assert not faults(firefox), game
        firefox.click("[data-moves]:not([data-confirm], [data-hold], dialog *)")
        firefox.wait_for(f"{AT_REST}:not([data-number='{before}'])")

    firefox.open(served.url + client.room("crib")["page"])
    firefox.wait_for(AT_REST)
    firefox.type("t2")
    firefox.wait_for("#typing[open]")
    firefox.type("10536469")
    firefox.wait_for(f"{AT_REST} .crib.open")
    assert firefox.evaluate("document.querySelector('.result > b').textContent") == "7"
    assert not faults(firefox)
    assert not firefox.errors
