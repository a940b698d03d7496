"""OpenSpiel's search and solvers, which share nothing with pipsmith's but the rules."""

import sys
from importlib import import_module
from itertools import product
from random import Random
from statistics import fmean
from types import ModuleType, SimpleNamespace

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.minimax import expectiminimax

from pipsmith.core.registry import find
from tests.openspiel.playing import any_action, is_a_choice, load, play_on, played

pytestmark = pytest.mark.slow

TINY = "dice:3;sides:2;chips_in_play:2;chips_in_reserve:1;chip_points:1"
TINY_DUEL = "sides:2;lock_dice:4;levels.top:2;xp.level:3"


@pytest.fixture
def value_iteration(monkeypatch):
    """It imports CVXPY, which is no dependency of OpenSpiel's, for simultaneous moves alone."""
    unused = "open_spiel.python.algorithms.lp_solver"
    monkeypatch.setitem(sys.modules, unused, ModuleType(unused))
    module = import_module("open_spiel.python.algorithms.value_iteration")
    return lambda game: module.value_iteration(game, -1, 1e-13, cyclic_game=True)


def our_value(game, position):
    """The first seat's, on the scale of OpenSpiel's returns."""
    estimate = find(game).evaluator().seat_values(position)[0]
    assert estimate.stderr == 0
    return estimate.value if position.players == 1 else 2 * estimate.value - 1


def assert_agreement(game, root, values):
    """At the root, and at every choice of some random games from it."""
    random, compared = Random(1), set()
    for _ in range(20):
        state = root.clone()
        while not state.is_terminal():
            if not state.is_chance_node():
                compared.add(value := values[str(state)])
                assert value == pytest.approx(our_value(game, state.position), abs=1e-9)
            state.apply_action(any_action(state, random))
    assert len(compared) > 10


@pytest.mark.parametrize(
    "parameters",
    [
        f"players=1,rounds=3,house={TINY}",
        "players=1,rounds=2,house=dice:4;sides:3;chips_in_play:3;chip_points:1",
        f"players=2,rounds=2,house={TINY}",
        f"players=2,rounds=2,house={TINY};chips_in_play:1;turn_order:rotate;head_start:[0;1]",
    ],
)
def test_value_iteration_agrees_with_lock_in_s_solver(parameters, value_iteration):
    game = load(f"lockin({parameters})")
    assert_agreement("lockin", game.new_initial_state(), value_iteration(game))


def test_expectiminimax_agrees_with_lock_in_s_solver():
    root = load("lockin(rounds=1,house=dice:2;sides:3;chips_in_play:2)").new_initial_state()
    value, _ = expectiminimax(root, 100, None, 0)
    assert value == pytest.approx(our_value("lockin", root.position), abs=1e-9)
    assert 0 < abs(value) < 1


@pytest.mark.parametrize("variants", ["", ",super_d=true,overlift=true"])
def test_value_iteration_agrees_with_lock_dice_s_duel(variants, value_iteration):
    game = load(f"lockdice(house={TINY_DUEL};overlift_margin:1{variants})")
    # The duel solves one layout, and ties to start are chance with no end.
    root = play_on(game.new_initial_state(), Random(2), lambda state: not state.position.setting_up)
    asked = ("num_players", "get_type", "min_utility")
    from_there = SimpleNamespace(
        new_initial_states=lambda: [root], **{name: getattr(game, name) for name in asked}
    )
    assert_agreement("lockdice", root, value_iteration(from_there))


@pytest.mark.parametrize(("rank", "dice"), [(1, (5, 5, 4, 10)), (2, (3, 4, 4, 9, 2))])
def test_expectiminimax_agrees_with_the_best_swaps_of_a_crib(rank, dice):
    game = load(f"crib(rank={rank},double_runs=true)")
    state = played(game.new_initial_state(), *(f"dice {face}" for face in dice))
    rolls = (
        state.position.play(f"dice {' '.join(map(str, dice + last_two))}")
        for last_two in product(range(1, 11), repeat=2)
    )
    expected = fmean(our_value("crib", roll) for roll in rolls)
    assert expectiminimax(state, 100, None, 0)[0] == pytest.approx(expected, abs=1e-9)


def python_search(game, simulations):
    random = np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, random)
    return mcts.MCTSBot(game, 2, simulations, rollouts, random_state=random).step


def c_search(game, simulations):
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, 1), 2, simulations, 100, True, 1, False
    )
    # Its `step` lets go of the interpreter's lock, and so crashes on any game written in Python.
    return lambda state: bot.mcts_search(state).best_child().action


def searched(game, search, seat, random):
    """A game in which one seat searches, and any other plays at random."""
    state = game.new_initial_state()
    while not state.is_terminal():
        thinks = state.current_player() == seat and is_a_choice(state)
        state.apply_action(search(state) if thinks else any_action(state, random))
    return state


@pytest.mark.parametrize("searcher", [python_search, c_search])
@pytest.mark.parametrize(
    "game",
    [
        "lockin(players=3,rounds=1)",
        f"lockdice(house={TINY_DUEL})",
        "lockwork(heat=5,loadout=double-act)",
        "crib",
    ],
)
def test_mcts_plays_each_game_to_its_end(game, searcher):
    game = load(game)
    assert searched(game, searcher(game, 2), 0, Random(1)).position.result()


@pytest.mark.parametrize("searcher", [python_search, c_search])
def test_mcts_beats_random_play(searcher):
    game, random = load("lockin(rounds=1,house=dice:5;sides:3)"), Random(1)
    search = searcher(game, 25)
    returns = [searched(game, search, seat, random).returns()[seat] for seat in [0, 1] * 50]
    # Equal players would average 0, with a standard error of at most 0.1.
    assert fmean(returns) > 0.3
