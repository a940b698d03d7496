"""How often Lockwork's bots win, what a run costs, and how long a hint takes once warm.

Every bot meets the same seeds. `searcher` is `best` with no play-outs in a crack: it makes the
three-card search's move, and shops as `best` does. Times are CPU time, and a decision of `best`
is a whole hint.
Usage: python benchmarks/lockwork_strength.py [--heats 1 5] [--runs 30] [--bots best casual]
    [--edition 1 --house benchmarks/lockwork_untuned.toml]
"""

import argparse
import time
from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import fmean, quantiles

import pipsmith
from pipsmith.core.houses import house_changes
from pipsmith.core.text import percent
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach.coverage import PLANNER
from pipsmith.games.lockwork.coach.searcher import Searcher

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
            seconds[state.phase].append(time.process_time() - start)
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
    seconds, made = defaultdict(list), defaultdict(Counter)
    house = house_changes(GAME, asked.house, edition=asked.edition)
    options = {"edition": asked.edition, "heat": heat, "loadout": asked.loadout, "house": house}
    first = pipsmith.new("lockwork", **options)
    if name == "searcher":
        PLANNER.require("The searcher", first.options, first.house)
    start = time.process_time()
    ends = [play(bot, f"{asked.seed}-{n}", options, seconds, made) for n in range(runs)]
    spent, wins = time.process_time() - start, sum(end.won for end in ends)
    low, high = wilson(wins, runs)
    every = [each for phase in seconds.values() for each in phase]
    print(
        f"Heat {heat}: {name} wins {wins} of {runs} "
        f"({percent(wins / runs, 1)}, 95% interval {percent(low, 1)} to {percent(high, 1)}), "
        f"mean score {fmean(end.score for end in ends):.0f}\n"
        f"  a run: {len(every) / runs:.0f} decisions, {spent / runs:.2f} s"
    )
    for phase, times in {"any decision": every, **seconds}.items():
        if len(times) > 1:
            usual = quantiles(times, n=20, method="inclusive")[-1]
            print(f"  {phase}: 95th percentile {usual:.3f} s, longest {max(times):.3f} s")
    for kind, counts in made.items():
        most = ", ".join(f"{item} {count}" for item, count in counts.most_common(8))
        print(f"  {counts.total()} {kind}: {most}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--heats", type=int, nargs="+", default=[1, 5])
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--seed", default="fresh")
    parser.add_argument("--bots", nargs="+", default=["best", "searcher", "steady", "casual"])
    parser.add_argument("--edition", type=int, default=GAME.edition)
    parser.add_argument("--loadout", default="old-firm")
    parser.add_argument("--house", help="a file of changes to the built-in house")
    asked = parser.parse_args()
    play(searcher, "warm", {"heat": 5}, defaultdict(list), defaultdict(Counter))
    BEST(pipsmith.Match("lockwork", seed="warm").state, Random(0))
    for heat in asked.heats:
        for name in asked.bots:
            measure(name, heat, asked)


if __name__ == "__main__":
    main()
