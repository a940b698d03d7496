"""Saved matches: their terms, their seats and an append-only list of entries."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, select
from sqlalchemy.exc import IntegrityError

from pipsmith.core.state import Json
from pipsmith.core.text import quoted
from pipsmith.store.batches import Write
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound, StaleMove
from pipsmith.store.rooms import Charter, insert_room
from pipsmith.store.schema import LARGEST_ID, OWNER, entries, matches, members, rooms, seats

Status = Literal["live", "finished", "abandoned"]
Mover = Literal["person", "bot", "table", "dealer", "record"]
"""Who made a move. The table plays forced moves, and the later parts of a person's shortcut.
A match that goes on from a record opens with that record's moves."""

# Built once, as they run on every move.
_ADD_ENTRIES = entries.insert()
_UPDATE_MATCH = matches.update().where(matches.c.id == bindparam("match"))


class NoSuchMatch(NotFound):
    """A match that is not among the saved ones."""


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    holder: int | None = None
    """The profile of the guest who holds it. The host holds every other person's seat."""
    absence: Literal["away", "vacant"] | None = None
    """Why a bot stands in: its holder will be back, or anyone in the room may take it."""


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
    secret: bool = False
    """Only the host knows of it."""
    note: Json | None = None
    """What a game's own table keeps beside it, such as a roll's label. No record holds it."""


class Standing(NamedTuple):
    """What the entries so far add up to."""

    status: Status
    mark: Json | None


class Saved(NamedTuple):
    terms: Terms
    seats: tuple[Seat, ...]
    entries: list[Entry]
    room: int
    hinted: bool


class Listing(NamedTuple):
    id: int
    room: int
    game: str
    status: Status
    played_at: float
    seed_chosen: bool
    real_dice: bool
    hinted: bool
    mark: Json | None


class Matches:
    """One profile's matches."""

    def __init__(self, database: Database, profile: int = OWNER) -> None:
        self._database = database
        self._profile = profile

    def create(
        self,
        terms: Terms,
        players: Sequence[Seat],
        first: Sequence[Entry],
        standing: Standing,
        room: int | None = None,
        along: Write | None = None,
    ) -> int:
        """Save a match in a room, or in a new room of its own. `along` is saved with it."""
        values = asdict(terms) | standing._asdict() | {"hinted": False, "played_at": time.time()}
        with self._database.writing() as connection:
            room = room or insert_room(connection, Charter(self._profile, terms.game))
            match = connection.execute(matches.insert(), values | {"room": room}).lastrowid
            _seat(connection, match, players)
            _insert(connection, match, 0, first)
            if along:
                along(connection)
        return match

    def append(self, match: int, after: int, new: Sequence[Entry], standing: Standing) -> None:
        """Add entries after number `after`, all or none. Of two rivals for a number, one wins."""

        def write(connection: Connection) -> None:
            try:
                _insert(connection, match, after, new)
            except IntegrityError:
                raise StaleMove from None
            values = standing._asdict() | {"match": match, "played_at": time.time()}
            connection.execute(_UPDATE_MATCH, values)

        self._database.commit(write)

    def reseat(self, match: int, players: Sequence[Seat]) -> None:
        with self._database.writing() as connection:
            connection.execute(seats.delete().where(seats.c.match == match))
            _seat(connection, match, players)

    def note_hint(self, match: int) -> None:
        with self._database.writing() as connection:
            connection.execute(_UPDATE_MATCH, {"match": match, "hinted": True})

    def read(self, match: int) -> Saved:
        terms = [matches.c[name] for name in Terms.__annotations__]
        head = select(*terms, matches.c.room, matches.c.hinted).where(matches.c.id == match)
        players = select(*(seats.c[name] for name in Seat._fields)).where(seats.c.match == match)
        made = select(entries.c.kind, entries.c.move, entries.c.keeps)
        with self._database.reading() as connection:
            row = connection.execute(head).first() if 0 < match <= LARGEST_ID else None
            if row is None:
                raise NoSuchMatch(f"There is no saved game {quoted(match)}.")
            made = made.where(entries.c.match == match).order_by(entries.c.number)
            return Saved(
                Terms(*row[: len(terms)]),
                tuple(map(Seat._make, connection.execute(players.order_by(seats.c.seat)))),
                list(map(Entry._make, connection.execute(made))),
                row.room,
                row.hinted,
            )

    def room_of(self, match: int) -> int | None:
        if not 0 < match <= LARGEST_ID:
            return None
        with self._database.reading() as connection:
            return connection.execute(select(matches.c.room).where(matches.c.id == match)).scalar()

    def last_number(self, match: int) -> int:
        query = select(func.max(entries.c.number)).where(entries.c.match == match)
        with self._database.reading() as connection:
            return connection.execute(query).scalar() or 0

    def recent(
        self,
        limit: int,
        *,
        game: str | None = None,
        status: Status | None = None,
        but: Collection[str] = (),
        skip: int = 0,
        seed: str | None = None,
    ) -> list[Listing]:
        """Those in this profile's rooms, the latest played first. `but` leaves games out.

        Only a host may look for a `seed`, or a guest could try out guesses at one.
        """
        query = select(*(matches.c[name] for name in Listing._fields))
        query = query.select_from(matches.join(rooms).join(members))
        query = query.where(members.c.profile == self._profile, matches.c.game.not_in(but))
        query = query.where(~matches.c.secret | (rooms.c.host == self._profile))
        if game:
            query = query.where(matches.c.game == game)
        if seed:
            query = query.where(matches.c.seed == seed, rooms.c.host == self._profile)
        if status:
            query = query.where(matches.c.status == status)
        query = query.order_by(matches.c.played_at.desc(), matches.c.id.desc())
        with self._database.reading() as connection:
            return list(map(Listing._make, connection.execute(query.limit(limit).offset(skip))))

    def marks(self, game: str) -> list[Json]:
        """What each match of a game with a career has achieved."""
        query = select(matches.c.mark).join(rooms).where(rooms.c.host == self._profile)
        query = query.where(matches.c.game == game, matches.c.mark.is_not(None))
        with self._database.reading() as connection:
            return list(connection.execute(query.order_by(matches.c.id)).scalars())


def _seat(connection: Connection, match: int, players: Sequence[Seat]) -> None:
    rows = [{"match": match, "seat": n} | seat._asdict() for n, seat in enumerate(players)]
    connection.execute(seats.insert(), rows)


def _insert(connection: Connection, match: int, after: int, new: Sequence[Entry]) -> None:
    rows = [{"match": match, "number": n} | e._asdict() for n, e in enumerate(new, after + 1)]
    if rows:
        connection.execute(_ADD_ENTRIES, rows)
