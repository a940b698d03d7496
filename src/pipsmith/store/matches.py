"""Saved matches: their terms, their seats and an append-only list of entries."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import IntegrityError

from pipsmith.core.errors import PipsmithError
from pipsmith.core.state import Json
from pipsmith.core.text import quoted
from pipsmith.store.database import Database
from pipsmith.store.schema import OWNER, entries, matches, rooms, seats

Status = Literal["live", "finished", "abandoned"]
Mover = Literal["person", "bot", "table", "dealer", "record"]
"""Who made a move. The table plays forced moves, and the later parts of a person's shortcut.
A match that goes on from a record opens with that record's moves."""

_LARGEST_ID = 2**63 - 1


class StaleMove(PipsmithError):
    """A move made against a position that is no longer the latest."""

    def __init__(self) -> None:
        super().__init__("The game has moved on since then, so that was not played.")


class NoSuchMatch(PipsmithError):
    """A match that is not among the saved ones."""


class Seat(NamedTuple):
    name: str
    bot: str | None = None


class Entry(NamedTuple):
    kind: Mover | Literal["undo", "abandon"]
    move: str | None = None
    keeps: int | None = None
    """For an undo, how many moves still stand."""


@dataclass(frozen=True)
class Terms:
    """What is fixed when a match starts."""

    game: str
    edition: int
    options: Json
    seed: str
    seed_chosen: bool
    real_dice: bool


class Standing(NamedTuple):
    """What the entries so far add up to."""

    status: Status
    mark: Json | None


class Listing(NamedTuple):
    id: int
    game: str
    status: Status
    played_at: float


class Matches:
    """One profile's matches."""

    def __init__(self, database: Database, profile: int = OWNER) -> None:
        self._database = database
        self._profile = profile

    def create(
        self, terms: Terms, players: Sequence[Seat], first: Sequence[Entry], standing: Standing
    ) -> int:
        with self._database.writing() as connection:
            room = connection.execute(rooms.insert().values(host=self._profile)).lastrowid
            values = asdict(terms) | standing._asdict() | {"room": room, "played_at": time.time()}
            match = connection.execute(matches.insert().values(values)).lastrowid
            rows = [{"match": match, "seat": n} | seat._asdict() for n, seat in enumerate(players)]
            connection.execute(seats.insert(), rows)
            _insert(connection, match, 0, first)
        return match

    def append(self, match: int, after: int, new: Sequence[Entry], standing: Standing) -> None:
        """Add entries after number `after`, all or none. Of two rivals for a number, one wins."""
        with self._database.writing() as connection:
            try:
                _insert(connection, match, after, new)
            except IntegrityError:
                raise StaleMove from None
            values = standing._asdict() | {"played_at": time.time()}
            connection.execute(matches.update().where(matches.c.id == match), values)

    def read(self, match: int) -> tuple[Terms, tuple[Seat, ...], list[Entry]]:
        terms = select(*(matches.c[name] for name in Terms.__annotations__))
        players = select(seats.c.name, seats.c.bot).where(seats.c.match == match)
        made = select(entries.c.kind, entries.c.move, entries.c.keeps)
        with self._database.reading() as connection:
            found = terms.where(matches.c.id == match)
            row = connection.execute(found).first() if 0 < match <= _LARGEST_ID else None
            if row is None:
                raise NoSuchMatch(f"There is no saved game {quoted(match)}.")
            made = made.where(entries.c.match == match).order_by(entries.c.number)
            return (
                Terms(*row),
                tuple(map(Seat._make, connection.execute(players.order_by(seats.c.seat)))),
                list(map(Entry._make, connection.execute(made))),
            )

    def last_number(self, match: int) -> int:
        query = select(func.max(entries.c.number)).where(entries.c.match == match)
        with self._database.reading() as connection:
            return connection.execute(query).scalar() or 0

    def recent(
        self, limit: int, *, game: str | None = None, status: Status | None = None
    ) -> list[Listing]:
        """The latest played first."""
        query = select(*(matches.c[name] for name in Listing._fields)).join(rooms)
        query = query.where(rooms.c.host == self._profile)
        if game:
            query = query.where(matches.c.game == game)
        if status:
            query = query.where(matches.c.status == status)
        query = query.order_by(matches.c.played_at.desc(), matches.c.id.desc()).limit(limit)
        with self._database.reading() as connection:
            return list(map(Listing._make, connection.execute(query)))

    def marks(self, game: str) -> list[Json]:
        """What each match of a game with a career has achieved."""
        query = select(matches.c.mark).join(rooms).where(rooms.c.host == self._profile)
        query = query.where(matches.c.game == game, matches.c.mark.is_not(None))
        with self._database.reading() as connection:
            return list(connection.execute(query.order_by(matches.c.id)).scalars())


def _insert(connection: Connection, match: int, after: int, new: Sequence[Entry]) -> None:
    rows = [{"match": match, "number": n} | e._asdict() for n, e in enumerate(new, after + 1)]
    if rows:
        connection.execute(entries.insert(), rows)
