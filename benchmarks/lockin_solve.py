"""What a two-player Lock In solve costs from nothing, and how long a hint takes once warm.

Each solve is a new process, and its time and peak memory include Python and every import.
"""

import argparse
import os
import subprocess
import sys
import time
from random import Random
from statistics import median, quantiles

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.games.lockin import GAME

SOLVE = """
import pipsmith
from pipsmith.games.lockin.coach.duel import duel_value
print(duel_value(pipsmith.new("lockin").house, {rounds}))
"""
BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


def cost(arguments):
    """Wall seconds, CPU seconds and peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss * BYTES_IN_MAXRSS / 1e6
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def hint_seconds(players, rounds, seed):
    """At a miss, where the choice is real. Each hint solves its turn afresh."""
    # Imported late, since a child's peak memory starts from its parent's.
    from pipsmith.games.lockin.coach.outlook import _solved

    match, casual = (
        pipsmith.Match("lockin", seed=seed, players=players, rounds=rounds),
        GAME.bot("casual"),
    )
    while (state := match.state).actor is not None:
        if state.phase == "miss":
            _solved.cache_clear()
            start = time.process_time()
            advise(GAME, state)
            yield time.process_time() - start
        match.play(casual(state, Random(seed)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs

    print(f"Two players from nothing, median of {runs}")
    for rounds in (5, 20):
        for name, arguments in {
            "the solve": ["-c", SOLVE.format(rounds=rounds)],
            "`solve lockin`": ["-m", "pipsmith", "solve", "lockin", "--rounds", str(rounds)],
        }.items():
            wall, cpu, peak = map(median, zip(*(cost(arguments) for _ in range(runs)), strict=True))
            print(f"  {rounds:2} rounds, {name:15}{wall:6.2f} s wall{cpu:6.2f} s CPU{peak:5.0f} MB")

    print("Warm hints, 95th percentile of CPU time")
    for players, rounds in ((1, 5), (2, 5), (3, 5), (8, 5), (2, 20), (8, 20)):
        next(hint_seconds(players, rounds, "warm"))
        games = range(max(1, 100 // (players * rounds)))
        seconds = [each for seed in games for each in hint_seconds(players, rounds, seed)]
        slow = 1000 * quantiles(seconds, n=20)[-1]
        print(f"  {players} playing {rounds:2} rounds:{slow:7.1f} ms over {len(seconds)} hints")


if __name__ == "__main__":
    main()
