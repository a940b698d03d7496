"""Counts all rolls by their best arrangement, without visiting each roll.

Any four of the crib and augmented dice can end up as the crib, so those dice are one *pool*: rank
4's billion rolls are 24,310 pools. A pool's best crib is the best among its pools of one die fewer.
Which of its dice are the augmented ones matters only for the virtue die's place.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsmith.games.crib.rules.house import CRIB_DICE, SIDES
from pipsmith.games.crib.rules.scoring import Dice

Table = NDArray[np.int64]


class Pools(NamedTuple):
    """Every handful of one size, a column each, ordered by highest die, next highest and so on."""

    faces: Table
    """Rising down each column."""
    without: Table
    """For each die, which handful of one fewer is left when it goes."""
    orders: Table
    """How many rolls give the handful."""


@cache
def _pools(size: int) -> Pools:
    if not size:
        nothing = np.zeros((0, 1), np.int64)
        return Pools(nothing, nothing, np.ones(1, np.int64))
    fewer = _pools(size - 1)
    # In this order, the handfuls that a new top die can join are the first so many.
    joinable = [comb(top + size - 2, size - 1) for top in range(1, SIDES + 1)]
    rest = np.concatenate([np.arange(count) for count in joinable])
    top = np.repeat(np.arange(1, SIDES + 1), joinable)
    faces = np.vstack([fewer.faces[:, rest], top])
    # Without a lower die, the handful stays in the block of those with the same top die.
    blocks = np.repeat([0, *joinable[:-1]], joinable)
    without = np.vstack([blocks + fewer.without[:, rest], rest])
    return Pools(faces, without, fewer.orders[rest] * size // (faces == top).sum(axis=0))


@cache
def cribs() -> tuple[Dice, ...]:
    """Every different crib."""
    return tuple(map(tuple, _pools(CRIB_DICE).faces.T.tolist()))


def count_best(worths: Sequence[int], rank: int, pip: int = 1) -> Counter[int]:
    """How many rolls have each worth as that of their best arrangement.

    An arrangement is worth its crib's entry in `worths`, which follows `cribs()` and is never
    negative, and `pip` for each pip of its virtue die.
    """
    best = fewer = np.array(worths, np.int64)
    for size in range(CRIB_DICE + 1, CRIB_DICE + rank + 1):
        fewer = best[_pools(size).without]
        best = fewer.max(axis=0)
    pools = _pools(CRIB_DICE + rank)

    # Rolls by the best crib's worth, and by the most above it that a new virtue die can bring.
    tally = np.zeros((int(best.max()) + 1, SIDES * pip + 1), np.int64)
    if rank:
        lifts = np.sort(np.maximum(fewer + pip * pools.faces - best, 0), axis=0)
        for below in range(rank - 1, len(lifts)):
            # This die is the best augmented one when the others are all among those below it.
            np.add.at(tally, (best, lifts[below]), pools.orders * comb(below, rank - 1))
        tally //= comb(len(lifts), rank)
    else:
        np.add.at(tally[:, 0], best, pools.orders)

    counts: Counter[int] = Counter()
    for worth, lift in np.argwhere(tally).tolist():
        rolls = int(tally[worth, lift])
        for virtue in range(1, SIDES + 1):
            counts[worth + max(virtue * pip, lift)] += rolls
    return counts
