"""The peak memory of `pipsmith sim` and its workers together, at one and at ten times the games."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from pipsmith.lab import simulate

RUNS = [("lockin", 1_000_000, True), ("lockdice", 1_000_000, True), ("lockin", 1500, False)]
SAMPLE_SECONDS = 0.05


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
        # Compiling a kernel would be the peak.
        simulate(game, games=1, kernel=kernel)
        few, many = (peak_megabytes(game, count, kernel) for count in (games, 10 * games))
        print(
            f"{game} on the {'kernel' if kernel else 'rules'}: "
            f"{few:.0f} MB for {games:,} games, and {many:.0f} MB for ten times as many"
        )


if __name__ == "__main__":
    main()
