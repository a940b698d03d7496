"""How a crack's result goes with the size and make-up of the deck."""

from zlib import crc32

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.games.lockwork.coach.arithmetic import CARDS, LINKS_GAINED, UNLINKED, Tables
from pipsmith.games.lockwork.coach.kernel import Floats
from pipsmith.games.lockwork.coach.searcher import Searcher, nets
from pipsmith.games.lockwork.coach.tables import PLACES, plain_travels
from pipsmith.games.lockwork.rules.cards import RANK

_STRETCH = 0.12
"""The decks tried are this much longer or shorter than the real one."""


class Trend:
    """A straight-line fit of the net on the deck's size, its cards' travel and links, and tools.

    The decks are drawn with replacement. Mere shuffles would all hold the same cards, and so say
    nothing about a crack that goes through the whole deck.
    """

    def __init__(self, searcher: Searcher, life: float, decks: int, *seed: object) -> None:
        deck = searcher.crack.deck
        self._cards = _card_traits(searcher.tables, [PLACES[it] for it in deck if it in RANK])
        self._tools = sorted({item for item in deck if item not in RANK})
        traits = np.array([self._traits(item) for item in deck])
        self._mean, size = traits.mean(axis=0), len(traits)

        stretch = min(max(1, round(_STRETCH * size)), size - 1)
        random = np.random.default_rng(crc32(repr(seed).encode()))
        orders = random.integers(size, size=(decks, size + stretch), dtype=np.int16)
        cuts, drawn = searcher.play_out(orders)
        long = nets(cuts, life)
        # A crack that never came near the end of the deck goes the same on a shorter one.
        short, cut_short = long.copy(), drawn > size - stretch
        short[cut_short] = nets(searcher.cuts(orders[cut_short, : size - stretch].copy()), life)
        results = (long + short) / 2

        # Cards that were never drawn would add only noise.
        seen = np.arange(orders.shape[1]) < drawn[:, None]
        surplus = np.einsum("dp,dpt->dt", seen, (traits - self._mean)[orders])
        # The inverse is known from the deck, and need not be estimated from a few samples.
        spread = np.linalg.pinv(np.cov(traits.T, bias=True), rcond=1e-6, hermitian=True)
        by_traits = surplus @ spread / size * (results - results.mean())[:, None]
        each = np.column_stack([(long - short) / max(1, 2 * stretch), by_traits])
        self._slopes, self._covariance = each.mean(axis=0), np.cov(each.T) / decks
        self._range = traits.min(axis=0), traits.max(axis=0)

    def _traits(self, item: str) -> Floats:
        card = self._cards[PLACES[item]] if item in RANK else np.zeros(self._cards.shape[1])
        return np.array([*card, *(item == tool for tool in self._tools)], float)

    def of(self, item: str) -> Estimate:
        """What one more of this item adds to the net. The line is not drawn past the deck's own."""
        shift = np.array([1, *(self._traits(item).clip(*self._range) - self._mean)])
        variance = max(0.0, float(shift @ self._covariance @ shift))
        return Estimate(float(self._slopes @ shift), variance**0.5)


def _card_traits(tables: Tables, deck: list[int]) -> Floats:
    """For each card: whether it goes down, its travel, and the links that it makes on this deck."""
    travels, ways = plain_travels(tables), tables.joins[0, deck]
    gained = tables.steps[0, 0, ways, np.arange(CARDS)] & LINKS_GAINED
    links = np.where(ways < UNLINKED, gained, 0).mean(axis=0)
    # Rounded, so that the fit does not chase the slight differences within a full deck.
    return np.column_stack([travels < 0, travels.clip(0), travels.clip(None, 0), links.round(1)])
