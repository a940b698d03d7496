"""The lab's kernels on one core, beside the rules and OpenSpiel's `pig` played wholly in C++.

A step is one roll or one real decision. Forced moves are not counted, and `pig` has none.
Contenders take turns in short slices of CPU time, and a ratio is the median over the slices.
"""

import time
from statistics import median

import pyspiel

import pipsmith
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.lab import simulate

SLICES = 15
PIG_GAMES = 2000
SEATS_A_SLICE = 30_000
WHOLE_SLICES = 8
"""`simulate` is timed on this many slices' games at once, as its fixed costs are not the point."""
RULES_GAMES = 100

SETTINGS = [
    ("lockin", "casual", 2),
    ("lockin", "best", 2),
    ("lockin", "random", 2),
    ("lockin", "casual", 8),
    ("lockdice", "casual", 2),
    ("lockdice", "casual", 4),
    ("lockdice", "casual", 8),
    ("lockdice", "random", 2),
]


def rate(work, *arguments):
    began = time.process_time()
    return work(*arguments) / (time.process_time() - began)


def pig(seed):
    game, steps = pyspiel.load_game("pig"), 0
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(2)]
    for number in range(PIG_GAMES):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed * PIG_GAMES + number)
        steps += state.move_number()
    return steps


def kernel(game, bot, players, seed):
    simulator = part(find(game).package, "simulator")
    start, games = pipsmith.new(game, players=players), range(SEATS_A_SLICE // players)
    return simulator.play(start, [bot] * players, seed, games, 2000)["steps"].sum()


def whole(game, bot, players, seed):
    games = WHOLE_SLICES * SEATS_A_SLICE // players
    return simulate(game, bots=bot, players=players, games=games, seed=seed, workers=1).steps


def rules(game, bot, players):
    how = {"games": RULES_GAMES // players, "seed": 1, "workers": 1, "kernel": False}
    return simulate(game, bots=bot, players=players, **how).games


def main():
    titles = "steps/s", "x pig", "with sums", "games/s", "on rules", "x rules"
    print(f"{'':20}", *(f"{title:>12}" for title in titles))
    pigs = []
    for setting in SETTINGS:
        steps_a_game = kernel(*setting, 0) / (SEATS_A_SLICE // setting[2])
        rules(*setting)
        slices = [
            (rate(kernel, *setting, seed), rate(pig, seed), rate(whole, *setting, seed))
            for seed in range(SLICES)
        ]
        pigs += [peer for _, peer, _ in slices]
        games, slow = median(each for _, _, each in slices) / steps_a_game, rate(rules, *setting)
        figures = (
            f"{median(own for own, _, _ in slices):,.0f}",
            f"{median(own / peer for own, peer, _ in slices):.1f}",
            f"{median(summed / peer for _, peer, summed in slices):.1f}",
            f"{games:,.0f}",
            f"{slow:,.0f}",
            f"{games / slow:,.0f}",
        )
        print(f"{' '.join(map(str, setting)):20}", *(f"{figure:>12}" for figure in figures))
    print(f"{'pig':20}", f"{median(pigs):>12,.0f}")


if __name__ == "__main__":
    main()
