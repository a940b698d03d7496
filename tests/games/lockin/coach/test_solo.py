from random import Random

import numpy as np
import pytest

import pipsmith
from pipsmith.games.lockin.coach.solo import policy_value, regret, solo_policy, solo_value, tabulate
from tests.games.lockin.coach.brute import HOUSES, new, solver

HOUSE = pipsmith.new("lockin").house


def whim(state, by_score=False):
    """A chance that differs with everything that a policy may heed."""
    seen = state.round, state.phase, state.spent, state.aside, state.chips
    return Random(str((seen, by_score and state.scores))).random()


def test_five_rounds_are_worth_what_an_independent_solver_says():
    assert solo_value(HOUSE, 5) == pytest.approx(40.767893, abs=5e-7)


@pytest.mark.parametrize(("house", "rounds"), [*((name, 3) for name in HOUSES), ("chipless", 20)])
@pytest.mark.slow
def test_the_value_is_that_of_searching_the_rules(house, rounds):
    start = new(house, 1, rounds)
    assert [solo_value(start.house, rounds)] == pytest.approx(solver()(start))


def test_the_rules_own_nine_dice_agree_over_one_round():
    start = pipsmith.new("lockin", players=1, rounds=1, house={"chips_in_play": 1})
    assert [solo_value(start.house, 1)] == pytest.approx(solver()(start))


def test_the_best_policy_has_no_regret_over_twenty_rounds():
    assert regret(HOUSE, solo_policy(HOUSE, 20)) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("by_score", [False, True])
@pytest.mark.parametrize("house", HOUSES)
def test_any_policy_is_worth_what_playing_it_out_gives(house, by_score):
    start = new(house, 1, 3)
    policy = tabulate(start.house, 3, lambda state: whim(state, by_score), by_score=by_score)
    (played,) = solver(lambda state: whim(state, by_score))(start)
    assert policy_value(start.house, policy) == pytest.approx(played)
    assert regret(start.house, policy) == pytest.approx(solver()(start)[0] - played)


def test_always_stopping_scores_a_point_a_round_and_keeps_eight_chips():
    assert policy_value(HOUSE, np.zeros_like(solo_policy(HOUSE, 5))) == 5 + 8 * 2


def test_what_is_no_policy_is_refused():
    policy = solo_policy(HOUSE, 2)
    with pytest.raises(pipsmith.PipsmithError, match="shape"):
        policy_value(HOUSE, policy[:, 0])
    with pytest.raises(pipsmith.PipsmithError, match="from 0 to 1"):
        policy_value(HOUSE, policy * np.nan)
