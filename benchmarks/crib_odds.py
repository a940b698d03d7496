"""Exact rank 4 Cribbage Dice odds, beside icepool.

Every timing is CPU time in a process of its own, after its imports, so every cache is cold.
Contenders take turns, so that a busy machine slows them alike, and each keeps its median.
icepool's `direct` formulation is far the slowest, and runs only when named.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

import _icepool_crib as peer

import pipsmith
from pipsmith.games.crib.coach.odds import odds, report

RANK = 4
ROLLS = 10 ** (5 + RANK)
OURS, IN_FULL = "pipsmith", "pipsmith, all of --json"


def timed(name):
    state = pipsmith.new("crib", rank=RANK)
    start = time.process_time()
    if name == OURS:
        counts = odds(state.options, state.house).counts
    elif name == IN_FULL:
        counts = report(state.options, state.house)["counts"]
    else:
        die = getattr(peer, name.removeprefix("icepool "))(RANK)
        counts = {result: ways * ROLLS // die.denominator() for result, ways in die.items()}
    return time.process_time() - start, counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument(
        "--peers",
        nargs="+",
        choices=["union", "factored", "direct"],
        default=["union", "factored"],
    )
    arguments = parser.parse_args()
    peers = [f"icepool {name}" for name in arguments.peers]
    names = [*peers, OURS, IN_FULL]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        runs = list(fresh.map(timed, names * arguments.runs))
    assert all(counts == runs[0][1] for _, counts in runs), "The counts differ."
    seconds = {
        name: median(spent for spent, _ in runs[turn :: len(names)])
        for turn, name in enumerate(names)
    }
    fastest = min(seconds[name] for name in peers)
    print(f"{'':26}{'ms':>9}{'ratio':>9}")
    for name, spent in seconds.items():
        print(f"{name:26}{spent * 1000:>9.1f}{fastest / spent:>8.1f}x")
    print("All counts agree. Each ratio is to the fastest peer.")


if __name__ == "__main__":
    main()
