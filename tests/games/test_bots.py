import subprocess
import sys

import pytest

from pipsmith import BadOption, PipsmithError
from pipsmith.core.registry import find
from tests.games.script import contest


@pytest.mark.parametrize(
    ("game", "options", "games", "needed"),
    [
        ("lockin", {}, 40, 30),
        ("lockdice", {"rekey": True, "overlift": True}, 20, 15),
    ],
)
@pytest.mark.slow
def test_the_casual_bot_beats_random_from_either_seat(game, options, games, needed):
    wins = 0
    for seed in range(games):
        seat = seed % 2
        levels = ["random", "casual"] if seat else ["casual", "random"]
        wins += contest(game, levels, seed, **options)["winners"] == [seat]
    assert wins >= needed


@pytest.mark.parametrize(
    ("game", "options", "games", "factor"), [("lockwork", {}, 4, 3), ("crib", {"rank": 2}, 30, 1.3)]
)
def test_the_casual_bot_outscores_random_alone(game, options, games, factor):
    casual, random = (
        sum(contest(game, [level], seed, **options)["scores"][0] for seed in range(games))
        for level in ("casual", "random")
    )
    assert casual > factor * random


MANY_CHIPS = {"chips_in_play": 20, "chips_in_reserve": 20}
NINE_TOOLS = [
    {**find("lockwork").tables()["tools"][0], "id": f"tool-{number}"} for number in range(3)
] + find("lockwork").tables()["tools"]


@pytest.mark.parametrize(
    ("game", "options", "limit"),
    [
        ("lockin", {"house": MANY_CHIPS}, "150,000,000 positions"),
        ("lockin", {"players": 3, "house": MANY_CHIPS}, "150,000,000 positions"),
        ("lockwork", {"house": {"crew": {"cat": {"effect": {"hand_add": 6}}}}}, "12 cards, not 13"),
        (
            "lockwork",
            {"house": {"tools": NINE_TOOLS, "limits": {"tools_in_deck": 9}}},
            "8 kinds of tool, not 9",
        ),
    ],
)
def test_best_is_refused_a_house_that_is_too_large_for_it(game, options, limit):
    setup = find(game).set_up(options)
    setup.require_bot("casual")
    with pytest.raises(PipsmithError, match=limit):
        setup.require_bot("best")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("lockin", {"rounds": 20}),
        ("lockin", {"players": 8, "rounds": 20}),
        ("lockin", {"players": 1, "rounds": 20, "house": MANY_CHIPS}),
        ("lockdice", {"house": {"levels": {"top": 12}, "xp": {"level": 100}}}),
        ("lockwork", {"house": {"limits": {"hand": 10}}}),
        ("lockwork", {"house": {"tools": NINE_TOOLS}}),
        ("crib", {"rank": 4}),
    ],
)
def test_best_takes_a_large_game_that_it_can_play(game, options):
    assert find(game).set_up(options).require_bot("best") is None


def test_a_bot_that_the_game_lacks_is_refused():
    with pytest.raises(BadOption, match="There is no bot 'bets'"):
        find("crib").set_up({}).require_bot("bets")


def test_asking_for_a_bot_loads_no_kernel_and_solves_nothing():
    code = """
import sys
from pipsmith.core.registry import find
for game in ("lockin", "lockdice", "lockwork", "crib"):
    find(game).set_up({}).require_bot("best")
from pipsmith.games.lockin.coach.duel import solve_duel
print("numba" in sys.modules, solve_duel.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"0"]
