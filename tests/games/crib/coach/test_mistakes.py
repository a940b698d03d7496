import pytest

from pipsmith.coach.advice import advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.games.crib import GAME
from pipsmith.games.crib.coach.mistakes import KINDS
from tests.games.crib.coach.brute import ODD_HOUSE, rolled, some_rolls

SHOWN = {
    "early-keep": ("10 5 3 6 4 6 9", "keep"),
    "needless-swap": ("1 2 3 7 9 8", "swap 1 1"),
    "missed-run": ("1 2 6 8 1 3", "swap 1 virtue"),
    "missed-combination": ("1 3 6 8 9 6", "swap 1 3"),
    "low-virtue": ("1 3 6 8 2 8", "swap 1 1"),
}


def mistakes(state):
    advice = advise(GAME, state)
    losing = filter(advice.loss, state.legal_moves())
    return {str(move): kind_of(GAME, state, move, advice) for move in losing}


@pytest.mark.parametrize("key", KINDS)
def test_each_kind_has_a_position_that_shows_it(key):
    dice, move = SHOWN[key]
    assert mistakes(rolled(dice))[move] == key


def test_a_run_that_takes_two_swaps_is_missed_by_the_first_that_spoils_it():
    assert mistakes(rolled("1 6 8 10 1 2 3"))["swap 2 virtue"] == "missed-run"


@pytest.mark.parametrize(
    "options",
    [
        {"rank": 1},
        {"rank": 2, "target": 12, "modifier": 3},
        {"rank": 3, "double_runs": True, "house": ODD_HOUSE},
    ],
)
def test_every_losing_move_has_a_kind(options):
    starts = some_rolls(6, **options)
    states = [*starts, *(state.play("swap 1 2") for state in starts)]
    found = {key for state in states for key in mistakes(state).values()}
    assert found
    assert found <= set(KINDS)
