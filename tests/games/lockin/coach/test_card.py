import pytest

import pipsmith
from pipsmith.games.lockin.coach.card import strategy_card
from pipsmith.games.lockin.coach.solution import solution
from pipsmith.games.lockin.coach.tables import seat_tables
from pipsmith.games.lockin.rules.state import STOP
from tests.games.lockin.coach.brute import HOUSES, new, solver

HOUSE = pipsmith.new("lockin").house


def reader(card):
    """Someone at a table who follows the card as it is reported."""

    def goes_on(state):
        if state.phase == "hit":
            return state.aside not in card["stop_at"]
        if state.players > 1 and (result := state.play(STOP).result()):
            return state.turn not in result["winners"]
        (column,) = (c for c in card["columns"] if c["rounds"][0] <= state.round <= c["rounds"][1])
        return state.chips[state.turn].discard < column["spend_below_discard"][str(state.aside)]

    return goes_on


@pytest.mark.parametrize("house", HOUSES)
def test_alone_the_card_costs_what_following_it_through_the_rules_does(house):
    start = new(house, 1, 5)
    solved = solution(start)
    (followed,) = solver(reader(solved["card"]))(start)
    assert solved["value"] - solved["card"]["points_cost"] == pytest.approx(followed)


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("house", ["small", "odd"])
def test_in_a_duel_it_costs_what_a_rival_searching_the_rules_takes(house, seat):
    start = pipsmith.new("lockin", rounds=2, house=HOUSES[house] | {"dice": 3})
    solved = solution(start)
    goes_on = reader(solved["card"])
    followed = solver(lambda state: goes_on(state) if state.turn == seat else None)(start)[seat]
    cost = solved["card"]["win_cost"][seat]
    assert solved["seats"][seat]["value"] - cost == pytest.approx(followed)


def test_chasing_on_the_last_turn_never_passes_up_a_free_roll_for_a_tie():
    assert strategy_card(HOUSE, 1).win_cost(1) < 0.01


@pytest.mark.parametrize("rounds", [5, 20])
def test_the_card_has_four_columns_and_gives_up_under_a_tenth_of_a_point(rounds):
    card = strategy_card(HOUSE, rounds)
    assert (len(card.limits), card.stop_at) == (4, ())
    assert 0 < card.points_cost() < 0.1


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_where_the_seats_differ_a_card_costs_what_a_search_of_the_rules_takes(seat):
    start = new("all", 2, 2)
    card = strategy_card(start.house, 2)
    policy, piles = card.policy(seat), seat_tables(start.house, seat).piles

    def follows(state):
        if state.turn != seat:
            return None
        missed = int(state.phase == "miss")
        if missed and state.is_last_turn:
            return seat not in state.play(STOP).result()["winners"]
        pile = piles[state.chips[seat]]
        return int(policy[state.round - 1, missed, int(state.spent), state.aside, pile])

    lost = solver()(start)[seat] - solver(follows)(start)[seat]
    assert card.win_cost(seat) == pytest.approx(lost)
