"""The kernel of `pipsmith/LockIn-v1`, held to the rules, the encoding and the solvers."""

from random import Random

import gymnasium
import numpy as np
import pytest

import pipsmith
from pipsmith.envs import optimum, regret
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach import duel
from pipsmith.games.lockin.coach.tables import seat_tables
from pipsmith.games.lockin.env import ENCODING
from tests.games import rule_keys
from tests.games.lockin.coach.brute import CHIPLESS, ODD, SEATED
from tests.games.lockin.lab.test_simulator import LARGE, NOT_NUMBERS, SMALL

pytestmark = pytest.mark.slow

ID = "pipsmith/LockIn-v1"


class Twin:
    """One environment on the rules. Its rolls and its bots' choices are read off the tape."""

    def __init__(self, first, opponent, max_steps):
        self.encoding, self.opponent, self.max_steps = ENCODING(first), opponent, max_steps

    def begin(self, seat, entries):
        self.state, self.seat, self.steps, self.paid = self.encoding.first, seat, 0, 0
        self.play_on(entries)
        return 0, False, False

    def step(self, action, entries):
        self.state, self.steps = self.state.play(self.choices()[action]), self.steps + 1
        self.play_on(entries)
        result, before = self.state.result(), self.paid
        if self.state.players == 1:
            self.paid = result["scores"][0] if result else self.encoding.banked(self.state)
        elif result:
            self.paid = (self.seat in result["winners"]) / len(result["winners"])
        return self.paid - before, bool(result), not result and self.steps >= self.max_steps

    def choices(self):
        return {self.encoding.action(self.state, move): move for move in self.state.legal_moves()}

    def play_on(self, entries):
        while (state := self.state).actor is not None:
            if state.actor == "chance":
                matches = 0 if state.phase == "opening" else next(entries)
                dice = [1] * matches + [2] * (state.chance().count - matches)
                # The opening roll shows only 1s, so they are the target.
                move = pipsmith.Move("dice", tuple(dice if state.target else [1] * len(dice)))
            elif not (move := self.encoding.automatic(state)):
                if state.actor == self.seat:
                    return
                move = state.legal_moves()[next(entries)]
                assert self.opponent == "random" or move == GAME.bot(self.opponent)(state, Random())
            self.state = state.play(move)


def replay(options, opponent="casual", *, steps=150, max_steps=10_000):
    """Gives the last reward of each episode."""
    size, options = 3, {"players": 1} | options
    taped, plain = (
        gymnasium.make_vec(ID, size, opponent=opponent, max_steps=max_steps, **options)
        for _ in range(2)
    )
    tape = taped._batch.tape = np.zeros(10_000, np.int64)
    twins = [Twin(pipsmith.new("lockin", **options), opponent, max_steps) for _ in range(size)]
    ended, last_rewards = [True] * size, []
    for number, actions in enumerate(np.random.default_rng(1).random((steps, size)) < 0.8):
        tape[0] = 0
        if number:
            (seen, *outcomes, info), untaped = taped.step(actions), plain.step(actions)[0]
        else:
            (seen, info), untaped = taped.reset(seed=5), plain.reset(seed=5)[0]
            outcomes = np.zeros((3, size))
        assert np.array_equal(seen["observation"], untaped["observation"])
        assert seen in taped.observation_space
        entries, seats = iter(tape[1 : tape[0] + 1].tolist()), info.get("seat", [0] * size)
        for env, twin in enumerate(twins):
            if ended[env]:
                outcome = twin.begin(int(seats[env]), entries)
            else:
                outcome = twin.step(int(actions[env]), entries)
            assert tuple(each[env] for each in outcomes) == outcome
            assert seats[env] == twin.seat
            row = twin.encoding.row(twin.state, twin.seat)
            assert seen["observation"][env].tolist() == row.tolist()
            assert seen["action_mask"][env].tolist() == [n in twin.choices() for n in (0, 1)]
            ended[env] = any(outcome[1:])
            last_rewards += [outcome[0]] * ended[env]
        assert next(entries, None) is None
    assert last_rewards
    return last_rewards


