"""All that is kept of a tournament's games: whole numbers, of which the unit is the deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsmith.lab.tally import Sums, Tally, tallied
from pipsmith.lab.tournaments.schedule import Pair, Schedule, Seating

Ints = NDArray[np.int64]


class Played(NamedTuple):
    """One seating's games, with an entry for each deal."""

    finished: NDArray[np.bool_]
    won: NDArray[np.bool_]
    """[seat, deal]"""
    score: NDArray[Any]
    """The first seat's, or 0 if the game is unfinished."""


@dataclass(frozen=True)
class DealSums:
    """A pair's **margin** in a deal is its first bot's wins less its losses."""

    pairs: Sequence[Pair]
    outcomes: Ints
    """[pair]: the first bot's wins, its losses, and the games unfinished."""
    products: Ints
    """[pair, pair]: of their margins, which shows how shared luck moves them together."""
    scores: Tally
    """In a solo game, each bot's score and each pair's difference."""
    games: int = 0
    """Deals, under the name by which the lab shares them out."""

    @classmethod
    def empty(cls, pairs: Sequence[Pair]) -> "DealSums":
        size = len(pairs)
        return cls(pairs, np.zeros((size, 3), np.int64), np.zeros((size, size), np.int64), Tally())

    def __add__(self, other: "DealSums") -> "DealSums":
        return DealSums(
            self.pairs,
            self.outcomes + other.outcomes,
            self.products + other.products,
            self.scores + other.scores,
            self.games + other.games,
        )

    def without(self, bot: int) -> "DealSums":
        kept = [number for number, pair in enumerate(self.pairs) if bot not in pair]
        pairs, products = [self.pairs[n] for n in kept], self.products[kept][:, kept]
        return DealSums(pairs, self.outcomes[kept], products, self.scores, self.games)

    def score(self, *bots: int) -> Sums:
        """One bot's, or the first of a pair's less the second's, where all of them finished."""
        return self.scores.of(*_keys(bots))


def _keys(bots: Sequence[int]) -> tuple[str, str]:
    return f"score {bots}", f"finished {bots}"


def summed(schedule: Schedule, played: Mapping[Seating, Played], deals: int) -> DealSums:
    pairs = schedule.pairs
    outcomes = np.zeros((len(pairs), 3), np.int64)
    # Floats multiply far faster, and are exact for numbers this small.
    margins = np.zeros((len(pairs), deals))
    for number, pair in enumerate(pairs):
        for margin, finished in _legs(schedule, played, pair):
            outcomes[number] += [np.count_nonzero(it) for it in (margin > 0, margin < 0, ~finished)]
            margins[number] += margin
    products = np.einsum("pd,qd->pq", margins, margins).astype(np.int64)
    scores = _scores(schedule, played, deals) if schedule.is_solo else Tally()
    return DealSums(pairs, outcomes, products, scores, deals)


def _legs(
    schedule: Schedule, played: Mapping[Seating, Played], pair: Pair
) -> list[tuple[Ints, NDArray[np.bool_]]]:
    """For each of a pair's games in a deal: 1, 0 or -1 for the first bot, and if it finished."""
    if schedule.is_solo:
        one, two = (played[bot,] for bot in pair)
        both, higher = one.finished & two.finished, np.sign(one.score - two.score).astype(np.int64)
        return [(np.where(both, higher, one.finished.astype(np.int64) - two.finished), both)]
    there, back = (played[schedule.seating(*order)] for order in (pair, pair[::-1]))
    return [(_first_seat_margin(there), there.finished), (-_first_seat_margin(back), back.finished)]


def _first_seat_margin(games: Played) -> Ints:
    """The margin of the bot that has the first seat, and every other one after it."""
    return np.subtract(games.won[::2].any(axis=0), games.won[1::2].any(axis=0), dtype=np.int64)


def _scores(schedule: Schedule, played: Mapping[Seating, Played], deals: int) -> Tally:
    columns: dict[str, NDArray[Any]] = {"games": np.ones(deals, np.int64)}
    groups = [*schedule.seatings, *schedule.pairs]
    for bots in groups:
        first, last = played[bots[:1]], played[bots[-1:]]
        finished = (first.finished & last.finished).astype(first.score.dtype)
        score = first.score - last.score if len(bots) > 1 else first.score
        columns.update(zip(_keys(bots), (score * finished, finished * 1), strict=True))
    return tallied(columns, map(_keys, groups), {})
