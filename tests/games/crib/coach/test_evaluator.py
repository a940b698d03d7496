from random import Random

import pytest

import pipsmith
from pipsmith.core.registry import find
from pipsmith.games.crib.coach import evaluator
from pipsmith.games.crib.coach.arrangements import highest
from tests.games.crib.coach.brute import ODD_HOUSE, reachable, rolled, some_rolls

ROLLS = [
    *some_rolls(10, rank=2, target=12, modifier=3),
    *some_rolls(3, rank=3, double_runs=True, house=ODD_HOUSE),
    *some_rolls(2, rank=4),
]


def value(state):
    ((value, stderr),) = evaluator.seat_values(state)
    assert stderr == 0
    return value


def test_before_the_dice_the_value_is_the_mean_over_them():
    ready = pipsmith.new("crib", modifier=-2, double_runs=True, house=ODD_HOUSE)
    asking = ready.play("roll")
    mean = sum(value(asking.play(dice)) * n for dice, n in asking.chance().outcomes()) / 10**5
    assert value(ready) == value(asking) == evaluator.appraise(ready)[0].value == mean


def test_a_move_is_worth_the_best_result_still_reachable():
    for start in ROLLS:
        for state in (start, start.play("swap 1 2")):
            appraisals = evaluator.appraise(state)
            assert len(appraisals) == len(state.legal_moves())
            assert {each.move for each in appraisals} == set(state.legal_moves())
            assert value(state) == max(each.value for each in appraisals)
            for each in appraisals:
                after = state.play(each.move)
                assert each.value == value(after) == max(end.total for end in reachable(after))
                assert each.stderr == 0


def test_the_best_bot_ends_where_the_rulings_would():
    bot = find("crib").bot("best")
    for start in ROLLS:
        state = start
        while state.actor is not None:
            state = state.play(bot(state, Random(0)))
        assert highest(state).merit[:2] == highest(start).merit[:2]
        assert len(state.swaps) - state.swaps.count(None) == len(highest(start).swaps)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("swap 1 3", "Then swap the 9 for the virtue die to make 14."),
        ("keep", "You keep 7, with the knob and 1 fifteen."),
    ],
)
def test_a_reason_says_where_the_move_leads(move, reason):
    reasons = {str(a.move): a.reason for a in evaluator.appraise(rolled("10 5 3 6  4  6 9"))}
    assert reasons[move] == reason


def test_a_swap_that_adds_no_points_says_what_it_gains():
    assert evaluator.appraise(rolled("1 3 4 2  6  8 3 2"))[0].reason == (
        "That makes 18. Then swap the 3 for the 1,"
        " for the same result with more triggers: 1 minor and 1 major."
    )
