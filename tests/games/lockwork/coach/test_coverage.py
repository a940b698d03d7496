"""A key that the fast paths do not list makes them decline."""

from dataclasses import asdict, dataclass, replace

import pytest

import pipsmith
from pipsmith.core.coverage import NotCovered, keys_of
from pipsmith.core.keys import keys
from pipsmith.core.settings import read
from pipsmith.games.lockwork import first_state
from pipsmith.games.lockwork.coach import bots, evaluator
from pipsmith.games.lockwork.coach.coverage import PLANNER, RECKONING
from pipsmith.games.lockwork.coach.limits import TooLarge
from pipsmith.games.lockwork.coach.reckoning import Told, crack_of
from pipsmith.games.lockwork.rules.catalogue import Tool
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.house import House, Limits, Options
from pipsmith.games.lockwork.rules.state import Lockwork
from tests.games.lockwork.heist import deal

HOUSE = first_state({}).house
TOLD = read(Told, {"number": 40, "band": 2, "gap": 5, "hand": "KH"})


@dataclass(frozen=True)
class NewEffect(Effect):
    aces_high: bool = False


@dataclass(frozen=True)
class NewLimits(Limits):
    most_turns: int | None = None


@dataclass(frozen=True)
class NewOptions(Options):
    mulligans: int = 0


def with_new_effect(table, **keys):
    first, *rest = getattr(HOUSE, table)
    entry = replace(first, effect=NewEffect(**asdict(first.effect), **keys))
    return replace(HOUSE, **{table: (entry, *rest)})


def with_new_limit(house=HOUSE, **keys):
    return replace(house, limits=NewLimits(**asdict(house.limits), **keys))


NEW_HOUSES = {
    "limits.most_turns": with_new_limit(most_turns=9),
    **{
        f"{table}.effect.aces_high": with_new_effect(table, aces_high=True)
        for table in ("crew", "tools", "complications")
    },
}
NEW_RUNS = {key: Lockwork.start(Options(), house) for key, house in NEW_HOUSES.items()}
NEW_RUNS["mulligans"] = Lockwork.start(NewOptions(mulligans=1), HOUSE)


def test_only_real_keys_are_listed():
    assert PLANNER.keys <= keys_of(Options) | keys_of(House)
    assert RECKONING.keys <= keys_of(House)


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("loadout", [each.id for each in HOUSE.loadouts])
def test_the_built_in_game_is_covered(loadout, edition):
    options = {"heat": 5, "loadout": loadout, "hide_previews": True}
    state = pipsmith.new("lockwork", edition=edition, **options)
    assert evaluator.covers(state)
    assert not RECKONING.lacks(state.house)
    bots.require_playable("best", state)


def test_a_tool_lasts_only_in_the_two_ways_that_the_kernel_knows():
    assert tuple(keys(Tool)["lasts"].choices) == ("card", "crack")


@pytest.mark.parametrize("key", NEW_RUNS)
def test_the_planner_declines_a_new_key_and_names_it(key):
    state = deal(NEW_RUNS[key])
    assert not evaluator.covers(state)
    for ask in (evaluator.appraise, evaluator.seat_values):
        with pytest.raises(NotCovered, match=f"^Lockwork's planner does not cover {key}.$"):
            ask(state)


@pytest.mark.parametrize("key", NEW_HOUSES)
def test_the_reckoning_refuses_a_new_key_and_names_it(key):
    with pytest.raises(NotCovered, match=f"^advise lockwork does not cover {key}.$"):
        crack_of(TOLD, NEW_HOUSES[key])


def test_a_new_key_at_its_default_is_harmless():
    house = with_new_limit(with_new_effect("crew"))
    assert evaluator.covers(Lockwork.start(NewOptions(), house))
    assert crack_of(TOLD, house).hand == ("KH",)


def test_the_planners_limits_do_not_bar_a_run_that_it_will_not_play():
    large = first_state({"house": {"crew": {"cat": {"effect": {"hand_add": 10}}}}})
    with pytest.raises(TooLarge):
        bots.require_playable("best", large)
    uncovered = Lockwork.start(Options(), with_new_limit(large.house, most_turns=9))
    bots.require_playable("best", uncovered)
