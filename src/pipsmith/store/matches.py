"""Saved matches: their settings, their seats and an append-only list of entries."""

import json
import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Integer, Select, Text, bindparam, cast, exists, func, select
from sqlalchemy.exc import IntegrityError

from pipsmith.core.state import Json
from pipsmith.core.text import quoted
from pipsmith.store.batches import Write
from pipsmith.store.database import Database, Query
from pipsmith.store.dialects import JsonRows, add_entries, insert
from pipsmith.store.errors import NotFound, StaleMove
from pipsmith.store.history import IN_HISTORY, REMOVED
from pipsmith.store.namesakes import note_namesakes
from pipsmith.store.rooms import RoomPlan, RoomSettings, insert_room
from pipsmith.store.schema import (
    LARGEST_ID,
    OWNER,
    devices,
    earnings,
    entries,
    handovers,
    hints,
    matches,
    players,
    removals,
    rooms,
    seats,
)
from pipsmith.store.versions import RoomVersion

Status = Literal["live", "finished", "abandoned"]
Mover = Literal["person", "bot", "table", "dealer", "record"]
"""Who made a move. The table plays forced moves, and the later parts of a person's shortcut.
A match that goes on from a record opens with that record's moves."""

ANYWHERE = -1
"""In place of the number of moves at a hint, where that is not known."""

_DEAL = "game", "edition", "seed"

# Built once, as they run on every move.
_UPDATE_MATCH = matches.update().where(matches.c.id == bindparam("match"))
_UPDATE_AS_SEATED = _UPDATE_MATCH.where(matches.c.seating == bindparam("seen"))


class NoSuchMatch(NotFound):
    """A match that is not among the saved ones."""


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    holder: int | None = None
    """The member who holds it or, if it is vacant, who left the room while they did."""
    absence: Literal["away", "vacant"] | None = None
    """Why a bot stands in: its holder will be back, or anyone in the room may take it."""
    holder_name: str = ""
    """What the others call a seat that is named "You"."""

    @property
    def held_by(self) -> int | None:
        return None if self.absence == "vacant" else self.holder


class Handover(NamedTuple):
    """A seat as it was until its holder lost it, in the middle of a match."""

    seat: int
    after_moves: int
    name: str
    holder: int


class Entry(NamedTuple):
    kind: Mover | Literal["undo", "abandon"]
    move: str | None = None
    keeps: int | None = None
    """For an undo, how many moves still stand."""


@dataclass(frozen=True)
class MatchSettings:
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
    career: int | None = None
    """The profile whose unlocks and records it counts towards."""


class MatchProgress(NamedTuple):
    """What the entries so far add up to."""

    status: Status
    achievements: Json | None
    summary: Json | None = None
    """Its result, if it has one. Otherwise a list may note here how far it has got."""


class Saved(NamedTuple):
    settings: MatchSettings
    seats: tuple[Seat, ...]
    entries: list[Entry]
    room: int
    hinted: bool
    seating: int

    @property
    def well_typed(self) -> bool:
        """SQLite lets any column hold any type, so damage can put text where a number was."""
        settings = self.settings
        expected: list[tuple[object, type]] = [(settings.edition, int), (settings.seed, str)]
        expected += [(settings.options, dict), (settings.note or {}, dict)]
        expected += [(seat.name, str) for seat in self.seats]
        expected += [(seat.bot, str) for seat in self.seats if seat.bot is not None]
        expected += [(entry.keeps, int) for entry in self.entries if entry.kind == "undo"]
        return all(isinstance(value, kind) for value, kind in expected)


class Mark(NamedTuple):
    """Enough to tell whether a copy of a match is behind."""

    number: int
    seating: int
    hinted: bool


class News(NamedTuple):
    """A room's versions, and at the same moment the later entries of one of its matches."""

    version: int
    amended: int
    entries: list[Entry]


_ByMatch = dict[int, list[tuple[Any, ...]]]


