"""Progress towards feats that ask for a Heat, tools, or a crew that can be dismissed."""

import pytest

from pipsmith.core.dealer import Dealer
from pipsmith.core.move import Move
from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.rules.catalogue import Condition
from pipsmith.games.lockwork.web.feats import highs_of, nearness
from pipsmith.tables.timeline import Timeline

TOOLS = Condition("win", heat_at_least=2, tools_at_least=2)
CREW = Condition("win", heat_at_least=2, crew_at_least=3)
CAST = ("cat", "appraiser", "driver", "runner")
HOUSE = {
    "limits": {"rail": 3},
    "jobs": {"dials": [1] * 3, "number_from": [2] * 3, "number_spread": 0}
    | {"band": [50] * 3, "gap": [9] * 3},
    "cut": {"standing": 10_000},
    "fence": {"crew_offers": 2, "tool_offers": 2},
    "crew": [each for each in GAME.tables(2)["crew"] if each["id"] in CAST],
    "loadouts": [
        GAME.tables(2)["loadouts"][0] | {"crew": CAST[:2], "deck": {"spades": [*range(1, 14)] * 2}}
    ],
    "complications": [{"id": "calm", "name": "Calm", "text": "Nothing.", "effect": {}}],
}


def near(condition, heat, script):
    """Every dial can be called at once, and the Fence sells Chalk and a Mirror."""
    first = first_state({"heat": heat, "house": HOUSE}, 2)
    timeline = Timeline(first, Dealer(""))
    for move in script.split("; "):
        while timeline.state.actor == "chance":
            draw = timeline.state.chance()
            pool = sorted(draw.pool, key=lambda item: item not in ("chalk", "mirror"))
            timeline.take(Move("draw", tuple(pool[: draw.count])), "person")
        timeline.take(move, "person")
    return nearness(condition, timeline.state, highs_of(timeline, first))[:3]


def test_tools_are_counted_as_they_are_bought_and_burned():
    assert near(TOOLS, 2, "call; buy chalk; burn chalk; buy mirror") == (
        "Most tools, from Heat II",
        1,
        2,
    )
    shopped = "call; buy chalk; buy mirror; leave; call"
    assert near(TOOLS, 3, f"{shopped}; leave; call")[1:] == (3, 3)
    assert near(TOOLS, 3, f"{shopped}; burn chalk; leave; call")[1:] == (2, 3)


@pytest.mark.parametrize(("condition", "needed"), [(TOOLS, 2), (CREW, 3)])
def test_a_run_below_the_heat_is_no_start(condition, needed):
    won = "call; buy chalk; buy mirror; buy driver; leave; call; leave; call"
    assert near(condition, 1, won)[1:] == (0, needed)
    assert near(condition, 2, won)[1:] == (3, 3)


def test_a_dismissed_member_no_longer_counts():
    assert near(CREW, 2, "call; buy driver; dismiss cat; leave; call; leave; call")[1:] == (1, 3)