@pytest.mark.parametrize(
    "house", [{}, SMALL, LARGE, ODD, CHIPLESS, SEATED["all"], {"dice": 2}], ids=str
)
def test_alone_it_gives_what_the_rules_and_the_encoding_do(house):
    replay({"house": house}, steps=300)


@pytest.mark.parametrize(
    ("opponent", "players", "options"),
    [
        ("casual", 2, {}),
        ("best", 2, {"rounds": 2}),
        ("random", 2, {"house": ODD}),
        ("steady", 3, {"house": {"sides": 10, "turn_order": "rotate"}}),
        ("casual", 8, {"rounds": 2, "house": LARGE}),
        ("best", 3, {"rounds": 2, "house": CHIPLESS}),
        *(
            ("best", players, {"rounds": 3, "house": house})
            for house in SEATED.values()
            for players in (2, 4)
        ),
    ],
    ids=str,
)
def test_at_a_table_it_gives_what_the_rules_the_bots_and_the_encoding_do(
    opponent, players, options
):
    replay(options | {"players": players}, opponent, steps=80)


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("key", rule_keys.house_keys("lockin"))
def test_it_follows_each_house_key(key, players):
    house = {key: NOT_NUMBERS[key]} if key in NOT_NUMBERS else rule_keys.nudged("lockin", key)
    replay({"players": players, "rounds": 3, "house": house}, steps=60)


def test_a_shared_win_pays_a_part():
    rewards = replay({"players": 3, "rounds": 1, "house": CHIPLESS})
    assert set(rewards) == {0, 1 / 3, 1 / 2, 1}


@pytest.mark.parametrize("players", [1, 2])
def test_an_episode_is_truncated_at_max_steps_unless_it_ends_there(players):
    assert len(replay({"players": players, "rounds": 2}, max_steps=4)) >= 3 * 150 // 5 - 3


def returns(policy, **options):
    """Of each environment's third episode, with its seat. A set time would favour short ones."""
    envs = gymnasium.make_vec(ID, 100_000, **options)
    seen, info = envs.reset(seed=1)
    finished, totals, seats = np.zeros((3, envs.num_envs))
    while finished.min() < 3:
        seen, rewards, terminated, _, info = envs.step(policy(seen["observation"], envs.layout))
        totals += rewards * (finished == 2)
        seats = np.where(finished == 2, info.get("seat", 0), seats)
        finished += terminated
    return totals, seats


def near(sample, exact):
    return abs(sample.mean() - exact) < 3.3 * sample.std() / len(sample) ** 0.5


@pytest.mark.parametrize("house", [{}, SEATED["all"]], ids=["built-in", "changed"])
def test_a_fixed_policy_averages_its_exact_value(house):
    def thrifty(rows, layout):
        return (rows[:, layout["missed"]] == 0) | (rows[:, layout["aside"]] < 3)

    layout = gymnasium.make_vec(ID, house=house).layout
    exact = optimum(house=house) - regret(lambda rows: thrifty(rows, layout), house=house)
    assert near(returns(thrifty, house=house)[0], exact)


@pytest.mark.parametrize("house", [{}, SEATED["rotate"]], ids=["built-in", "rotate"])
def test_against_best_the_optimal_policy_wins_each_seat_s_exact_share(house):
    options = {"players": 2, "rounds": 2, "house": house}
    rules = pipsmith.new("lockin", **options).house
    best, pile = duel.duel_policy(rules, 2), np.zeros((11, 3), int)
    for chips, number in seat_tables(rules, 0).piles.items():
        pile[chips.in_play, chips.reserve] = number

    def optimal(rows, layout):
        it = dict(zip(layout, rows.T.astype(int), strict=True))
        at = 2 * (it["round"] - 1) + it.get("place", it["seat"]), it["seat"]
        lead = it["lead"].clip(best.lowest[at], best.highest[at])
        piles = pile[it["rival_chips"], it["rival_reserve"]], pile[it["chips"], it["reserve"]]
        presses = best.presses[best.start[at] + lead - best.lowest[at], *piles]
        return presses >> (2 * it["missed"] + it["spent"]) * rules.dice + it["aside"] & 1

    shares, seats = returns(optimal, opponent="best", **options)
    assert near(seats, 0.5)
    for seat in (0, 1):
        assert near(shares[seats == seat], optimum(seat=seat, **options))
