from itertools import product
from math import prod

import numpy as np
import pytest

import pipsmith
from benchmarks._lockin_field import field_loss, field_strategy
from pipsmith.games.lockin.coach import evaluator
from pipsmith.games.lockin.coach.field import field_ending
from pipsmith.games.lockin.coach.rivals import LIKELY, share_against
from pipsmith.games.lockin.coach.solo import solo_press
from pipsmith.games.lockin.coach.tables import tables_for
from pipsmith.games.lockin.coach.turn import solve_turn
from tests.games.lockin.coach.brute import HOUSES, positions, solver

HOUSE = pipsmith.new("lockin").house


@pytest.mark.parametrize("rounds", [2, 5])
@pytest.mark.parametrize("seat", [0, 1])
def test_with_two_players_the_method_loses_under_half_a_point(rounds, seat):
    assert 0 < field_loss(HOUSE, rounds, seat) < 0.005


def test_the_method_that_is_measured_is_the_one_that_the_coach_uses():
    tables = tables_for(HOUSE)
    for state in positions(pipsmith.new("lockin"), 2):
        if state.phase != "open":
            continue
        mover, rival, ending = state.turn, 1 - state.turn, field_ending(state)
        turn = solve_turn(tables, lambda points: ending(points)[:, LIKELY, mover])  # noqa: B023
        lead = np.array([state.scores[mover] - state.scores[rival]])
        measured = field_strategy(HOUSE, 5, 2 * (state.round - 1) + mover, lead)
        used = turn.best(solo_press(HOUSE, 6 - state.round))
        assert (measured[..., tables.piles[state.chips[rival]], 0] == used).all()


def test_a_tie_is_split_among_up_to_eight():
    below, _, above = chances = np.random.default_rng(1).dirichlet([1, 1, 1], 7).T
    expected = sum(
        prod(chances[tied, rival] for rival, tied in enumerate(ties)) / (1 + sum(ties))
        for ties in product((0, 1), repeat=7)
    )
    assert share_against(1 - below, above) == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rounds", "seats"),
    [
        (3, 1, {}),
        (4, 1, {}),
        (3, 2, {}),
        (3, 2, {"turn_order": "rotate"}),
        (3, 2, {"turn_order": "leader-first"}),
        (3, 1, {"head_start": [0, 2], "extra_chips": [1]}),
    ],
    ids=str,
)
def test_the_stated_errors_cover_most_of_the_truth_in_games_small_enough_to_search(
    players, rounds, seats
):
    house = HOUSES["small"] | {"dice": 3, "chips_in_play": 2 if rounds == 1 else 1} | seats
    house["chips_in_reserve"] = 0
    start, truth = pipsmith.new("lockin", players=players, rounds=rounds, house=house), solver()
    covered = [
        abs(value - truth(state)[state.turn]) <= 2 * stderr
        for state in positions(start, 40)
        for value, stderr in [evaluator.seat_values(state)[state.turn]]
        if stderr and state.target == 1
    ]
    assert np.mean(covered) > 0.85
