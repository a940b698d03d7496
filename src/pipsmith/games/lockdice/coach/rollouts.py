"""Estimates a position by playing it out in the kernel.

Every position gets the same dice, batch by batch. So most of the noise cancels from a difference
between two positions, and the spread of the batches measures what is left.
"""

from functools import lru_cache
from random import Random

import numpy as np

from pipsmith.games.lockdice.coach.kernel import play_games
from pipsmith.games.lockdice.coach.odds_kernel import lock_table
from pipsmith.games.lockdice.coach.packing import packed, replacement_slot
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.position import Position
from pipsmith.kernels import Floats

BATCHES = 32
BATCH_BUDGET = 800
"""A batch's games times the square of its players: a larger table has longer games, and more
targets to weigh."""
SCREENING_BATCHES = 2
LONGEST = 1000
"""Turns. Only a house that gives next to no XP has games so long, on six-sided dice."""


def rollouts(state: Position, unrolled: tuple[int, ...] = ()) -> Floats:
    """Each seat's share of the win in each batch, from the start of a turn.

    The locks of the `unrolled` seats are rolled anew for each batch, but for their anchors.
    """
    return _batches(state, unrolled, range(BATCHES))


def screening(state: Position) -> Floats:
    """A rough figure for each seat, on dice of its own so that choosing by it adds no bias."""
    shares: Floats = _batches(state, (), range(BATCHES, BATCHES + SCREENING_BATCHES)).mean(axis=0)
    return shares


def batch_games(state: Position) -> int:
    return BATCH_BUDGET // state.players**2 // _slowness(state)


def _slowness(state: Position) -> int:
    """Larger dice make longer games, so fewer are played, and each is given more turns."""
    return max(1, state.house.sides // 5)


def _batches(state: Position, unrolled: tuple[int, ...], batches: range) -> Floats:
    table, games, shares = packed(state), batch_games(state), []
    anchors = {seat: state.lock(seat).pins[0] for seat in unrolled} | _spare_anchors(state)
    rolled = {
        slot: _rolled_locks(anchor, slot, state.options, state.house)
        for slot, anchor in anchors.items()
    }
    for batch in batches:
        for slot, locks in rolled.items():
            table.locks[slot] = locks[batch]
        shares.append(play_games(table, batch, games, LONGEST * _slowness(state)))
    return np.array(shares)


def _spare_anchors(state: Position) -> dict[int, int]:
    """The height that each seat would build on, by its replacement's place in `locks`."""
    return {
        replacement_slot(state, seat): next(
            state.challenge.pins[place] for place in state.share(seat) if place != player.anchor
        )
        for seat, player in enumerate(state.seats if state.options.replacements else ())
    }


@lru_cache(maxsize=128)
def _rolled_locks(anchor: int, slot: int, options: Options, house: House) -> list[Floats]:
    """A new lock on this anchor for each batch."""
    random, locks = Random(slot), []
    for _ in range(BATCHES + SCREENING_BATCHES):
        # Dice are counted on from the anchor. So one seed gives every anchor the same groups, and
        # where only groups matter, anchors tie exactly.
        steps = [0, *random.choices(range(house.sides), k=house.lock_dice - options.share)]
        pins = tuple((anchor - 1 + step) % house.sides + 1 for step in steps)
        locks.append(lock_table(pins, house.difficulty.personal, options, house))
    return locks
