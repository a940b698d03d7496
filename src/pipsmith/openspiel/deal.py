"""A request for dice or cards, answered one at a time."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from pipsmith.core.chance import Request, Roll
from pipsmith.core.move import Move, Word

Weighted = tuple[tuple[Word, int], ...]
"""Faces or cards, each with its number of copies."""


class Deal(NamedTuple):
    """Step 0 takes the lowest face or card that can come next, step 1 the next lowest, and so on.

    >>> from pipsmith import Draw
    >>> deal = Deal.begin(Draw(2, ("KH", "AS", "AS", "AS")), width=10)
    >>> deal.chances(), deal.after(1).chances()
    ([(0, 0.75), (1, 0.25)], [(0, 1.0)])
    >>> deal.after(1).after(0).move
    Move('draw AS KH')
    """

    request: Request
    width: int
    """The most outcomes of a step. More faces or cards than this are narrowed down in groups."""
    dealt: tuple[Word, ...]
    left: Weighted
    """What the next one may be."""

    @classmethod
    def begin(cls, request: Request, width: int) -> "Deal":
        if isinstance(request, Roll):
            return cls(request, width, (), tuple((n + 1, 1) for n in range(request.sides)))
        return cls(request, width, (), _copies(Counter(request.pool)))

    @property
    def is_done(self) -> bool:
        return len(self.dealt) == self.request.count

    @property
    def move(self) -> Move:
        """What has been dealt so far."""
        return Move("dice" if isinstance(self.request, Roll) else "draw", self.dealt)

    @property
    def steps(self) -> range:
        return range(ceil(len(self.left) / self._group_size))

    def chances(self) -> list[tuple[int, float]]:
        size, weights = self._group_size, [copies for _, copies in self.left]
        if size > 1:
            weights = [sum(weights[step * size : (step + 1) * size]) for step in self.steps]
        total = sum(weights)
        return [(step, weight / total) for step, weight in enumerate(weights)]

    def notation(self, step: int) -> str:
        return f"{self.move.verb} {' or '.join(str(word) for word, _ in self._group(step))}"

    def after(self, step: int) -> "Deal":
        request, width, dealt, left = self
        group = self._group(step)
        if len(group) > 1:
            return Deal(request, width, dealt, group)
        dealt = self._in_order((*dealt, group[0][0]))
        if not isinstance(request, Roll):
            left = _copies(Counter(request.pool) - Counter(dealt))
        elif len(left) < request.sides:
            left = Deal.begin(request, width).left
        return Deal(request, width, dealt, left)

    @property
    def _group_size(self) -> int:
        return ceil(len(self.left) / self.width)

    def _group(self, step: int) -> Weighted:
        size = self._group_size
        return self.left[step * size : (step + 1) * size]

    def _in_order(self, dealt: tuple[Word, ...]) -> tuple[Word, ...]:
        """Sorts the handful under way, so that the orders in which it can fall are one position."""
        request, start = self.request, 0
        if isinstance(request, Roll):
            if not request.handfuls:
                return dealt
            for size in request.handfuls:
                if start + size >= len(dealt):
                    break
                start += size
        return (*dealt[:start], *sorted(dealt[start:]))


def _copies(pool: Counter[Word]) -> Weighted:
    return tuple(sorted(pool.items()))
