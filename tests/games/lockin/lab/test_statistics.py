import pytest

import pipsmith
from pipsmith.core.move import Move
from pipsmith.games.lockin.coach.duel import solve_duel
from pipsmith.games.lockin.lab import statistics
from pipsmith.lab import compare, simulate
from pipsmith.lab.playing import counted
from tests.games.lockin.coach.brute import ODD

HUGE = {"dice": 12, "chips_in_play": 20}


def counts(script, house):
    moves = map(Move.read, script.split("; "))
    start = pipsmith.new("lockin", players=1, rounds=1, house=house)
    return counted(start, lambda state: next(moves), statistics, 10)


def test_only_a_miss_is_a_decision_and_steps_add_the_throws():
    script = "dice 1 2 3; lock 1; roll; dice 2 2; spend; dice 1 2; roll; dice 3; stop"
    found = counts(script, {"dice": 3})
    assert (found["decisions"], found["steps"]) == (2, 2 + 4)


def test_a_free_roll_is_a_decision_where_its_hit_would_score_less():
    found = counts(
        "dice 1 2 2 2; lock 1; roll; dice 1 2 2; roll; dice 1 2; stop", ODD | {"perfect_bonus": 0}
    )
    assert (found["decisions"], found["steps"]) == (1, 1 + 3)


def test_two_players_take_five_or_six_minutes_over_some_28_decisions():
    results = simulate("lockin", games=2000, seed=1)
    assert 26 < results["decisions"].value < 30
    assert 5 < results["minutes"].value < 6


def test_turn_orders_are_compared_by_name():
    found = compare("lockin", {"turn_order": ["fixed", "rotate"]}, rounds=2, games=5000, seed=1)
    fixed, rotated = (each["seat.1.wins"].value for each in found.results)
    # Over two rounds, rotating hands the last turn to the first seat.
    assert fixed < 0.47 < 0.53 < rotated


@pytest.mark.parametrize(
    ("options", "bot"),
    [
        ({"players": 2, "house": {"sides": 10, "turn_order": "leader-first"}}, "best"),
        ({"players": 8, "house": {"sides": 10}}, "best"),
        ({"players": 1, "rounds": 20, "house": HUGE}, "best"),
        ({"players": 2, "rounds": 20, "house": HUGE}, "steady"),
        ({"players": 8, "rounds": 20, "house": HUGE}, "steady"),
        ({"players": 8, "rounds": 12}, "steady"),
        ({"players": 2, "rounds": 20}, "steady"),
    ],
    ids=str,
)
def test_a_trial_gets_best_unless_that_is_too_slow_and_nothing_is_solved(options, bot):
    before = solve_duel.cache_info()
    assert statistics.trial_bot(pipsmith.new("lockin", **options)) == bot
    assert solve_duel.cache_info() == before