class Rows(NamedTuple):
    """Many matches as the database has them, which is cheap to read and to send to a worker."""

    heads: _ByMatch
    seats: _ByMatch
    entries: _ByMatch

    def saved(self, match: int) -> Saved:
        """A ValueError if its JSON is damaged."""
        if match not in self.heads:
            raise _missing(match)
        room, hinted, seating, *values = self.heads[match][0]
        settings = dict(zip(MatchSettings.__annotations__, values, strict=True))
        settings["options"] = json.loads(settings["options"])
        settings["note"] = json.loads(settings["note"] or "null")
        seated = tuple(map(Seat._make, self.seats.get(match, ())))
        numbered = json.loads(self.entries[match][0][0]) if match in self.entries else []
        made = [Entry(kind, move, keeps) for _, kind, move, keeps in sorted(numbered)]
        return Saved(MatchSettings(**settings), seated, made, room, hinted, seating)


class Listing(NamedTuple):
    id: int
    room: int
    game: str
    status: Status
    played_at: float
    seed_chosen: bool
    real_dice: bool
    hinted: bool
    achievements: Json | None
    summary: Json | None
    edition: int

    @property
    def achieved(self) -> Json | None:
        return None if self.achievements is None else _achieved(self.achievements, self.edition)


def _achieved(achievements: Json, edition: int) -> Json:
    """As a career reads them. As in a record, edition 1 may go unnamed."""
    return achievements if edition == 1 else {"edition": edition} | achievements


_HEADS = select(
    *(matches.c[name] for name in ("id", "room", "hinted", "seating")),
    *(
        cast(matches.c[name], Text) if name in ("options", "note") else matches.c[name]
        for name in MatchSettings.__annotations__
    ),
).where(matches.c.id.in_(bindparam("wanted")))
_SEATS = (
    select(*(seats.c[name] for name in ("match", *Seat._fields)))
    .where(seats.c.match.in_(bindparam("wanted")))
    .order_by(seats.c.match, seats.c.seat)
)
# One row for each match, which keeps the database locked far less than a row for each entry.
_ENTRY = entries.c.kind, cast(entries.c.move, Text), entries.c.keeps
_ENTRIES = (
    select(entries.c.match, JsonRows(entries.c.number, *_ENTRY))
    .where(entries.c.match.in_(bindparam("wanted")))
    .group_by(entries.c.match)
)
LAST_NUMBER = (
    select(func.coalesce(func.max(entries.c.number), 0))
    .where(entries.c.match == matches.c.id)
    .scalar_subquery()
)
_MARKS = select(matches.c.id, LAST_NUMBER, matches.c.seating, matches.c.hinted).where(
    matches.c.id.in_(bindparam("wanted"))
)
_LATER = (entries.c.match == bindparam("match")) & (entries.c.number > bindparam("after"))
_NEWS = (
    select(rooms.c.version, rooms.c.amended, *_ENTRY)
    .outerjoin_from(rooms, entries, _LATER)
    .where(rooms.c.id == bindparam("room"))
    .order_by(entries.c.number)
)


