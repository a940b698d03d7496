"""Random playouts through the public API, beside OpenSpiel's pure-Python block dominoes.

A step is one move, a seat's or chance's. Contenders take turns in short slices, so that a busy
machine slows them alike, and each keeps its median slice.
"""

import time
from functools import partial
from random import Random
from statistics import median

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401  (registers the game)

import pipsmith

SLICES = 9
SLICE_SECONDS = 0.4
PEER = "python_block_dominoes"


def dominoes(game, random):
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        # Every tile is equally likely, so the peer is spared a weighted choice.
        if state.is_chance_node():
            action = random.choice(state.chance_outcomes())[0]
        else:
            action = random.choice(state.legal_actions())
        state.apply_action(action)
        steps += 1
    return steps


def playout(game, options, random):
    state, steps = pipsmith.new(game, **options), 0
    while (actor := state.actor) is not None:
        if actor == "chance":
            move = state.chance().sample(random)
        else:
            move = random.choice(state.legal_moves())
        state = state.play(move)
        steps += 1
    return steps


def rate(play, random):
    steps, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SLICE_SECONDS:
        steps += play(random)
    return steps / spent


def main():
    contenders = {
        PEER: partial(dominoes, pyspiel.load_game(PEER)),
        "lockin, 2 players": partial(playout, "lockin", {}),
        "lockdice, 2 players": partial(playout, "lockdice", {}),
        "lockdice, 4 players": partial(playout, "lockdice", {"players": 4}),
        "lockwork": partial(playout, "lockwork", {}),
        "crib, rank 2": partial(playout, "crib", {"rank": 2}),
    }
    random = Random(1)
    slices = [
        {name: rate(play, random) for name, play in contenders.items()} for _ in range(SLICES)
    ]
    rates = {name: median(each[name] for each in slices) for name in contenders}
    print(f"{'':24}{'steps/s':>10}{'ratio':>8}")
    for name, steps in rates.items():
        print(f"{name:24}{steps:>10,.0f}{steps / rates[PEER]:>7.2f}x")


if __name__ == "__main__":
    main()
