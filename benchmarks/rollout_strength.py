"""The `best` that an added game gets, against the `casual` that it is built on, in Pig."""

import argparse
import sys
import time
from math import sqrt
from statistics import fmean, stdev

from _pig import GAME, Holder, match
from pig.bots import BOTS


def share(values):
    return f"{100 * fmean(values):5.1f} ±{196 * stdev(values) / sqrt(len(values)):4.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="An even number, for each casual.")
    games = parser.parse_args().games
    sys.setrecursionlimit(10_000)
    print("casual holds at  best wins, %  without luck  CPU s a game")
    for hold in (5, 20):
        BOTS["casual"] = casual = Holder(hold, goal=100)
        began = time.process_time()
        won, expected = zip(*match(GAME.bot("best"), casual, games), strict=True)
        seconds = (time.process_time() - began) / games
        print(f"{hold:15}  {share(won):>12}  {share(expected):>12}  {seconds:12.1f}", flush=True)


if __name__ == "__main__":
    main()
