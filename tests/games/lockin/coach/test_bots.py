from random import Random

import pytest

import pipsmith
from pipsmith.core.coverage import keys_of
from pipsmith.core.state import replace
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.bots import HABITS, casual, steady
from pipsmith.games.lockin.rules.state import SPEND, STOP
from tests.games import rule_keys
from tests.games.lockin.coach.brute import HOUSES, new, solver


def missed(aside, **options):
    return replace(pipsmith.new("lockin", **options), phase="miss", target=1, aside=aside)


@pytest.mark.parametrize("house", [*HOUSES, "all"])
def test_alone_steady_scores_the_most_that_searching_the_rules_can(house):
    start = new(house, 1, 2)
    played = solver(lambda state: steady(state, Random()) != STOP)(start)
    assert played == pytest.approx(solver()(start))


def test_steady_keeps_a_chip_that_casual_wastes_on_twenty_sides():
    state = missed(4, house={"sides": 20})
    assert (casual(state, Random()), steady(state, Random())) == (SPEND, STOP)


@pytest.mark.parametrize(("rival", "move"), [(20, SPEND), (0, STOP)])
def test_on_the_last_turn_steady_spends_just_when_stopping_would_lose(rival, move):
    state = missed(7, rounds=2, house={"turn_order": "rotate"})
    state = replace(state, round=2, starter=1, scores=(0, rival))
    assert steady(state, Random()) == move


def test_under_a_rule_that_the_solver_lacks_steady_plays_as_casual():
    with rule_keys.new_rule("lockin", "house") as options:
        assert steady(missed(4, house=options["house"] | {"sides": 20}), Random()) == SPEND


def test_habits_name_real_keys():
    assert {"sides", "dice"} <= set(HABITS["casual"]) <= keys_of(GAME.house)
