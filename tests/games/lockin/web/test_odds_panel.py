"""The odds beside Lock In's table are those of a roll that can be made."""

import re
from dataclasses import replace

import pytest

from pipsmith.core.dealer import Dealer
from pipsmith.games.lockin import GAME
from pipsmith.store.matches import Seat
from pipsmith.tables.timeline import Timeline
from pipsmith.web.frames import draw_scene
from pipsmith.web.scene import Scene

OPENED = "roll; dice 4 1 1 1 1 1 1 1 1"
MISSED = f"{OPENED}; lock 4; roll; dice 1 1 1 1 1 1 1 1"


def scene_after(moves, players=1):
    setup, names = GAME.set_up({"players": players, "rounds": 1}), ("You", "Ada")[:players]
    timeline = Timeline(setup.first_state, Dealer(""))
    for move in filter(None, moves.split(";")):
        timeline.take(move, "person")
    status = "finished" if timeline.state.actor is None else "live"
    seats, mine = tuple(map(Seat, names)), frozenset({0})
    return Scene(setup, timeline, seats, names, status, False, None, 1, None, mine)


def figures(scene):
    panel = draw_scene(scene)[0]["board"].partition("well chances")[2]
    return re.findall(r'<b class="num">(.*?)</b>', panel)


@pytest.mark.parametrize(
    ("moves", "hit_and_chip_back"),
    [
        ("", ["–", "–"]),
        (OPENED, ["–", "–"]),
        (f"{OPENED}; lock 4", ["77%", "–"]),
        (MISSED, ["77%", "40%"]),
        (f"{MISSED}; spend; dice 4 1 1 1 1 1 1 1", ["72%", "33%"]),
        (f"{MISSED}; spend; dice 4 4 1 1 1 1 1 1", ["72%", "–"]),
        (f"{MISSED}; stop", []),
    ],
)
def test_a_hit_needs_a_target_and_a_chip_back_needs_a_discard(moves, hit_and_chip_back):
    assert figures(scene_after(moves)) == hit_and_chip_back


def test_an_abandoned_game_has_no_odds_and_nobodys_turn():
    live = scene_after(MISSED, players=2)
    abandoned = replace(live, status="abandoned")
    assert not figures(abandoned)
    assert "Your turn" in draw_scene(live)[0]["board"]
    assert "Your turn" not in draw_scene(abandoned)[0]["board"]
