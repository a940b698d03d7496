import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.core.state import replace
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.mistakes import KINDS
from pipsmith.games.lockin.rules.state import Chips
from tests.games.lockin.coach.brute import HOUSES, ODD, new, positions


def turn(phase, aside, *, discard=0, scores=(0,), round=1, house=None):
    """The first seat's, in a game of two rounds."""
    state = pipsmith.new("lockin", players=len(scores), rounds=2, house=house)
    in_play, reserve, _ = state.chips[0]
    chips = (Chips(in_play - discard, reserve, discard), *state.chips[1:])
    return replace(
        state, phase=phase, target=1, aside=aside, chips=chips, scores=scores, round=round
    )


def mistakes(state):
    advice = advise(GAME, state)
    losing = filter(advice.loss, state.legal_moves())
    return {str(move): kind_of(GAME, state, move, advice) for move in losing}


SHOWN = {
    "free-roll": (turn("hit", 3), "stop"),
    "stop-behind": (turn("miss", 2, scores=(0, 5)), "stop"),
    "empty-discard": (turn("miss", 6), "stop"),
    "early-stop": (turn("miss", 1, discard=2), "stop"),
    "overspend": (turn("miss", 7, discard=5), "spend"),
    "roll-on": (replace(turn("hit", 3, house=ODD), spent=True), "roll"),
}


@pytest.mark.parametrize("key", KINDS)
def test_each_kind_has_a_position_that_shows_it(key):
    state, move = SHOWN[key]
    assert mistakes(state) == {move: key}


def test_behind_counts_the_chips_and_the_dice_aside():
    assert mistakes(turn("miss", 2, scores=(0, 2))) == {"stop": "empty-discard"}
    assert mistakes(turn("miss", 2, scores=(0, 2), discard=1)) == {"stop": "stop-behind"}


def test_an_empty_discard_is_no_reason_to_spend_in_the_last_round():
    assert mistakes(turn("miss", 1, round=2)) == {"stop": "early-stop"}


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize("house", HOUSES)
def test_every_losing_move_has_a_kind(house, players):
    choices = (it for it in positions(new(house, players, 2), 4) if it.phase in ("hit", "miss"))
    found = {key for state in choices for key in mistakes(state).values()}
    assert found
    assert found <= set(KINDS)
