"""How a crack's result goes with the size and make-up of the deck."""

from zlib import crc32

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.games.lockwork.coach.kernel import Floats
from pipsmith.games.lockwork.coach.searcher import Searcher, nets
from pipsmith.games.lockwork.coach.tables import plain_travels
from pipsmith.games.lockwork.coach.weights import AGAINST_THE_CLOCK, crack_type
from pipsmith.games.lockwork.rules.cards import RANK

_STRETCH = 0.12
"""The decks tried are this much longer or shorter than the real one."""


class Trend:
    """A straight-line fit of the net on the deck's size, its cards' travel, and its tools.

    The decks are drawn with replacement. Mere shuffles would all hold the same cards, and so say
    nothing about a crack that goes through the whole deck.
    """

    def __init__(self, searcher: Searcher, life: float, decks: int, *seed: object) -> None:
        crack = searcher.crack
        self._travels = plain_travels(crack.effect)
        self._tools = sorted({item for item in crack.deck if item not in RANK})
        traits = np.array([self._traits(item) for item in crack.deck])
        self._mean, size = traits.mean(axis=0), len(traits)

        seen = crack.par + crack.hand_size if crack_type(crack) in AGAINST_THE_CLOCK else size
        seen = max(1, min(seen, size))
        # Where the end of the deck is never reached, its size is left out, and its noise too.
        reaches_end = seen > (1 - 2 * _STRETCH) * size
        stretch = max(1, round(_STRETCH * size)) if reaches_end else 0
        random = np.random.default_rng(crc32(repr(seed).encode()))
        orders = random.integers(size, size=(2, decks // 2, size + stretch), dtype=np.int16)
        short, long = np.ascontiguousarray(orders[0, :, : size - stretch]), orders[1]
        results = nets(np.concatenate([searcher.cuts(short), searcher.cuts(long)]), life)

        surplus = np.concatenate(
            [(traits - self._mean)[it[:, :seen]].sum(1) for it in (short, long)]
        )
        # The inverse is known from the deck, and need not be estimated from a few samples.
        spread = np.linalg.pinv(np.cov(traits.T, bias=True), rcond=1e-9)
        longer = np.repeat([-1, 1], len(short)) * (1 / stretch if stretch else 0)
        scores = np.column_stack([longer, surplus @ spread / size])
        each = scores * (results - results.mean())[:, None]
        self._slopes = each.sum(axis=0) / (len(each) - 1)
        self._covariance = np.cov(each.T) / len(each)
        self._known: dict[int | str, Estimate] = {}

    def _traits(self, item: str) -> Floats:
        travel = self._travels.get(item, 0)
        return np.array([travel < 0, travel, *(item == tool for tool in self._tools)], float)

    def of(self, item: str) -> Estimate:
        """What one more of this item adds to the net."""
        if (kind := self._travels.get(item, item)) not in self._known:
            shift = np.array([1, *(self._traits(item) - self._mean)])
            variance = max(0.0, float(shift @ self._covariance @ shift))
            self._known[kind] = Estimate(float(self._slopes @ shift), variance**0.5)
        return self._known[kind]
