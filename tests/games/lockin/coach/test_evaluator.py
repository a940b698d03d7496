from concurrent.futures import ThreadPoolExecutor

import pytest

import pipsmith
from pipsmith.core.evaluation import ranked
from pipsmith.games.lockin.coach import evaluator, outlook
from tests.games.lockin.coach.brute import HOUSES, SEATED, new, positions, solver
from tests.games.script import play

MISS_WITH_ONE = "roll; dice 4 ? ? ? ? ? ? ? ?; lock 4; roll; dice ? ? ? ? ? ? ? ?"
SCORE_ONE = "roll; dice 4 ? ? ? ? ? ? ? ?; lock 4; stop"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "players", "rounds"),
    [(name, *size) for name in HOUSES for size in [(1, 3), (2, 1), (3, 1), (8, 2)]]
    + [(name, *size) for name in SEATED for size in [(1, 2), (2, 2), (4, 3)]]
    + [("all", 2, 3)],
)
def test_whatever_is_called_exact_is_what_searching_the_rules_gives(house, players, rounds):
    truth, compared = solver(), 0
    for state in positions(new(house, players, rounds), 8):
        values = evaluator.seat_values(state)
        exact = players <= 2 or (state.round, state.place(state.turn)) == (rounds, players - 1)
        assert {stderr == 0 for _, stderr in values} == {exact}
        if not exact:
            continue
        assert [value for value, _ in values] == pytest.approx(truth(state), abs=1e-9)
        for each in evaluator.appraise(state):
            expected = truth(state.play(each.move))[state.turn]
            assert (each.value, each.stderr) == (pytest.approx(expected, abs=1e-9), 0)
            compared += 1
    assert compared


@pytest.mark.parametrize(
    "start",
    [
        pipsmith.new("lockin", players=4, rounds=3),
        new("odd", 8, 2),
        new("chipless", 3, 6),
        new("rotate", 3, 3),
        new("all", 4, 3),
        new("settled", 3, 2),
    ],
)
def test_shares_sum_to_one_and_the_movers_is_its_best_moves(start):
    for state in positions(start, 3):
        shares, appraisals = evaluator.seat_values(state), evaluator.appraise(state)
        assert sum(value for value, _ in shares) == pytest.approx(1)
        assert all(-1e-9 < value < 1 + 1e-9 and 0 <= stderr <= 0.5 for value, stderr in shares)
        assert sorted(map(str, state.legal_moves())) == sorted(str(a.move) for a in appraisals)
        if appraisals:
            assert ranked(appraisals)[0].value == pytest.approx(shares[state.turn].value)


def test_a_last_seat_that_cannot_win_leaves_the_win_to_the_leaders():
    start = pipsmith.new("lockin", players=4, rounds=1, house={"chips_in_play": 1})
    score_two = "roll; dice 4 ? ? ? ? ? ? ? ?; lock 4; roll; dice 4 ? ? ? ? ? ? ?; stop"
    state = play(start, f"{score_two}; {SCORE_ONE}; {score_two}; {MISS_WITH_ONE}")
    assert outlook.stopped(state)[0] == pytest.approx([0.5, 0, 0.5, 0])


def test_threads_get_the_answers_that_one_caller_does():
    states = list(positions(pipsmith.new("lockin", players=3, rounds=2), 3))
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(evaluator.appraise, states))
    outlook._solved.cache_clear()
    assert together == [evaluator.appraise(state) for state in reversed(states)][::-1]


@pytest.mark.parametrize(
    ("rounds", "stop"), [(1, "You bank 1 point and share the win."), (2, "keep 8 chips.")]
)
def test_a_reason_gives_the_odds_or_what_is_kept(rounds, stop):
    state = play(pipsmith.new("lockin", rounds=rounds), f"{SCORE_ONE}; {MISS_WITH_ONE}")
    reasons = {str(each.move): each.reason for each in evaluator.appraise(state)}
    assert reasons["spend"] == "A chip buys 77% to hit with 8 dice; 40% of rolls earn it back."
    assert reasons["stop"].endswith(stop)
