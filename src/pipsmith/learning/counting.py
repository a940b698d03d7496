"""Which moves of a game show how well its players play: those that they chose unaided."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pipsmith.core.record import Record
from pipsmith.store.matches import ANYWHERE
from pipsmith.store.played import Assistance
from pipsmith.tables.saved_match import SavedMatch

_BY_A_PERSON = ("person", "table")


class Stint(NamedTuple):
    """One person's time in a seat: after so many moves, and until so many, or to the end."""

    seat: int
    since: int = 0
    until: int | None = None

    def has(self, number: int) -> bool:
        """Whether the move with this number, from 1, was made during it."""
        return self.since < number and (self.until is None or number <= self.until)


class Counted(NamedTuple):
    moves: frozenset[int]
    """Their numbers, from 1."""
    stints: tuple[Stint, ...]
    """Those that have any of the moves."""
    known_deal: bool = False
    """It is a seed played again, whose luck has been counted once already."""


NOTHING = Counted(frozenset(), ())


def all_of(record: Record) -> Counted:
    """A record does not say where hints were given."""
    stints = tuple(map(Stint, range(len(record.names))))
    return Counted(frozenset(range(1, len(record.moves) + 1)), stints)


def counted_in(match: SavedMatch, assistance: Assistance) -> Counted:
    if ANYWHERE in assistance.hints:
        return NOTHING
    hinted = _hinted(match, assistance.hints)
    seats = {
        number: step.actor
        for number, step in enumerate(match.steps, 1)
        if step.by in _BY_A_PERSON and isinstance(step.actor, int) and number not in hinted
    }
    stints = tuple(
        each
        for each in _stints(match, assistance)
        if any(seat == each.seat and each.has(number) for number, seat in seats.items())
    )
    return Counted(frozenset(seats), stints, assistance.known_deal) if stints else NOTHING


def _hinted(match: SavedMatch, hints: frozenset[int]) -> set[int]:
    """A hint may give the whole plan, so it lasts until chance or another seat moves.

    It reaches as far back too, if any of those moves was taken back.
    """
    hinted: set[int] = set()
    for _, group in groupby(enumerate(match.steps), lambda each: each[1].actor):
        run = [made for made, _ in group]
        if asked := hints.intersection(run):
            first = min(asked.union(it for it in run if it in match.undone))
            hinted.update(made + 1 for made in run if made >= first)
    return hinted


def _stints(match: SavedMatch, assistance: Assistance) -> Iterator[Stint]:
    brought_in = sum(step.by == "record" for step in match.steps)
    for seat in range(len(match.seats)):
        lost_at = [moves for its_seat, moves in assistance.handovers if its_seat == seat]
        for since, until in zip([brought_in, *lost_at], [*lost_at, None], strict=True):
            yield Stint(seat, since, until)
