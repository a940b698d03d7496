"""Links that work once, for a few minutes. Like tokens, they are stored only as digests."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from pipsmith.core.errors import PipsmithError
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.profiles import digest, new_token
from pipsmith.store.schema import tickets
from pipsmith.store.versions import RoomVersion

TICKET_MINUTES = 10


class Ticket(NamedTuple):
    """Gives another device a profile or, with a room, a member's place or one seat there."""

    profile: int
    room: int | None = None
    seat: str | None = None


class SpentTicket(NotFound):
    def __init__(self) -> None:
        super().__init__(
            f"That link works once, within {TICKET_MINUTES} minutes. It has been used or "
            "cancelled, or is too old. Make a new one."
        )


def cancel_tickets(connection: Connection, room: int, member: int | None = None) -> None:
    """Those for one member of a room, or for all."""
    which = tickets.delete().where(tickets.c.room == room)
    connection.execute(which if member is None else which.where(tickets.c.profile == member))


class Tickets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, ticket: Ticket) -> str:
        now, code = time.time(), new_token()
        row = {"digest": digest(code), "expires_at": now + TICKET_MINUTES * 60}
        with self._database.writing() as connection:
            connection.execute(tickets.delete().where(tickets.c.expires_at < now))
            connection.execute(tickets.insert(), row | ticket._asdict())
        return code

    def read(self, code: str, attempt: str) -> Ticket:
        query = select(tickets.c.profile, tickets.c.room, tickets.c.seat)
        if rows := self._database.rows(query.where(_usable(code, attempt))):
            return Ticket(*rows[0])
        raise SpentTicket

    @contextmanager
    def spending(self, code: str, attempt: str) -> Iterator[bool]:
        """Of two who spend one ticket, one is refused. If its use is refused, it is given back.

        An answer can be lost, so the same secret `attempt` may spend it again. Yields if it has.
        """
        with self._database.writing() as connection:
            again = _spend(connection, code, attempt)
        try:
            yield again
        except PipsmithError:
            if not again:
                unspend = tickets.update().where(_usable(code, attempt)).values(spent_by=None)
                self._database.execute(unspend)
            raise

    @contextmanager
    def spending_in(self, room: RoomVersion, code: str, attempt: str) -> Iterator[bool]:
        """As `spending`, but in one transaction with what the block saves in a room.

        So a process that dies meanwhile leaves it neither spent for nothing nor good for two.
        """
        found = self._database.rows(select(tickets.c.spent_by).where(_usable(code, attempt)))
        if not found:
            raise SpentTicket
        with room.also(partial(_spend, code=code, attempt=attempt)):
            yield found[0].spent_by is not None


def _spend(connection: Connection, code: str, attempt: str) -> bool:
    """Says whether this attempt had spent it already."""
    usable = _usable(code, attempt)
    row = connection.execute(select(tickets.c.spent_by).where(usable).with_for_update()).first()
    if row is None:
        raise SpentTicket
    connection.execute(tickets.update().where(usable).values(spent_by=digest(attempt)))
    return row.spent_by is not None


def _usable(code: str, attempt: str) -> ColumnElement[bool]:
    unspent = tickets.c.spent_by.is_(None) | (tickets.c.spent_by == digest(attempt))
    return (tickets.c.digest == digest(code)) & (tickets.c.expires_at >= time.time()) & unspent
