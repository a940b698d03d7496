"""Sums over games: all that is kept of them. They are whole numbers, so order cannot matter."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import inf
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
    least: float = inf
    most: float = -inf
    """The least and the most that the ratio was in one game. They are kept only for means."""

    def joined(self, other: "Sums") -> "Sums":
        total, per, total_squared, per_squared, product = map(add, self[:5], other[:5])
        least, most = min(self.least, other.least), max(self.most, other.most)
        return Sums(total, per, total_squared, per_squared, product, least, most)


@dataclass(frozen=True)
class Tally:
    games: int = 0
    sums: Mapping[tuple[str, str], Sums] = field(default_factory=dict)
    spreads: Mapping[str, Counter[int]] = field(default_factory=dict)
    """How often each length and score came up."""

    def __add__(self, other: "Tally") -> "Tally":
        sums, spreads = dict(self.sums), dict(self.spreads)
        for pair, more in other.sums.items():
            sums[pair] = sums[pair].joined(more) if pair in sums else more
        for name, spread in other.spreads.items():
            spreads[name] = self.spread(name) + spread
        return Tally(self.games + other.games, sums, spreads)

    def of(self, count: str, per: str = "games") -> Sums:
        return self.sums.get((count, per), Sums())

    def spread(self, name: str) -> Counter[int]:
        return self.spreads.get(name, Counter())


def tallied(
    columns: Columns,
    pairs: Iterable[tuple[str, str]],
    spreads: Columns,
    means: Container[tuple[str, str]] | None = None,
) -> Tally:
    """Only the pairs among `means` need their extremes. Unasked, all get them."""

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
            *(_extremes(columns, count, per) if means is None or (count, per) in means else ()),
        )
        for count, per in pairs
        if count in columns or per in columns
    }
    return Tally(len(columns["games"]), sums, {key: _spread(each) for key, each in spreads.items()})


def _extremes(columns: Columns, count: str, per: str) -> tuple[float, float]:
    if per not in columns or not (counted := columns[per] != 0).any():
        return inf, -inf
    if count not in columns:
        return 0, 0
    ratios = columns[count] if per == "games" else columns[count][counted] / columns[per][counted]
    return float(ratios.min()), float(ratios.max())


def _spread(values: NDArray[Any]) -> Counter[int]:
    different, times = np.unique(values, return_counts=True)
    return Counter(dict(zip(different.tolist(), times.tolist(), strict=True)))
