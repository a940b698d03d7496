"""A strategy card: the play for points, cut down to what fits beside real dice."""

from dataclasses import dataclass

import numpy as np

from pipsmith.games.lockin.coach.duel import chasing, strategy_loss
from pipsmith.games.lockin.coach.solo import policy_values, regret, solo_policy
from pipsmith.games.lockin.coach.tables import Flags, Ints, Tables, seat_tables, tables_for
from pipsmith.games.lockin.coach.turn import HIT, MISS
from pipsmith.games.lockin.rules.house import House

_WORTH_A_CHANGE = 1e-4

COLUMNS = 4
"""The last three rounds have a column each, and all earlier ones share the fourth."""


@dataclass(frozen=True)
class Card:
    house: House
    rounds: int
    limits: tuple[tuple[int, ...], ...]
    """[column, aside - 1], the last round first: spend while your discard holds fewer than this."""
    stop_at: tuple[int, ...]
    """Numbers aside at which to refuse a free roll. Only a designer's bonuses call for any."""

    def policy(self, seat: int = 0) -> Flags:
        """Laid out as `solo_policy` is."""
        tables, limits = seat_tables(self.house, seat), np.array(self.limits)[..., None]
        # The card is made for the first seat's chips, and its "spend" holds for a seat with more.
        always = (limits == tables_for(self.house).in_play[-1]) & (limits > 0)
        limits = np.where(always, tables.in_play[-1], limits)
        return np.stack(_presses(tables, self.rounds, limits, self.stop_at))[..., 0]

    def points_cost(self) -> float:
        """Expected points given up, playing alone."""
        return max(0.0, regret(self.house, self.policy()))

    def win_cost(self, seat: int) -> float:
        """The share of the win given up to one perfect rival, when chasing on the last turn."""
        strategy = chasing(self.house, self.policy(seat), seat)
        return strategy_loss(self.house, self.rounds, seat, strategy)


def strategy_card(house: House, rounds: int) -> Card:
    """Read limits off the best play, then nudge one at a time for as long as that gains points."""
    tables, best = tables_for(house), solo_policy(house, rounds)
    columns, chips = min(COLUMNS, rounds), len(tables.layers) - 1
    stop_at = tuple(aside for aside in range(1, house.dice) if best[:, HIT, :, aside].mean() < 0.5)
    # With an untouched reserve there is a pile for each size of discard.
    usual = [pile for held, pile in tables.piles.items() if held.reserve == house.chips_in_reserve]
    limits = best[::-1][:columns, MISS, 1, 1:][..., usual].sum(axis=-1)
    limits[limits == house.first_chips(0)] = chips if house.first_chips(0) else 0
    steps = np.eye(limits.size, dtype=np.int64).reshape(*limits.shape, -1)
    nudges = np.concatenate([0 * steps[..., :1], steps, -steps], axis=-1)
    while True:
        tried = np.clip(limits[..., None] + nudges, 0, chips)
        values = policy_values(tables, _presses(tables, rounds, tried, stop_at))
        if values.max() < values[0] + _WORTH_A_CHANGE:
            return Card(house, rounds, tuple(map(tuple, limits.tolist())), stop_at)
        limits = tried[..., values.argmax()]


def _presses(tables: Tables, rounds: int, limits: Ints, stop_at: tuple[int, ...]) -> list[Flags]:
    """Each round's policy for several cards, which lie along the last axis."""
    discards = np.array([chips.discard for chips in tables.piles])
    shape = len(limits), 2, 2, tables.house.dice, len(discards), limits.shape[-1]
    columns = np.zeros(shape, bool)
    columns[:, HIT] = True
    columns[:, HIT, :, list(stop_at)] = False
    columns[:, MISS, :, 1:] = discards[:, None] < limits[:, None, :, None]
    return [columns[min(left, len(limits)) - 1] for left in range(rounds, 0, -1)]
