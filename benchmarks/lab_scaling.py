"""The gain from a second core, and the memory of ten times the games.

The gain is in wall time, so it needs two idle cores. On a busy machine, read instead how much more
CPU time two workers take. Memory is the peak of the command and its workers together.
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

import psutil

from pipsmith.lab import simulate

ROUNDS = 3
RUNS = [("lockin", 2_000_000, True), ("lockdice", 2_000_000, True), ("lockin", 3000, False)]
SAMPLE_SECONDS = 0.05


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


def peak_megabytes(game, games, kernel):
    command = f"sim {game} --games {games} --workers 2 --json" + " --no-kernel" * (not kernel)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process, peak = psutil.Popen([sys.executable, "-m", "pipsmith", *command.split()], **quiet), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children(True))))
        time.sleep(SAMPLE_SECONDS)
    assert process.returncode == 0
    return peak / 1e6


def main():
    for game, games, kernel in RUNS:
        simulate(game, games=2, kernel=kernel)
        busy = psutil.cpu_percent(1)
        gains, costs = zip(*(gain(game, games, kernel) for _ in range(ROUNDS)), strict=True)
        few, many = (peak_megabytes(game, count, kernel) for count in (games // 2, games * 5))
        print(
            f"{game} on the {'kernel' if kernel else 'rules'}: "
            f"{median(gains):.2f}x on two cores, which were {busy:.0f}% busy before, "
            f"for {median(costs):.2f}x the CPU time; "
            f"{few:.0f} MB for {games // 2:,} games and {many:.0f} MB for ten times as many"
        )


if __name__ == "__main__":
    main()
