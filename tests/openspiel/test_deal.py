"""One die or card at a time comes to the same chances as the whole request."""

from collections import Counter
from random import Random

import pyspiel
import pytest

from pipsmith import Draw, Roll
from pipsmith.openspiel.deal import Deal
from tests.openspiel.playing import any_action, load, played


def whole_moves(deal):
    """The chance of each whole move, as the product of its steps' chances."""
    reached, ends = {deal: 1.0}, Counter()
    while reached:
        following = Counter()
        for before, so_far in reached.items():
            assert 1 <= len(before.chances()) <= deal.width
            for step, chance in before.chances():
                after = before.after(step)
                if after.is_done:
                    ends[after.move] += so_far * chance
                else:
                    following[after] += so_far * chance
        reached = following
    return dict(ends)


def by_the_rules(request):
    total = sum(weight for _, weight in request.outcomes())
    in_order = sorted if isinstance(request, Draw) else tuple
    return {
        move._replace(words=tuple(in_order(move.words))): weight / total
        for move, weight in request.outcomes()
    }


@pytest.mark.parametrize("width", [2, 3, 128])
@pytest.mark.parametrize(
    "wanted",
    [
        Roll(3, 4),
        Roll(3, 5, unseen=3),
        Roll(4, 3, handfuls=(4,), unseen=3),
        Roll(6, 3, handfuls=(3, 1, 2)),
        Roll(3, 3, handfuls=(2, 1, 0)),
        Draw(3, ("KH", "AS", "2C", "AS", "AS", "KH", "wedge")),
        Draw(3, ("AS", "AS", "KH")),
        Draw(1, tuple(range(95, 106))),
    ],
    ids=repr,
)
def test_the_steps_multiply_to_the_request_s_own_weights(wanted, width):
    assert whole_moves(Deal.begin(wanted, width)) == pytest.approx(by_the_rules(wanted), abs=1e-12)


@pytest.mark.slow
def test_lock_in_s_opening_roll_is_nine_steps_of_six():
    state = played(load("lockin").new_initial_state(), "roll")
    opening = state.position.chance()
    assert state.get_game().max_chance_outcomes() == 6
    assert len(chances := whole_moves(Deal.begin(opening, 6))) == 2002
    assert chances == pytest.approx(by_the_rules(opening), abs=1e-12)
    for _ in range(9):
        assert state.chance_outcomes() == [(face, 1 / 6) for face in range(6)]
        state.apply_action(3)
    assert (state.position.target, state.legal_actions()) == (4, [0, 1])


def test_a_deck_s_copies_weigh_on_each_card_that_is_drawn():
    deck = "{spades=[1;1;1];hearts=[13;13];clubs=[2;3;4];diamonds=[]}"
    house = f"limits.min_playing_cards:5;loadouts.old-firm.deck:{deck}"
    game = pyspiel.load_game("pipsmith_lockwork", {"house": house})
    state = game.new_initial_state()
    state.apply_action(any_action(state, Random(1)))

    def chances():
        return {state.action_to_string(step): chance for step, chance in state.chance_outcomes()}

    singles = ["draw 2C", "draw 3C", "draw 4C"]
    assert chances() == {"draw AS": 3 / 8, "draw KH": 2 / 8} | dict.fromkeys(singles, 1 / 8)
    played(state, "draw AS", "draw 2C")
    assert chances() == {"draw AS": 2 / 6, "draw KH": 2 / 6} | dict.fromkeys(singles[1:], 1 / 6)


def test_the_order_of_a_handful_makes_no_other_position_but_a_place_does():
    def after(*faces):
        return str(played(load("crib").new_initial_state(), *(f"dice {face}" for face in faces)))

    assert after(9, 2, 5, 2) == after(2, 2, 5, 9)
    assert after(2, 2, 5, 9, 1) != after(2, 2, 5, 1, 9)
