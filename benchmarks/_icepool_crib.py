"""The exact distribution of the best Cribbage Dice result with icepool, in three formulations.

direct    Maps over (sorted crib, virtue, sorted augments) and tries every allowed swap.
factored  Maps (sorted crib, sorted augments) to (A, B), then takes max(virtue + A, B).
union     Maps over one pool of 4 + rank dice, and counts by hand which are the augments.
"""

from functools import cache
from itertools import combinations
from math import comb

import icepool
from icepool import Die, d10


@cache
def score(c):
    s = set(c)
    p = int(10 in s)
    p += sum(2 * (a == b) + 2 * (a + b == 15) for a, b in combinations(c, 2))
    if any({v, v + 1, v + 2, v + 3} <= s for v in s):
        return p + 10
    if any({v, v + 1, v + 2} <= s for v in s):
        return p + 8
    return p


def best_direct(crib, virtue, aug):
    options = [(virtue, aug)] + [(a, aug[:i] + aug[i + 1 :]) for i, a in enumerate(aug)]
    return max(v + max(map(score, combinations(sorted(crib + rest), 4))) for v, rest in options)


@cache
def best4(u):  # best crib out of the sorted dice u
    return score(u) if len(u) == 4 else max(best4(u[:i] + u[i + 1 :]) for i in range(len(u)))


@cache
def as_virtue(u):  # face -> best result when a die of that face becomes the virtue die
    return {a: a + best4(u[:i] + u[i + 1 :]) for i, a in enumerate(u)}


def finish(ab):
    return icepool.map(lambda t, v: max(v + t[0], t[1]), ab, d10, star=False)


def direct(r):
    return icepool.map(best_direct, d10.pool(4), d10, d10.pool(r), star=False)


def factored(r):
    def f(crib, aug):
        u = tuple(sorted(crib + aug))
        return best4(u), (max(map(as_virtue(u).__getitem__, aug)) if aug else 0)

    return finish(icepool.map(f, d10.pool(4), d10.pool(r), star=False))


def union(r):
    if r == 0:
        return icepool.map(score, d10.pool(4), star=False) + d10
    w = [comb(3 + r - i, r - 1) for i in range(5)]

    def f(u):
        t = as_virtue(u)
        return (best4(u), *sorted((t[a] for a in u), reverse=True)[:5])

    top = icepool.map(f, d10.pool(4 + r), star=False)
    return finish(top.map(lambda t: Die([(t[0], b) for b in t[1:]], times=w), star=False))
