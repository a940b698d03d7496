"""Saved rooms: who is in them, and what they have agreed."""

import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, func, select

from pipsmith.core.state import Json
from pipsmith.store.batches import Write
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.people import People, read_people, write_people
from pipsmith.store.schema import LARGEST_ID, devices, matches, members, rooms, seats
from pipsmith.store.tickets import cancel_tickets

IN_ROOM = (members.c.room == devices.c.room) & (members.c.member == devices.c.member)
"""Joins a device to its member, unless they have left."""


class NoSuchRoom(NotFound):
    """Worded alike whether a room is missing or is other people's."""

    def __init__(self) -> None:
        super().__init__("There is no such table among yours. Ask its host for a link.")


def new_invite() -> int:
    """Random, not counted up: after a restore, that could be one that a link already carries."""
    return 1 + secrets.randbelow(2**31 - 1)


@dataclass(frozen=True)
class RoomSettings:
    """What holds for every match in a room."""

    host: int
    game: str
    coach: bool = True
    timer: int | None = None
    """Seconds for a move, after which a bot stands in."""
    invite: int = field(default_factory=new_invite)
    """Changed to cancel the links given so far."""
    lobby: Json | None = None
    """The match that is being put together, until there is one."""
    next_seats: Json | None = None
    """The seats, if they have changed since the latest match ended."""
    name: str = ""


class RoomPlan(NamedTuple):
    """A room that is yet to be made."""

    settings: RoomSettings
    host_name: str = ""


class RoomListing(NamedTuple):
    id: int
    game: str
    people: int
    name: str
    """By which the room knows the profile."""
    title: str
    """The room's own name, if its host has given it one."""
    hosting: bool
    match: int | None
    """The latest."""
    status: str | None
    played_at: float
    gathering: bool
    """Whether it is a lobby: before its first match, or since its latest."""

    @property
    def solitary(self) -> bool:
        """Only a room that is meant for others asks for its host's name."""
        return self.people == 1 and not self.name


def insert_room(connection: Connection, plan: RoomPlan) -> int:
    now = time.time()
    host, values = plan.settings.host, asdict(plan.settings) | {"made_at": now, "used_at": now}
    room: int = connection.execute(rooms.insert().returning(rooms.c.id), values).scalar_one()
    people = People().named(host, plan.host_name).playing_on(host, host)
    write_people(connection, room, People(), people)
    return room


class SavedRoom(NamedTuple):
    settings: RoomSettings
    people: People


def amending(room: int, old: SavedRoom, new: SavedRoom) -> Write:
    """A ticket lasts only as long as its member, and as the host who may have made it."""

    def write(connection: Connection) -> None:
        if new.settings != old.settings:
            connection.execute(rooms.update().where(rooms.c.id == room), asdict(new.settings))
        write_people(connection, room, old.people, new.people)
        if new.settings.host != old.settings.host:
            cancel_tickets(connection, room)
        for member in old.people.names.keys() - new.people.names.keys():
            cancel_tickets(connection, room, member)

    return write


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, plan: RoomPlan) -> int:
        with self._database.writing() as connection:
            return insert_room(connection, plan)

    def read(self, room: int) -> SavedRoom:
        return self.read_with_version(room)[0]

    def read_with_version(self, room: int) -> tuple[SavedRoom, int]:
        settings = select(*(rooms.c[name] for name in RoomSettings.__annotations__))
        with self._database.reading() as connection:
            found = settings.add_columns(rooms.c.version).where(rooms.c.id == room)
            row = connection.execute(found).first() if 0 < room <= LARGEST_ID else None
            if row is None:
                raise NoSuchRoom
            return SavedRoom(RoomSettings(*row[:-1]), read_people(connection, room)), row.version

    def matches(self, room: int, limit: int | None = None, *, secrets: bool = True) -> list[int]:
        """The latest first."""
        query = select(matches.c.id).where(matches.c.room == room)
        if not secrets:
            query = query.where(~matches.c.secret)
        query = query.order_by(matches.c.id.desc()).limit(limit)
        return [match for (match,) in self._database.rows(query)]

    def latest_by_holder(self, room: int) -> dict[int, int]:
        """The latest match in which each member has a seat, of those that they may see."""
        query = select(seats.c.holder, func.max(matches.c.id)).join_from(matches, seats)
        query = query.join(rooms).where(~matches.c.secret | (seats.c.holder == rooms.c.host))
        query = query.where(matches.c.room == room).group_by(seats.c.holder)
        return dict(map(tuple, self._database.rows(query)))

    def has_moved_to(self, profile: int, game: str) -> bool:
        """Whether anyone has moved to a device, in a room of this game."""
        query = select(devices.c.room).join(rooms).where(rooms.c.game == game)
        query = query.where(devices.c.profile == profile, devices.c.member != profile)
        return bool(self._database.rows(query.limit(1)))

    def again(self, room: int) -> Json | None:
        """The decision that a room was made to try again, as its first match notes it."""
        first = select(cast(matches.c.note, Text)).where(matches.c.room == room)
        for (note,) in self._database.rows(first.order_by(matches.c.id).limit(1)):
            with suppress(ValueError, AttributeError):  # A damaged match says nothing.
                again: Json | None = json.loads(note or "{}").get("again")
                return again
        return None

    def of(self, profile: int, limit: int | None, *, game: str | None = None) -> list[RoomListing]:
        """The rooms that a profile is in, the latest played first."""
        others, earlier = members.alias(), matches.alias()
        people = select(func.count()).where(others.c.room == rooms.c.id).scalar_subquery()
        latest = select(func.max(earlier.c.id)).where(earlier.c.room == rooms.c.id)
        latest = latest.where(~earlier.c.secret).correlate(rooms)
        played_at = func.coalesce(matches.c.played_at, rooms.c.made_at)
        query = (
            select(rooms.c.id, rooms.c.game, people, members.c.name, rooms.c.name)
            .add_columns(rooms.c.host == devices.c.member)
            .add_columns(matches.c.id, matches.c.status, played_at, cast(rooms.c.lobby, Text))
            .join_from(devices, rooms)
            .join(members, IN_ROOM)
            .outerjoin(matches, matches.c.id == latest.scalar_subquery())
            .where(devices.c.profile == profile)
        )
        if game:
            query = query.where(rooms.c.game == game)
        query = query.order_by(played_at.desc(), rooms.c.id.desc()).limit(limit)
        return [
            RoomListing._make((*head, match, status, played_at, lobby_follows(lobby) == match))
            for *head, match, status, played_at, lobby in self._database.rows(query)
        ]


def lobby_follows(lobby: str | None) -> object:
    """The match that a lobby came after. A damaged one must not spoil a list."""
    with suppress(ValueError, AttributeError):
        return json.loads(lobby or "{}").get("follows")
    return None
