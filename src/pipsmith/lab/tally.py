"""Sums over games: all that is kept of them. They are whole numbers, so order cannot matter."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, NDArray[Any]]
"""Each count, by game. One that is missing is 0 in all of them."""


class Sums(NamedTuple):
    """Enough for a ratio and its error."""

    total: int = 0
    per: int = 0
    total_squared: int = 0
    per_squared: int = 0
    product: int = 0


@dataclass(frozen=True)
class Tally:
    games: int = 0
    sums: Mapping[tuple[str, str], Sums] = field(default_factory=dict)
    spreads: Mapping[str, Counter[int]] = field(default_factory=dict)
    """How often each length and score came up."""

    def __add__(self, other: "Tally") -> "Tally":
        sums, spreads = dict(self.sums), dict(self.spreads)
        for pair, more in other.sums.items():
            sums[pair] = Sums(*map(add, sums[pair], more)) if pair in sums else more
        for name, spread in other.spreads.items():
            spreads[name] = self.spread(name) + spread
        return Tally(self.games + other.games, sums, spreads)

    def of(self, count: str, per: str = "games") -> Sums:
        return self.sums.get((count, per), Sums())

    def spread(self, name: str) -> Counter[int]:
        return self.spreads.get(name, Counter())


def tallied(columns: Columns, pairs: Iterable[tuple[str, str]], spreads: Columns) -> Tally:
    @cache
    def product(left: str, right: str) -> Any:
        if left not in columns or right not in columns:
            return 0
        total = columns[left].sum() if right == "games" else columns[left].dot(columns[right])
        return total.item() if isinstance(total, np.generic) else total

    sums = {
        (count, per): Sums(
            product(count, "games"),
            product(per, "games"),
            product(count, count),
            product(per, per),
            product(count, per),
        )
        for count, per in pairs
        if count in columns or per in columns
    }
    return Tally(len(columns["games"]), sums, {key: _spread(each) for key, each in spreads.items()})


def _spread(values: NDArray[Any]) -> Counter[int]:
    different, times = np.unique(values, return_counts=True)
    return Counter(dict(zip(different.tolist(), times.tolist(), strict=True)))
