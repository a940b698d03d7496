from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice, product
from random import Random

import numpy as np
import pytest
from numba import njit
from scipy.stats import chisquare

import pipsmith
from pipsmith.games.lockdice.coach.bots import casual
from pipsmith.games.lockdice.coach.duel import first_seat_chance
from pipsmith.games.lockdice.coach.layout import laid_out
from pipsmith.games.lockdice.coach.odds import odds
from pipsmith.games.lockdice.lab import simulator
from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.games.lockdice.rules.lock import Attack, Lock
from pipsmith.kernels import game_key
from pipsmith.lab import simulate
from tests.games import rule_keys, taped

EVERYTHING = dict.fromkeys(rule_keys.variants("lockdice"), True)

HOUSES = [
    {"lost_turns": 3, "overlift_margin": 1, "xp": {"level": 2, "held": 0, "wait": 5}},
    {"levels": {"tool": 3, "skill": 1, "head_start": 3, "top": 3}, "lost_turns": 0},
    {"levels": {"head_start": 11, "top": 12}, "difficulty": {"personal": 3, "challenge": 100}},
    {"sides": 2, "lock_dice": 11},
    {"sides": 10, "lock_dice": 4},
    {"sides": 20, "lock_dice": 11, "overlift_margin": 6, "levels": {"head_start": 3}},
]


def agrees(bot, state, move):
    """`casual` breaks ties by chance, so the move need only be one that it can make."""
    return any(move == casual(state, Random(seed)) for seed in range(200))


replay = partial(
    taped.replay,
    "lockdice",
    dice=lambda state, entries: islice(entries, state.chance().count),
    agrees=agrees,
)


@pytest.mark.slow
def test_the_kernel_counts_what_the_rules_and_the_bots_do_under_every_mix_of_variants():
    totals, mixes = Counter(), rule_keys.mixes("lockdice")
    for number, mix in enumerate(mixes):
        players = 2 + number % 7
        options = {"players": players} | mix
        bots = Random(number).choices(["casual", "random"], k=players)
        totals.update(replay(options, bots, games=1, cap=150, seed=number))
    assert 20 < totals["finished"] < len(mixes)
    assert min(totals[name] for name in ("rekeys", "builds", "overlifted", "lost", "waits")) > 10


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("players", [2, 5])
def test_the_kernel_follows_a_changed_house(players, house):
    options = EVERYTHING | {"players": players, "house": house}
    bots = ["random", *["casual"] * (players - 1)]
    assert replay(options, bots, games=6, cap=60)["attacks"] > 20


@pytest.mark.parametrize("key", rule_keys.house_keys("lockdice"))
def test_the_kernel_follows_each_house_key(key):
    for variants in (EVERYTHING, {}):
        options = variants | {"players": 3, "house": rule_keys.nudged("lockdice", key)}
        replay(options, ["random", "casual", "casual"], games=2, cap=80)


@pytest.mark.parametrize("variants", [{}, {"difficulty": True}, {"overlift": True}])
@pytest.mark.parametrize(
    ("players", "sides", "lock_dice"), [(2, 4, 12), (4, 20, 3), (6, 3, 2), (8, 12, 10), (8, 20, 8)]
)
def test_the_kernel_follows_any_dice_and_the_shortest_and_longest_locks(
    players, sides, lock_dice, variants
):
    house = {"sides": sides, "lock_dice": lock_dice, "overlift_margin": 4, "xp": {"level": 2}}
    options = variants | {"players": players, "house": house}
    assert replay(options, ["casual"] * players, games=2, cap=80)["attacks"] > 10


@pytest.mark.parametrize("sides", [2, 7, 20])
def test_the_kernels_dice_are_fair_whatever_their_sides(sides):
    start, tape = pipsmith.new("lockdice", house={"sides": sides}), np.zeros(1_000_000, np.int64)
    simulator.play(start, ["casual"] * 2, 1, range(20_000), 0, tape)
    # A game that is cut off at once has only set-up on its tape: dice, and each seat's anchor.
    entries, pairs = iter(tape[1 : tape[0] + 1].tolist()), Counter()
    for _ in range(20_000):
        centre = next(entries)
        while [next(entries), next(entries)].count(centre) != 1:
            pass
        first, second, *_ = islice(entries, 14)
        pairs[first, second] += 1
    assert (
        chisquare([pairs[each] for each in product(range(1, sides + 1), repeat=2)]).pvalue > 0.001
    )


