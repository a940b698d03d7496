from functools import partial
from itertools import islice
from random import Random

import pytest

import pipsmith
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach import duel, solo
from pipsmith.games.lockin.coach.bots import casual
from pipsmith.lab import simulate
from tests.games import rule_keys, taped
from tests.games.lockin.coach.brute import CHIPLESS, ODD, SEATED

SMALL = {"dice": 4, "sides": 3, "chips_in_play": 1, "chips_in_reserve": 1, "perfect_bonus": 9}
LARGE = {"dice": 12, "sides": 20, "chips_in_play": 20, "chip_points": 0}
HOUSE = pipsmith.new("lockin").house
NOT_NUMBERS = {"turn_order": "leader-first", "head_start": [0, 2], "extra_chips": [3]}


def dice(state, entries):
    count = state.chance().count
    if state.phase == "opening":
        return islice(entries, count)
    matches, other = next(entries), 1 if state.target != 1 else 2
    assert matches <= count
    return [state.target] * matches + [other] * (count - matches)


def agrees(bot, state, move):
    return move == GAME.bot(bot)(state, Random())


replay = partial(taped.replay, "lockin", dice=dice, agrees=agrees)


def near(reading, exact):
    return abs(reading.value - exact) < 3.3 * reading.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bots", "options", "games"),
    [
        ("best", {}, 10),
        ("casual", {"rounds": 20}, 3),
        ("best best", {"rounds": 2}, 12),
        ("random best", {"rounds": 3, "house": SMALL}, 30),
        ("best casual", {"rounds": 1, "house": SMALL}, 100),
        ("casual casual", {"house": LARGE}, 10),
        ("casual random casual", {"rounds": 2, "house": SMALL}, 100),
        ("casual " * 8, {}, 4),
        ("steady", {"house": SEATED["all"]}, 20),
        ("steady casual steady", {"house": {"sides": 10, "turn_order": "rotate"}}, 10),
        ("steady steady", {"rounds": 2, "house": ODD}, 30),
        ("best " * 8, {"rounds": 3}, 2),
        ("best " * 4, {"house": {"turn_order": "leader-first"}}, 3),
        ("best steady best", {"rounds": 3, "house": ODD}, 15),
        ("best best best", {"rounds": 2, "house": CHIPLESS}, 5),
        *(("best best", {"rounds": 4, "house": house}, 25) for house in SEATED.values()),
        *(
            ("best casual best best", {"rounds": 3, "house": house}, 15)
            for house in SEATED.values()
        ),
    ],
)
def test_the_kernel_counts_what_the_rules_and_the_bots_do(bots, options, games):
    totals = replay(options | {"players": len(bots.split())}, bots.split(), games=games)
    assert totals["finished"] == games
    if options.get("house") == SMALL:
        assert all(totals[rare] for rare in ("perfect", "earned", "released", "broke"))


@pytest.mark.parametrize("mix", rule_keys.mixes("lockin"), ids=str)
@pytest.mark.parametrize("key", rule_keys.house_keys("lockin"))
def test_the_kernel_follows_each_house_key_under_every_mix_of_variants(key, mix):
    house = {key: NOT_NUMBERS[key]} if key in NOT_NUMBERS else rule_keys.nudged("lockin", key)
    replay(mix | {"house": house}, ["random", "casual"], games=10)


def test_a_game_is_cut_off_at_the_cap_as_on_the_rules():
    totals = replay({}, ["casual", "random"], games=5, cap=7)
    assert (totals["finished"], totals["turns"]) == (0, 35)


@pytest.mark.parametrize("house", [{}, SMALL], ids=["built-in", "changed"])
def test_the_best_play_alone_averages_its_exact_value(house):
    results = simulate("lockin", players=1, bots="best", games=200_000, seed=1, house=house)
    assert results.engine == "kernel"
    exact = solo.solo_value(pipsmith.new("lockin", house=house).house, 5)
    assert near(results["seat.1.score"], exact)


def test_the_best_players_share_wins_as_the_solver_says():
    results = simulate("lockin", rounds=2, bots="best,best", games=200_000, seed=1)
    assert near(results["seat.1.wins"], duel.duel_value(HOUSE, 2))


def test_casual_against_random_wins_its_exact_share():
    coin = duel.heedless(solo.tabulate(HOUSE, 1, lambda state: 0.5))
    habit = solo.tabulate(HOUSE, 1, lambda state: casual(state, Random()).verb != "stop")
    exact = duel.duel_share(HOUSE, 1, {0: coin, 1: duel.chasing(HOUSE, habit, 1)})
    results = simulate("lockin", rounds=1, bots="random,casual", games=200_000, seed=1)
    assert near(results["seat.1.wins"], exact)


def test_the_best_players_share_wins_as_the_solver_says_when_the_seats_differ():
    start = pipsmith.new("lockin", rounds=4, house=SEATED["all"])
    results = simulate("lockin", rounds=4, house=SEATED["all"], bots="best", games=200_000, seed=1)
    assert near(results["seat.1.wins"], duel.duel_value(start.house, 4))


def test_the_best_of_eight_plays_in_the_kernel():
    assert simulate("lockin", players=8, rounds=1, bots="best", games=1).engine == "kernel"
