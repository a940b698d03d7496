"""Solves one turn backwards from what its endings are worth. Every solver is built on this.

Arrays may have further axes after the pile, called columns: each is a turn of its own, so a
single pass solves the turn for every lead and every rival's pile.

To **press** is to go on: to roll after a hit, or to spend after a miss. A policy for a turn is an
array [missed, spent, aside, pile, ...] of the chance that it presses.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pipsmith.core.errors import PipsmithError
from pipsmith.core.evaluation import TIE
from pipsmith.games.lockin.coach.tables import Flags, Floats, Tables

HIT, MISS = 0, 1

Ending = Callable[[int], Floats]
"""From a turn's points, [pile, ...]: the worth of scoring them and being left with that pile."""

Press = Floats | Flags


class Turn(NamedTuple):
    tables: Tables
    stop: Floats
    """[aside, pile, ...]."""
    roll: Floats
    """[spent, aside, pile, ...]: the worth of a roll that is about to be made."""
    start: Floats
    """[pile, ...]."""

    def gains(self) -> Floats:
        """[missed, spent, aside, pile, ...]: what pressing gains over stopping."""
        gains = np.empty((2, *self.roll.shape))
        gains[HIT] = self.roll - self.stop
        gains[MISS] = self.roll[1][:, self.tables.spend] - self.stop
        gains[MISS, :, :, self.tables.layers[0]] = -np.inf
        return gains

    def best(self, in_a_tie: Flags) -> Flags:
        """The policy that presses where that gains, and follows another in a tie."""
        gains = self.gains()
        columns = tuple(range(in_a_tie.ndim, gains.ndim))
        return np.where(np.abs(gains) < TIE, np.expand_dims(in_a_tie, columns), gains > 0)


def check_chances(policy: Press) -> None:
    if not np.all((policy >= 0) & (policy <= 1)):
        raise PipsmithError("A policy's chances of going on must be from 0 to 1.")


def solve_turn(tables: Tables, ending: Ending, press: Press | None = None) -> Turn:
    """The turn's values under a policy or, with none, under the best play."""
    dice = tables.house.dice
    hit = [ending(int(points))[tables.release] for points in tables.points[:, dice]]
    stop, roll = np.zeros((dice, *hit[0].shape)), np.zeros((2, dice, *hit[0].shape))
    everyone, broke, funded = slice(None), tables.layers[0], slice(tables.layers[0].stop, None)

    def choose(missed: int, spent: int, aside: int, piles: slice, onward: Floats) -> Floats:
        if press is None:
            return np.maximum(onward, stop[aside, piles])
        chance = press[missed, spent, aside, piles]
        if chance.dtype == np.bool_:
            return np.where(chance, onward, stop[aside, piles])
        return stop[aside, piles] + chance * (onward - stop[aside, piles])

    for aside in range(dice - 1, 0, -1):
        stop[aside] = ending(int(tables.points[0, aside]))
        none, one, more = tables.odds[aside]
        # A paid roll's value needs that of one with a chip fewer, and an unpaid one's needs them.
        for spent, order in ((1, tables.layers[1:]), (0, (funded,))):
            rolling = roll[spent, aside]
            np.multiply(hit[spent], one, out=rolling)
            rolling += more * hit[spent][tables.earn]
            rolling[broke] += none * stop[aside, broke]
            for piles in order:
                paid = roll[1, aside, tables.spend[piles]]
                rolling[piles] += none * choose(MISS, spent, aside, piles, paid)
            hit[spent] = choose(HIT, spent, aside, everyone, rolling)
    return Turn(tables, stop, roll, hit[0])
