"""Going on from a record, which may not say who was a bot or whether the dice were real."""

from collections.abc import Collection
from dataclasses import replace

from pipsmith.core.errors import BadOption
from pipsmith.core.record import Record
from pipsmith.core.text import listed, quoted
from pipsmith.store.matches import Matches, Seat
from pipsmith.tables import seating
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Past


def guessed(record: Record, offered: Collection[str] = ()) -> Record:
    """With what it leaves unsaid filled in: dealt dice, and a bot wherever a name is a bot's.

    An own bot keeps its seat only if it is already `offered`, so that no record leads to an import.
    """
    known = {*record.setup.game.bots(), *offered}
    bots = record.bots or [
        seating.STAND_IN if name in seating.BOT_NAMES else None for name in record.names
    ]
    levels = tuple(each if each is None or each in known else seating.STAND_IN for each in bots)
    return replace(record, bots=levels, real_dice=bool(record.real_dice))


def read_with_past(content: bytes, most_moves: int) -> tuple[Record, Past]:
    """All the slow part of taking in a record, for a worker to do."""
    record = Record.decode(content)
    if len(record.moves) > most_moves:
        raise BadOption(f"A game here takes at most {most_moves:,} moves.")
    return record, Past.of(record)


def ambiguous(record: Record, past: Past | None = None, offered: Collection[str] = ()) -> bool:
    """Whether play would go on from it by a guess, so that a person should be asked first."""
    if record.setup.game.one_roll or guessed(record, offered) == record:
        return False
    return (past or Past.of(record)).state.actor is not None


def doubt(record: Record, offered: Collection[str] = ()) -> str:
    """Why it is ambiguous, in words that follow "The record"."""
    pairs = zip(record.bots or (), guessed(record, offered).bots or (), strict=False)
    if missing := [quoted(said) for said, seated in dict.fromkeys(pairs) if said != seated]:
        return f"names a bot that it cannot bring with it: {listed(missing)}"
    return "does not say who was a bot, or whether the dice were real"


def go_on_from(
    matches: Matches, record: Record, past: Past | None = None, offered: Collection[str] = ()
) -> Table:
    """A new match from the end of a record, with its players and its kind of dice."""
    past, record = past or Past.of(record), guessed(record, offered)
    seats = seating.told_apart(list(map(Seat, record.names, record.bots or ())))
    return Table.start(matches, record.setup, seats, past=past, real_dice=bool(record.real_dice))