class Matches:
    """One profile's matches."""

    def __init__(
        self, database: Database, profile: int = OWNER, version: RoomVersion | None = None
    ) -> None:
        """With the `version` of a room, its matches are written to only while that holds."""
        self.database = database
        self.profile = profile
        self._version = version

    def _room_of(self, match: int) -> RoomVersion:
        if self._version:
            return self._version
        if (room := self.room_of(match)) is None:
            raise _missing(match)
        return RoomVersion(self.database, room)

    def create(
        self,
        settings: MatchSettings,
        seated: Sequence[Seat],
        first: Sequence[Entry],
        progress: MatchProgress,
        room: int | RoomPlan | None = None,
        also: Write | None = None,
    ) -> int:
        """Save a match in a room, or in a new room of its own. `also` is saved with it."""
        values = asdict(settings) | progress._asdict() | {"hinted": False, "played_at": time.time()}

        def write(connection: Connection, room: int) -> int:
            made = matches.insert().returning(matches.c.id)
            match: int = connection.execute(made, values | {"room": room}).scalar_one()
            _insert_seats(connection, match, seated)
            add_entries(connection, match, 0, first)
            if again := (settings.note or {}).get("again"):
                note_namesakes(connection, room, again["room"], again["match"])
            if also:
                also(connection)
            return match

        if isinstance(room, int):
            version = self._version or RoomVersion(self.database, room)
            match = version.save(partial(write, room=room))
        else:
            with self.database.writing() as connection:
                plan = room or RoomPlan(RoomSettings(self.profile, settings.game))
                match = write(connection, insert_room(connection, plan))
        self.database.on_entries(first)
        return match

    def append(
        self,
        match: int,
        after: int,
        new: Sequence[Entry],
        progress: MatchProgress,
        seating: int = 0,
    ) -> None:
        """Add entries after number `after`, all or none. Of two writers of a number, one fails.

        They are refused too if the seats have changed since their `seating` was read.
        """

        def write(connection: Connection) -> None:
            try:
                add_entries(connection, match, after, new)
            except IntegrityError:
                raise StaleMove from None
            values = {"match": match, "seen": seating, "played_at": time.time()}
            if not connection.execute(_UPDATE_AS_SEATED, progress._asdict() | values).rowcount:
                raise StaleMove

        self._room_of(match).save(write, moves_only=True)
        self.database.on_entries(new)

    def reseat(
        self,
        match: int,
        seating: int,
        seated: Sequence[Seat],
        also: Write,
        handed_over: Sequence[Handover] = (),
    ) -> None:
        """Only while it is in play: a match that is over keeps its seats for good."""
        in_play = _UPDATE_AS_SEATED.where(matches.c.status == "live")
        values = {"match": match, "seen": seating, "seating": seating + 1}

        def write(connection: Connection) -> None:
            if not connection.execute(in_play, values).rowcount:
                raise StaleMove
            connection.execute(seats.delete().where(seats.c.match == match))
            _insert_seats(connection, match, seated)
            for each in handed_over:
                # Of two at one move, the second holder made none.
                first_only = insert(connection, handovers).on_conflict_do_nothing()
                connection.execute(first_only, {"match": match} | each._asdict())
            also(connection)

        self._room_of(match).save(write)

    def note_hint(self, match: int, after_moves: int = ANYWHERE) -> None:
        row = {"match": match, "after_moves": after_moves}

        def write(connection: Connection) -> None:
            connection.execute(_UPDATE_MATCH, {"match": match, "hinted": True})
            connection.execute(insert(connection, hints).on_conflict_do_nothing(), row)

        self._room_of(match).save(write)

    def read(self, match: int) -> Saved:
        return self.rows([match] if 0 < match <= LARGEST_ID else []).saved(match)

    def rows(self, wanted: Sequence[int]) -> Rows:
        with self.database.reading() as connection:
            return Rows(*(_by_match(connection, q, wanted) for q in (_HEADS, _SEATS, _ENTRIES)))

    def marks(self, wanted: Sequence[int]) -> dict[int, Mark]:
        """Those that have been deleted are left out."""
        rows = self.database.rows(_MARKS, {"wanted": wanted})
        return {match: Mark(*mark) for match, *mark in rows}

    def news(self, room: int, match: int = 0, after: int = 0) -> News | None:
        """None if the room has been deleted."""
        rows = self.database.rows(_NEWS, {"room": room, "match": match, "after": after})
        later = [Entry._make(row[2:]) for row in rows if row.kind is not None]
        return News(rows[0].version, rows[0].amended, later) if rows else None

    def names(self, wanted: Sequence[int]) -> dict[int, list[str]]:
        """The names of each match's seats."""
        with self.database.reading() as connection:
            seated = _by_match(connection, _SEATS, wanted)
        return {match: [Seat(*row).name for row in seated.get(match, ())] for match in wanted}

    def note_summaries(self, summaries: Sequence[tuple[Listing, Json]]) -> None:
        """Save them, except for a match that has been played on since it was listed."""
        unchanged = _UPDATE_MATCH.where(matches.c.played_at == bindparam("seen"))
        rows = [{"match": m.id, "seen": m.played_at, "summary": new} for m, new in summaries]
        if rows:
            self.database.execute(unchanged, rows)

    def fingerprint(self, match: int) -> int:
        """A hash of all that `read` gives. Entries are only ever added, so their number will do."""
        with self.database.reading() as connection:
            rows = [tuple(connection.execute(q, {"wanted": [match]})) for q in (_HEADS, _SEATS)]
        return hash((*rows, self.last_number(match)))

    def room_of(self, match: int) -> int | None:
        query = select(matches.c.room).where(matches.c.id == match)
        return self.database.value(query) if 0 < match <= LARGEST_ID else None

    def status_in(self, room: int, match: int) -> Status | None:
        query = select(matches.c.status).where(matches.c.id == match, matches.c.room == room)
        return self.database.value(query) if 0 < match <= LARGEST_ID else None

    def last_number(self, match: int) -> int:
        query = select(func.max(entries.c.number)).where(entries.c.match == match)
        return self.database.value(query) or 0

    def earlier_tries(self, match: int) -> int:
        """How often its host, or whoever it counts for, began the same deal before it."""
        this, its_room = matches.alias(), rooms.alias()
        same_deal = (matches.c[name] == this.c[name] for name in _DEAL)
        query = (
            select(func.count())
            .select_from(matches.join(rooms), this.join(its_room, this.c.room == its_room.c.id))
            .where(this.c.id == match, matches.c.id < match, ~matches.c.real_dice, *same_deal)
            .where((matches.c.career == this.c.career) | (rooms.c.host == its_room.c.host))
        )
        deleted = (
            select(func.count())
            .join_from(this, earnings, earnings.c.profile == this.c.career)
            .where(this.c.id == match, earnings.c.match < match)
            .where(*(earnings.c[name] == this.c[name] for name in _DEAL))
        )
        return self.database.value(select(query.scalar_subquery() + deleted.scalar_subquery())) or 0

    def players(self, match: int) -> set[int]:
        """Every member who has held a seat in it, and has not removed it from their history."""
        removed = select(removals.c.member).where(removals.c.match == match)
        query = select(players.c.member).where(players.c.match == match)
        query = query.where(players.c.member.not_in(removed))
        return {member for (member,) in self.database.rows(query)}

    def recent(
        self,
        limit: int | None,
        *,
        game: str | None = None,
        status: Status | None = None,
        but: Collection[str] = (),
        skip: int = 0,
        seed: str | None = None,
        edition: int | None = None,
    ) -> list[Listing]:
        """Those in this profile's history, the latest played first. `but` leaves games out.

        Only a host may look for a `seed`, or a guest could try out guesses at one.
        """
        hosting = rooms.c.host == devices.c.member
        query = _listings().select_from(matches.join(rooms).join(devices))
        query = query.where(devices.c.profile == self.profile, matches.c.game.not_in(but))
        query = query.where(IN_HISTORY, ~matches.c.secret | hosting)
        if game:
            query = query.where(matches.c.game == game)
        if seed:
            query = query.where(matches.c.seed == seed, hosting)
        if edition:
            query = query.where(matches.c.edition == edition)
        if status:
            query = query.where(matches.c.status == status)
        return list(map(Listing._make, self.database.rows(query.limit(limit).offset(skip))))

    def career(self, game: str) -> list[Listing]:
        """Those of this profile's career that are still in its history, the latest played first."""
        own = (devices.c.room == matches.c.room) & (devices.c.profile == self.profile)
        query = _listings().where(matches.c.career == self.profile, matches.c.game == game)
        query = query.where(~exists().where(own, REMOVED))
        return list(map(Listing._make, self.database.rows(query)))

    def career_so_far(self, game: str) -> list[Json]:
        """What each match of a game with a career has achieved, even one since deleted."""
        found: list[Any] = []
        with self.database.reading() as connection:
            for table, match, whose in ((matches, "id", "career"), (earnings, "match", "profile")):
                query = select(table.c[match], table.c.achievements, cast(table.c.edition, Integer))
                own = table.c[whose] == self.profile, table.c.game == game
                found += connection.execute(query.where(*own))
        return [_achieved(*each[1:]) for each in sorted(found) if each[1] is not None]


def _missing(match: int) -> NoSuchMatch:
    return NoSuchMatch(f"There is no saved game {quoted(match)}.")


def _listings() -> Select[Any]:
    # Cast, so that one damaged match cannot spoil a list.
    edition = cast(matches.c.edition, Integer)
    query = select(*(edition if name == "edition" else matches.c[name] for name in Listing._fields))
    return query.order_by(matches.c.played_at.desc(), matches.c.id.desc())


def _by_match(connection: Connection, query: Query, wanted: Sequence[int]) -> _ByMatch:
    found: _ByMatch = {}
    for row in connection.execute(query, {"wanted": wanted}).all():
        found.setdefault(row[0], []).append(row[1:])
    return found


def _insert_seats(connection: Connection, match: int, seated: Sequence[Seat]) -> None:
    rows = [{"match": match, "seat": n} | seat._asdict() for n, seat in enumerate(seated)]
    connection.execute(seats.insert(), rows)
    if holders := [{"match": match, "member": seat.held_by} for seat in seated if seat.held_by]:
        connection.execute(insert(connection, players).on_conflict_do_nothing(), holders)
