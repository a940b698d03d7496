"""The kernel's searcher, applied to one of the rules' cracks."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from pipsmith.core.move import Move
from pipsmith.games.lockwork.coach import kernel
from pipsmith.games.lockwork.coach.arithmetic import FAILED
from pipsmith.games.lockwork.coach.kernel import Floats, Orders
from pipsmith.games.lockwork.coach.tables import kinds_in, plain_travels, start_of, tables_for
from pipsmith.games.lockwork.coach.weights import crack_type, weights_for
from pipsmith.games.lockwork.rules.crack import CALL, Crack, move_for
from pipsmith.games.lockwork.rules.run import Run
from pipsmith.kernels import Ints

_SHUFFLES = 2048


@lru_cache(maxsize=64)
def _pool(size: int) -> Orders:
    places = np.tile(np.arange(size, dtype=np.int16), (_SHUFFLES, 1))
    return np.random.default_rng(size).permuted(places, axis=1)


def shuffles(size: int, count: int, *seed: object) -> Orders:
    """Orders of a deck, as places in it. They follow from the seed's text, in every process.

    Shuffling costs more than playing a short crack, so they are a slice of a cached pool.
    """
    first = crc32(repr(seed).encode()) % (_SHUFFLES - count + 1)
    return _pool(size)[first : first + count]


def nets(cuts: Ints, life: float) -> Floats:
    return np.where(cuts == FAILED, -float(life), cuts)


class Searcher:
    """Plans three cards ahead from the hand alone, so what it achieves a player can achieve."""

    def __init__(self, run: Run, crack: Crack) -> None:
        kinds = kinds_in((*crack.deck, *crack.hand, *crack.tools))
        self.crack = crack
        self.tables = tables_for(crack, kinds, run.standing_cut)
        self.crack_type = crack_type(crack, plain_travels(self.tables))
        self.weights = weights_for(crack.house)[self.crack_type]
        self._start = start_of(crack, kinds)

    def move(self) -> Move:
        at, hand, held = self._start.at, self._start.hand, len(self.crack.hand)
        values = np.empty((held, len(kernel.VALUE_COLUMNS)))
        limit, deck = self.crack.left_to_deal, len(self.crack.deck)
        undrawn = deck if limit is None else min(deck, limit)
        choice, _ = kernel.choose(self.tables, self.weights, at, hand, held, undrawn, values)
        if choice == kernel.CALL:
            return CALL
        item = self.crack.hand[choice % held]
        return Move("slip", (item,)) if choice >= held else move_for(item)

    def cuts(self, orders: Orders, opening: Move | None = None) -> Ints:
        """The Cut for each of these `shuffles`, or FAILED."""
        return self.play_out(orders, opening)[0]

    def play_out(self, orders: Orders, opening: Move | None = None) -> tuple[Ints, Ints]:
        """Those, and how many items each crack drew."""
        choice = self._choice(opening) if opening else kernel.SEARCH
        return kernel.play_out(self.tables, self.weights, self._start, choice, orders)

    def race(self, moves: Sequence[Move], orders: Orders, life: float) -> tuple[Floats, int]:
        """The kernel's tally for these moves, of which the first is favoured, and the winner."""
        openings = np.array([self._choice(move) for move in moves], np.int64)
        return kernel.race(self.tables, self.weights, self._start, openings, orders, float(life))

    def _choice(self, move: Move) -> int:
        if move == CALL:
            return kernel.CALL
        hand = self.crack.hand
        return hand.index(str(move.words[0])) + len(hand) * (move.verb == "slip")