def test_rekeys_reach_anchors_and_passes_as_on_the_rules():
    options = EVERYTHING | {"players": 3, "house": {"xp": {"level": 1}}}
    assert replay(options, ["random"] * 3, games=12, cap=60)["rekeys"] > 300


@njit
def endings(pins, size, tool, skill, slack, sides, attacks):
    found, joins = np.zeros(3, np.int64), lanes.joined(pins, size)
    for attack in range(attacks):
        cup = lanes.shaken(game_key(1, attack), sides)
        unset = lanes.attack(pins, lanes.every(size), joins, tool, skill, slack, sides, cup, None)[
            0
        ]
        found[(unset != lanes.every(size)) + (unset == 0)] += 1
    return found


@pytest.mark.parametrize(
    ("pins", "tool", "skill", "slack", "sides"),
    [
        ((3, 2, 4, 5, 6), 3, 2, 6, 6),
        ((5, 5, 5, 2, 6), 4, 3, 2, 6),
        ((1, 6, 6, 2, 3, 4, 4, 5, 1, 6), 9, 5, 5, 6),
        ((4, 4, 1, 3), 2, 2, 2, 4),
        ((20, 1, 19, 19, 7, 2, 13), 7, 9, 18, 20),
    ],
)
def test_rolled_attacks_end_as_the_exact_odds_say(pins, tool, skill, slack, sides):
    packed = sum(pin << lanes.LANE * place for place, pin in enumerate(pins))
    found = endings(packed, len(pins), tool, skill, slack, sides, 400_000)
    exact = np.array(odds(Attack.fresh(pins, tool, skill, slack), sides))
    assert chisquare(found, exact * found.sum()).pvalue > 0.001


def locks(size):
    """One lock for each way of grouping its pins, with its chance. Heights alone do not matter."""
    for steps in product([0, 1], repeat=size - 1):
        yield tuple(accumulate(steps, initial=1)), 5 ** sum(steps) / 6 ** (size - 1)


def test_the_starter_wins_as_often_as_the_exact_solver_says_over_every_layout():
    # With Tool at the top there is no choice of level, so any bot plays perfectly.
    house = {"levels": {"tool": 6, "skill": 4}, "xp": {"level": 1}}
    start = laid_out((1,) * 6, [(1,) * 4] * 2, house=house)
    exact = 0
    for (challenge, a), (own, b), (rival, c) in product(locks(6), locks(4), locks(4)):
        seats = tuple(replace(start.seats[0], lock=Lock(pins)) for pins in (own, rival))
        layout = replace(start, challenge=Lock(challenge), seats=seats)
        exact += a * b * c * first_seat_chance(layout)
    found = simulate("lockdice", house=house, games=400_000, seed=1)["order.1"]
    assert abs(found.value - exact) < 3.3 * found.stderr < abs(exact - 0.5) / 5


def test_every_seat_starts_as_often_and_casual_favours_no_lock():
    start = pipsmith.new("lockdice", players=5)
    columns = simulator.play(start, ["casual"] * 5, 1, range(50_000), 2000)
    assert chisquare([columns[f"won.{seat}"].sum() for seat in range(5)]).pvalue > 0.001


@pytest.mark.slow
def test_the_kernel_and_the_rules_agree_on_average():
    how = {"players": 3, "bots": "random,casual", "seed": 1, "workers": 1} | EVERYTHING
    fast = simulate("lockdice", games=20_000, **how)
    slow = simulate("lockdice", games=150, kernel=False, **how)
    assert (fast.engine, slow.engine) == ("kernel", "rules")
    for key, reading in slow.figures.items():
        # The kernel's many games show a rare figure's spread better than a few do.
        stderr = max(reading.stderr, fast[key].stderr * (fast.games / slow.games) ** 0.5)
        assert abs(reading.value - fast[key].value) <= 4 * stderr, key
