from operator import ge
from random import Random

import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.core.registry import find
from pipsmith.games.crib.coach import evaluator
from pipsmith.games.crib.coach.arrangements import highest
from tests.games.crib.coach.brute import ODD_HOUSE, reachable, rolled, some_rolls

ROLLS = [
    *some_rolls(10, rank=2, modifier=3),
    *some_rolls(2, rank=2, target=99),
    *some_rolls(3, rank=3, double_runs=True, house=ODD_HOUSE),
    *some_rolls(2, rank=4),
]

TARGETED = [*some_rolls(10, rank=2, target=12, modifier=3), *some_rolls(2, rank=3, target=9)]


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
    for start in (*ROLLS, *TARGETED):
        state = start
        while state.actor is not None:
            state = state.play(bot(state, Random(0)))
        assert highest(state).merit[:2] == highest(start).merit[:2]
        assert len(state.swaps) - state.swaps.count(None) == len(highest(start).swaps)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("swap 1 3", "Then swap the 9 in for the virtue die to make 14."),
        ("keep", "You keep 7, with the knob and 1 fifteen."),
    ],
)
def test_a_reason_says_where_the_move_leads(move, reason):
    reasons = {str(a.move): a.reason for a in evaluator.appraise(rolled("10 5 3 6  4  6 9"))}
    assert reasons[move] == reason


def test_a_swap_that_adds_no_points_says_what_it_gains():
    assert evaluator.appraise(rolled("1 3 4 2  6  8 3 2"))[0].reason == (
        "That makes 18. Then swap the 3 in for the 1,"
        " for the same result with more triggers: 1 minor and 1 major."
    )


def losses(state, *moves):
    found = []
    for move in map(state.parse, moves):
        found.append(advise(find("crib"), state).loss(move))
        state = state.play(move)
    return found


@pytest.mark.parametrize(
    "swaps", [("swap 1 2", "swap 2 3"), ("swap 2 3", "swap 1 2"), ("swap 1 virtue", "swap 2 3")]
)
@pytest.mark.parametrize(("target", "lost"), [(11, 0), (12, 3), (None, 3)])
def test_a_wild_attack_is_no_error_if_it_meets_its_target(swaps, target, lost):
    assert sum(losses(rolled("10 5 3 6  4  6 9", target=target), *swaps, "keep")) == lost


def test_with_the_target_met_only_points_given_up_for_nothing_are_lost():
    def triggers(state):
        return state.combinations.pairs, state.combinations.fifteens, state.combinations.run

    for start in TARGETED[:10]:
        ends = list(reachable(start))
        for end in ends:
            rivals = [
                e for e in ends if all(map(ge, triggers(e), triggers(end))) or not end.success
            ]
            lost = max(each.total for each in rivals) - end.total
            kept = end.play("keep") if end.actor == 0 else end
            assert value(start) - value(kept) == lost


def test_a_hint_puts_the_highest_first_and_says_what_a_trade_costs():
    state = rolled("10 5 3 6  4  6 9", target=11)
    advice = advise(find("crib"), state)
    trade = advice.of(state.parse("swap 1 2"))
    assert (advice.moves[0].facts, trade.facts) == ({"result": 14}, {"result": 11})
    assert trade.reason == (
        "Then swap the 9 in for the 3 to make 11."
        " That meets the target, and trades 3 points for triggers."
    )
