"""How often Lockwork's bots win, what a run costs, and how long a hint takes once warm.

Every bot meets the same seeds. `searcher` is `best` with no play-outs in a crack: it makes the
three-card search's move, and shops as `best` does. Times are CPU time, and a decision of `best`
is a whole hint.
Usage: python benchmarks/lockwork_strength.py [--heats 1 5] [--runs 30] [--bots best casual]
"""

import argparse
import time
from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, quantiles

import pipsmith
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.searcher import Searcher

Z = 1.96
BEST = GAME.bot("best")


def searcher(state, random):
    return Searcher(state, state.crack).move() if state.phase == "crack" else BEST(state, random)


def wilson(wins, runs):
    centre = (wins + Z**2 / 2) / (runs + Z**2)
    half = Z * sqrt(wins * (runs - wins) / runs + Z**2 / 4) / (runs + Z**2)
    return max(0.0, centre - half), centre + half


def play(bot, seed, options, seconds, made):
    match, random = pipsmith.Match("lockwork", seed=seed, **options), Random(seed)
    while (state := match.state).actor is not None:
        start = time.process_time()
        move = bot(state, random)
        if len(state.legal_moves()) > 1:
            seconds.append(time.process_time() - start)
        if move.verb == "fall":
            made["falls"][state.complication] += 1
        elif move.verb == "buy":
            made["buys"][move.words[0]] += 1
        elif move.verb == "burn":
            made["burns"][move.words[0]] += 1
        match.play(move)
    return state


def measure(name, heat, asked):
    bot, runs = searcher if name == "searcher" else GAME.bot(name), asked.runs
    seconds, made = [], {kind: Counter() for kind in ("falls", "buys", "burns")}
    options, start = {"heat": heat, "loadout": asked.loadout}, time.process_time()
    ends = [play(bot, f"{asked.seed}-{n}", options, seconds, made) for n in range(runs)]
    spent, wins = time.process_time() - start, sum(end.won for end in ends)
    low, high = wilson(wins, runs)
    print(
        f"Heat {heat}: {name} wins {wins} of {runs} "
        f"({wins / runs:.1%}, 95% interval {low:.1%} to {high:.1%}), "
        f"mean score {fmean(end.score for end in ends):.0f}\n"
        f"  a run: {len(seconds) / runs:.0f} decisions, {spent / runs:.2f} s; "
        f"a decision: 95th percentile {quantiles(seconds, n=20)[-1]:.3f} s, "
        f"longest {max(seconds):.3f} s"
    )
    for kind, counts in made.items():
        most = ", ".join(f"{item} {count}" for item, count in counts.most_common(8))
        print(f"  {counts.total()} {kind}: {most}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--heats", type=int, nargs="+", default=[1, 5])
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--bots", nargs="+", default=["best", "searcher", "casual", "random"])
    parser.add_argument("--loadout", default="old-firm")
    asked = parser.parse_args()
    play(searcher, "warm", {"heat": 5}, [], {k: Counter() for k in ("falls", "buys", "burns")})
    BEST(pipsmith.Match("lockwork", seed="warm").state, Random(0))
    for heat in asked.heats:
        for name in asked.bots:
            measure(name, heat, asked)


if __name__ == "__main__":
    main()
