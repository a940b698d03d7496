from functools import reduce

import pytest

import pipsmith
from pipsmith.games.crib.coach.arrangements import (
    PREFERENCES,
    arrangements,
    best,
    highest,
    unbeaten,
)
from tests.games.crib.coach.brute import ODD_HOUSE, reachable, rolled, some_rolls

EXAMPLE = "10 5 3 6  4  6 9"
ROLLS = [
    *some_rolls(3),
    *some_rolls(30, rank=2, target=12, modifier=-1),
    *some_rolls(8, rank=3, double_runs=True),
    *some_rolls(8, rank=2, target=14, house=ODD_HOUSE),
    *some_rolls(3, rank=4, target=17),
    rolled("1 2 8 8  3  4 7 9").play("swap 2 1"),
]


def yields(state):
    view = state.view()
    return view["result"], view["pairs"], view["fifteens"], view["run"]


def ruling(state):
    return state.total, state.combinations.triggers, state.swaps.count(None)


def test_the_arrangements_are_what_the_rules_can_reach_and_their_swaps_lead_there():
    for state in ROLLS:
        ways = arrangements(state)
        assert len(ways) == len(reachable(state))
        assert {way.state for way in ways} == reachable(state)
        for way in ways:
            assert reduce(type(state).play, way.swaps, state) == way.state
            assert way.yields == yields(way.state)


@pytest.mark.slow
@pytest.mark.parametrize("prefer", [None, *PREFERENCES])
def test_the_best_follows_the_rulings(prefer):
    for state in ROLLS:
        ends = reachable(state)
        enough = [end for end in ends if end.view()["success"] is not False]
        if prefer and enough:
            most = max(end.view()[prefer] for end in enough)
            ends = [end for end in enough if end.view()[prefer] == most]
        assert best(state, prefer).state in ends
        assert ruling(best(state, prefer).state) == max(map(ruling, ends))


def test_the_unbeaten_are_those_that_no_other_matches_everywhere():
    for state in ROLLS:
        every = set(map(yields, reachable(state)))
        front = [a for a in every if not any(b != a and tuple(map(max, a, b)) == b for b in every)]
        assert sorted(way.yields for way in unbeaten(state)) == sorted(front)
        assert unbeaten(state)[0].total == highest(state).total


def test_a_wild_attack_takes_two_fifteens_and_the_extra_pair():
    way = best(rolled(EXAMPLE, target=11), "fifteens")
    assert (way.yields, way.words) == ((11, 1, 2, 0), "the 6 in for the 5 and the 9 in for the 3")


def test_out_of_reach_the_advice_is_the_highest_and_fails():
    report = best(rolled(EXAMPLE, target=15), "fifteens").report()
    assert (report["result"], report["success"]) == (14, False)


def test_a_full_tie_goes_to_the_longer_run():
    assert highest(rolled("4 5 6 1  5  7")).yields == (15, 0, 0, 4)
    assert highest(rolled("1 4 5 6  5  7")).yields == (15, 0, 0, 4)


def test_there_is_nothing_to_arrange_before_the_roll():
    with pytest.raises(pipsmith.PipsmithError, match="until the dice are rolled"):
        highest(pipsmith.new("crib", rank=1))
