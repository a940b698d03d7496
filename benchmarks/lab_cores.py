"""The lab's gain from a second core.

The gain is in wall time, so it needs two idle cores. On a busy machine, read instead how much more
CPU time two workers take.
"""

import os
import time
from statistics import median

import psutil

from pipsmith.lab import simulate

ROUNDS = 3
RUNS = [("lockin", 2_000_000, True), ("lockdice", 1_000_000, True), ("lockin", 5000, False)]


def cpu_seconds():
    """This process's, and its ended workers' where the system tells."""
    return sum(os.times()[:4])


def timed(game, games, kernel, workers):
    began, used = time.perf_counter(), cpu_seconds()
    results = simulate(game, games=games, seed=1, kernel=kernel, workers=workers)
    return time.perf_counter() - began, cpu_seconds() - used, results.to_dict()


def gain(*run):
    (one, one_cpu, alone), (two, two_cpu, shared) = timed(*run, 1), timed(*run, 2)
    assert alone == shared
    return one / two, two_cpu / one_cpu


def main():
    for game, games, kernel in RUNS:
        simulate(game, games=2, kernel=kernel)
        busy = psutil.cpu_percent(1)
        gains, costs = zip(*(gain(game, games, kernel) for _ in range(ROUNDS)), strict=True)
        print(
            f"{game} on the {'kernel' if kernel else 'rules'}: {median(gains):.2f}x as fast for "
            f"{median(costs):.2f}x the CPU time, on cores that were {busy:.0f}% busy before"
        )


if __name__ == "__main__":
    main()
