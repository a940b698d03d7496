"""How long Cribbage Dice's hints and advice take, and what each bot rolls on the same dice."""

import argparse
import time
from random import Random
from statistics import fmean, quantiles, stdev

import pipsmith
from pipsmith.core.registry import find
from pipsmith.games.crib.coach import evaluator
from pipsmith.games.crib.coach.arrangements import advice, arrangements
from pipsmith.games.crib.rules.house import TOP_RANK

LEVELS = ("random", "casual", "best")


def rolls(rank, count):
    asking, random = pipsmith.new("crib", rank=rank, target=15).play("roll"), Random(rank)
    return [asking.play(asking.chance().sample(random)) for _ in range(count)]


def slow_ms(work, states):
    """The 95th percentile, with no position remembered from before."""
    seconds = []
    for state in states:
        arrangements.cache_clear()
        start = time.process_time()
        work(state)
        seconds.append(time.process_time() - start)
    return quantiles(seconds, n=20)[-1] * 1000


def finished(state, bot, random):
    while state.actor is not None:
        state = state.play(bot(state, random))
    return state.total


def interval(values):
    return f"{fmean(values):.2f} ±{1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=1000)
    count, bots = parser.parse_args().rolls, find("crib").bots()
    print(f"{count} rolls a rank. Times are 95th percentiles; means have 95% intervals.")
    names = "".join(f"{name:>14}" for name in (*LEVELS, "best - casual"))
    print(f"rank  hint ms  advice ms{names}")
    for rank in range(1, TOP_RANK + 1):
        states, random = rolls(rank, count), Random(0)
        hint = slow_ms(evaluator.appraise, states)
        advised = slow_ms(lambda state: advice(state, "fifteens"), states)
        totals = {name: [finished(each, bots[name], random) for each in states] for name in LEVELS}
        gains = [a - b for a, b in zip(totals["best"], totals["casual"], strict=True)]
        means = "".join(f"{interval(each):>14}" for each in (*totals.values(), gains))
        print(f"{rank:>4}{hint:>9.2f}{advised:>11.2f}{means}")


if __name__ == "__main__":
    main()
