"""Which moves of a game show how well its players play: those that they chose unaided."""

from typing import NamedTuple

from pipsmith.core.record import Record
from pipsmith.store.matches import ANYWHERE
from pipsmith.store.played import Assistance
from pipsmith.tables.saved_match import SavedMatch

_BY_A_PERSON = ("person", "table")


class Counted(NamedTuple):
    moves: frozenset[int]
    """Their numbers, from 1."""
    since: dict[int, int]
    """For each seat that counts, how many moves had been made before it was its player's."""


NOTHING = Counted(frozenset(), {})


def all_of(record: Record) -> Counted:
    """A record does not say where hints were given."""
    seats = range(len(record.names))
    return Counted(frozenset(range(1, len(record.moves) + 1)), dict.fromkeys(seats, 0))


def counted_in(match: SavedMatch, assistance: Assistance) -> Counted:
    if ANYWHERE in assistance.hints:
        return NOTHING
    brought_in = sum(step.by == "record" for step in match.steps)
    moves, since, hinted_seat = set(), {}, None
    for made, step in enumerate(match.steps):
        # A hint may give the whole plan, so it lasts until chance or another seat moves.
        hinted = made in assistance.hints or step.actor == hinted_seat
        hinted_seat = step.actor if hinted and isinstance(step.actor, int) else None
        if not isinstance(seat := step.actor, int) or match.seats[seat].bot:
            continue
        first = max(brought_in, assistance.handovers.get(seat, 0))
        if step.by in _BY_A_PERSON and made >= first and not hinted:
            moves.add(made + 1)
            since[seat] = first
    return Counted(frozenset(moves), since)
