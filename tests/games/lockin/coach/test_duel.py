from random import Random

import pytest

import pipsmith
from pipsmith.core.ready_made import ready_made
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.duel import (
    best_strategy,
    chasing,
    duel_policy,
    duel_share,
    duel_value,
    heedless,
    strategy_loss,
)
from pipsmith.games.lockin.coach.solo import tabulate
from pipsmith.games.lockin.coach.tables import TooLarge, seat_tables
from pipsmith.games.lockin.rules.state import STOP
from tests.games.lockin.coach.brute import HOUSES, SEATED, new, positions, solver

HOUSE = pipsmith.new("lockin").house


def goes_on(level):
    return lambda state: GAME.bot(level)(state, Random(0)) != STOP


def wavers(state):
    return 1 / (1 + state.round * state.aside)


def test_the_first_seat_has_the_share_that_an_independent_solver_says():
    assert duel_value(HOUSE, 5) == pytest.approx(0.456833, abs=5e-7)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "rounds"),
    [("small", 2), ("odd", 1), ("chipless", 4), *((name, 2) for name in SEATED)],
)
def test_the_value_is_that_of_searching_the_rules(house, rounds):
    start = new(house, 2, rounds)
    assert duel_value(start.house, rounds) == pytest.approx(solver()(start)[0])


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_a_strategy_loses_what_a_rival_searching_the_rules_takes_from_it(seat):
    start = pipsmith.new("lockin", rounds=2, house=HOUSES["small"] | {"dice": 3})
    exploited = solver(lambda state: wavers(state) if state.turn == seat else None)(start)[seat]
    loss = strategy_loss(start.house, 2, seat, heedless(tabulate(start.house, 2, wavers)))
    assert loss == pytest.approx(solver()(start)[seat] - exploited)
    assert loss > 0.01


def test_two_strategies_share_the_win_as_the_bots_that_follow_them_do():
    start = pipsmith.new("lockin", rounds=2, house=HOUSES["small"] | {"dice": 3})
    house, bots = start.house, (goes_on("best"), goes_on("casual"))
    strategies = {0: best_strategy(house, 2, 0), 1: chasing(house, tabulate(house, 2, bots[1]), 1)}
    played = solver(lambda state: bots[state.turn](state))(start)[0]
    assert duel_share(house, 2, strategies) == pytest.approx(played)


@pytest.mark.slow
@pytest.mark.parametrize("start", [pipsmith.new("lockin"), new("odd", 2, 4), new("all", 2, 4)])
def test_the_packed_policy_is_the_best_bot(start):
    house, policy = start.house, duel_policy(start.house, start.rounds)
    piles = seat_tables(house, 0).piles | seat_tables(house, 1).piles
    decisions = [state for state in positions(start, 20) if STOP in state.legal_moves()]
    for state in decisions:
        mover, rival = state.turn, 1 - state.turn
        at = 2 * (state.round - 1) + state.place(mover), mover
        lead, lowest = state.scores[mover] - state.scores[rival], policy.lowest[at]
        column = policy.start[at] + min(max(lead, lowest), policy.highest[at]) - lowest
        bits = policy.presses[column, piles[state.chips[rival]], piles[state.chips[mover]]]
        bit = (2 * (state.phase == "miss") + state.spent) * house.dice + state.aside
        assert bits >> bit & 1 == goes_on("best")(state)
    assert set(map(goes_on("best"), decisions)) == {False, True}


def test_fair_seats_brings_two_perfect_players_within_a_point_of_even():
    house = pipsmith.new("lockin", house=ready_made(GAME)["fair-seats"].changes).house
    assert duel_value(house, 5) == pytest.approx(0.5, abs=0.01)


def test_a_strategy_must_give_chances():
    with pytest.raises(pipsmith.PipsmithError, match="from 0 to 1"):
        duel_share(HOUSE, 1, {0: heedless(tabulate(HOUSE, 1, lambda state: 2))})


@pytest.mark.parametrize("players", [2, 8])
def test_a_huge_house_is_refused_with_the_limit(players):
    house = {"chips_in_play": 20, "chips_in_reserve": 20, "chip_points": 100}
    with pytest.raises(TooLarge, match="150,000,000 positions"):
        GAME.evaluator().seat_values(
            pipsmith.new("lockin", players=players, rounds=20, house=house)
        )
