"""A house's rules as arrays, for the solvers and for simulation kernels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pipsmith.core.errors import PipsmithError
from pipsmith.games.lockin.coach.coverage import SOLVERS
from pipsmith.games.lockin.rules.house import House
from pipsmith.games.lockin.rules.state import Chips

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

MOST_POSITIONS = 150_000_000
"""In one solve. Twenty rounds for two players with the published numbers have under half."""
MOST_IN_A_TURN = 12_000_000
"""A turn's positions are in memory all at once."""


class TooLarge(PipsmithError):
    """A house with more positions than a solver takes."""


@dataclass(frozen=True, eq=False)
class Tables:
    """For the first seat of a house. `own_house` makes any seat the first.

    A `pile` is the number of one way to split that seat's chips, the fewest in play first.
    """

    house: House
    piles: Mapping[Chips, int]
    first_pile: int
    in_play: Ints
    spend: Ints
    """What each pile becomes, or itself if there is no chip to move. So too the next two."""
    earn: Ints
    release: Ints
    layers: tuple[slice, ...]
    """The piles with no chip in play, with one, and so on."""
    odds: Floats
    """[aside, matches]: the chances of none, of one, and of two or more."""
    points: Ints
    """[spent, aside]."""
    least: int
    most: int
    """The lowest and highest scores of a turn."""

    @property
    def key_per_point(self) -> int:
        """What a point adds to a rank key: more than any seat's chips can."""
        house = self.house
        return house.chips_in_play + house.chips_in_reserve + max(house.extra_chips, default=0) + 1

    @property
    def pile_keys(self) -> Ints:
        """Each pile's rank key with no score. That is a total and its tie-break in one number."""
        return self.in_play * self.house.chip_points * self.key_per_point + self.in_play

    def check_size(self, columns: list[int]) -> None:
        """Refuse to solve turns with these numbers of columns, if they are too many."""
        positions = [count * len(self.piles) * self.house.dice for count in columns]
        if sum(positions) > MOST_POSITIONS or max(positions) > MOST_IN_A_TURN:
            raise TooLarge(
                f"This game is too large to solve: the limits are {MOST_POSITIONS:,} positions, "
                f"and {MOST_IN_A_TURN:,} in a turn. Use fewer chips or rounds, or smaller scores."
            )


@lru_cache(maxsize=256)
def own_house(house: House, seat: int) -> House:
    """All that bears on one seat's own turns, so that seats and houses alike in it are solved once.

    That seat's chips come first. The most that anyone has follow, so that rank keys compare.
    """
    extra = house.first_chips(seat) - house.chips_in_play, max(house.extra_chips, default=0)
    return replace(house, turn_order="fixed", head_start=(), extra_chips=extra)


def seat_tables(house: House, seat: int) -> Tables:
    return tables_for(own_house(house, seat))


def stacked(arrays: Sequence[Ints]) -> Ints:
    """On a new first axis. Seats with fewer chips have fewer piles, and are padded with zeros."""
    whole = np.zeros((len(arrays), *np.max([each.shape for each in arrays], axis=0)), np.int64)
    for part, each in zip(whole, arrays, strict=True):
        part[tuple(map(slice, each.shape))] = each
    return whole


@lru_cache(maxsize=64)
def tables_for(house: House) -> Tables:
    SOLVERS.require("Lock In's solver", house)
    total = house.first_chips(0) + house.chips_in_reserve
    splits = [
        Chips(in_play, reserve, total - in_play - reserve)
        for in_play in range(total + 1)
        for reserve in range(min(house.chips_in_reserve, total - in_play) + 1)
    ]
    piles = {chips: pile for pile, chips in enumerate(splits)}
    in_play = np.array([chips.in_play for chips in splits])
    edges = np.searchsorted(in_play, range(total + 2))
    asides = range(house.dice + 1)
    points = np.array([[house.points(n, spent=spent) for n in asides] for spent in (False, True)])
    return Tables(
        house=house,
        piles=piles,
        first_pile=piles[Chips(house.first_chips(0), house.chips_in_reserve)],
        in_play=in_play,
        spend=np.array([piles.get(chips.spend(), pile) for chips, pile in piles.items()]),
        earn=np.array([piles.get(chips.earn(), pile) for chips, pile in piles.items()]),
        release=np.array([piles.get(chips.release(), pile) for chips, pile in piles.items()]),
        layers=tuple(slice(start, end) for start, end in pairwise(edges)),
        odds=np.array([house.odds(aside) for aside in range(house.dice)]),
        points=points,
        least=int(points[:, 1:].min()),
        most=int(points.max()),
    )
