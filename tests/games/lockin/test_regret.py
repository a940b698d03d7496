import numpy as np
import pytest

import pipsmith
from pipsmith.envs import SoloEnv, optimum, regret
from pipsmith.games.lockin.coach.solo import solo_policy
from pipsmith.games.lockin.coach.tables import tables_for
from pipsmith.games.lockin.env import LockInEncoding
from tests.games.lockin.coach.brute import HOUSES, SEATED, new, solver

LAYOUT = SoloEnv("lockin").layout


def whim(rows):
    """A chance that turns on every number in an observation."""
    return np.sin(rows @ np.sqrt(np.arange(2, rows.shape[-1] + 2))) ** 2


@pytest.mark.slow
@pytest.mark.parametrize(("players", "rounds", "seat"), [(1, 3, 0), (2, 2, 0), (2, 2, 1)])
@pytest.mark.parametrize("house", [*HOUSES, "rotate", "all"])
def test_regret_is_what_a_search_of_the_rules_finds(house, players, rounds, seat):
    start = new(house, players, rounds)
    row = LockInEncoding(start).row
    best = solver()(start)[seat]
    played = solver(lambda state: whim(row(state, seat)) if state.actor == seat else None)(start)
    options = {
        "players": players,
        "rounds": rounds,
        "seat": seat,
        "house": (HOUSES | SEATED)[house],
    }
    assert optimum(**options) == pytest.approx(best)
    assert regret(whim, **options) == pytest.approx(best - played[seat])
    assert best - played[seat] > 0.01


def test_always_stopping_earns_a_point_a_round_and_eight_chips():
    assert optimum() - regret(lambda rows: 0) == pytest.approx(5 + 8 * 2)


def test_the_best_policy_has_no_regret():
    house = pipsmith.new("lockin").house
    best, piles = solo_policy(house, 5), np.zeros((11, 3), int)
    for chips, pile in tables_for(house).piles.items():
        piles[chips.in_play, chips.reserve] = pile

    def policy(rows):
        round_, missed, spent, aside, chips, reserve, _ = rows.T
        return best[round_ - 1, missed, spent, aside, piles[chips, reserve]]

    assert regret(policy) == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
def test_episodes_earn_on_average_what_regret_says():
    def policy(rows):
        return rows[..., LAYOUT["aside"]] < 4

    env, returns = SoloEnv("lockin", rounds=2), np.zeros(1500)
    for episode in range(len(returns)):
        observation, over = env.reset(seed=episode)[0], False
        while not over:
            observation, reward, over, *_ = env.step(policy(observation["observation"]))
            returns[episode] += reward
    error = returns.std() / len(returns) ** 0.5
    assert abs(returns.mean() - (optimum(rounds=2) - regret(policy, rounds=2))) < 3 * error < 0.3


@pytest.mark.parametrize(
    ("policy", "options", "words"),
    [
        (whim, {"players": 3}, "1 or 2 players"),
        (whim, {"seat": 1}, "seat must be"),
        (lambda rows: rows[:, :3], {}, "one number for each"),
        (lambda rows: None, {}, "from 0 to 1"),
        (lambda rows: 2, {"players": 2, "rounds": 1}, "from 0 to 1"),
    ],
)
def test_what_cannot_be_scored_is_refused(policy, options, words):
    with pytest.raises(pipsmith.PipsmithError, match=words):
        regret(policy, **options)
