"""Saved rooms: who is in them, and what they have agreed."""

import time
from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import Connection, func, select
from sqlalchemy.dialects.sqlite import insert

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.errors import NotFound
from pipsmith.store.schema import LARGEST_ID, characters, matches, members, rooms, seats

_LOOKED_AT = 200


class NoSuchRoom(NotFound):
    """Worded alike whether a room is missing or is other people's."""

    def __init__(self) -> None:
        super().__init__("There is no such table among yours. Ask its host for a link.")


@dataclass(frozen=True)
class Charter:
    """What holds for every match in a room."""

    host: int
    game: str
    coach: bool = True
    timer: int | None = None
    """Seconds for a move, after which a bot stands in."""
    invite: int = 0
    """Raised to cancel the links given so far."""
    lobby: Json | None = None
    """The match that is being put together, until there is one."""


class RoomListing(NamedTuple):
    id: int
    game: str
    host: int
    people: int
    name: str
    """By which the room knows the profile."""
    match: int | None
    """The latest."""
    status: str | None
    played_at: float

    @property
    def solitary(self) -> bool:
        """Only a room that is meant for others asks for its host's name."""
        return self.people == 1 and not self.name


def insert_room(connection: Connection, charter: Charter, host_name: str = "") -> int:
    room = connection.execute(rooms.insert(), asdict(charter) | {"made_at": time.time()}).lastrowid
    connection.execute(members.insert().values(room=room, profile=charter.host, name=host_name))
    return room


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, charter: Charter, host_name: str) -> int:
        with self._database.writing() as connection:
            return insert_room(connection, charter, host_name)

    def read(self, room: int) -> tuple[Charter, dict[int, str]]:
        """A room's charter, and its members' names by profile."""
        charter = select(*(rooms.c[name] for name in Charter.__annotations__))
        names = select(members.c.profile, members.c.name).where(members.c.room == room)
        with self._database.reading() as connection:
            found = charter.where(rooms.c.id == room)
            row = connection.execute(found).first() if 0 < room <= LARGEST_ID else None
            if row is None:
                raise NoSuchRoom
            return Charter(*row), dict(connection.execute(names).all())

    def amend(self, room: int, charter: Charter, *, without: int | None = None) -> None:
        """Save a charter, and with it a member's leaving."""
        with self._database.writing() as connection:
            connection.execute(rooms.update().where(rooms.c.id == room), asdict(charter))
            if without is not None:
                leaving = (members.c.room == room) & (members.c.profile == without)
                connection.execute(members.delete().where(leaving))

    def admit(self, room: int, profile: int, name: str) -> None:
        row = insert(members).values(room=room, profile=profile, name=name)
        with self._database.writing() as connection:
            connection.execute(row.on_conflict_do_update(set_={"name": name}))

    def succeed(self, room: int, old: int, new: int) -> None:
        """Give one profile another's place in a room: its name, its characters and its seats."""
        played = select(matches.c.id).where(matches.c.room == room)
        with self._database.writing() as connection:
            for table in (members, characters):
                theirs = (table.c.room == room) & (table.c.profile == old)
                connection.execute(table.update().where(theirs).values(profile=new))
            held = seats.c.match.in_(played) & (seats.c.holder == old)
            connection.execute(seats.update().where(held).values(holder=new))

    def matches(self, room: int, limit: int | None = None, *, secrets: bool = True) -> list[int]:
        """The latest first."""
        query = select(matches.c.id).where(matches.c.room == room)
        if not secrets:
            query = query.where(~matches.c.secret)
        query = query.order_by(matches.c.id.desc()).limit(limit)
        with self._database.reading() as connection:
            return list(connection.execute(query).scalars())

    def latest_by_holder(self, room: int) -> dict[int | None, int]:
        """The latest match in which each guest, or under None the host, has a seat."""
        query = select(seats.c.holder, func.max(matches.c.id)).join_from(matches, seats)
        query = query.where(matches.c.room == room).group_by(seats.c.holder)
        with self._database.reading() as connection:
            return dict(connection.execute(query).all())

    def solitary(self, profile: int, game: str) -> int | None:
        """Where someone rolls alone: the first such room, as a record or a retry makes another."""
        own = (room.id for room in self.of(profile, _LOOKED_AT, game=game) if room.solitary)
        return min(own, default=None)

    def of(self, profile: int, limit: int, *, game: str | None = None) -> list[RoomListing]:
        """The rooms that a profile is in, the latest played first."""
        others, earlier = members.alias(), matches.alias()
        people = select(func.count()).where(others.c.room == rooms.c.id).scalar_subquery()
        latest = select(func.max(earlier.c.id)).where(earlier.c.room == rooms.c.id)
        latest = latest.where(~earlier.c.secret).correlate(rooms)
        played_at = func.coalesce(matches.c.played_at, rooms.c.made_at)
        query = (
            select(rooms.c.id, rooms.c.game, rooms.c.host, people, members.c.name)
            .add_columns(matches.c.id, matches.c.status, played_at)
            .join_from(members, rooms)
            .outerjoin(matches, matches.c.id == latest.scalar_subquery())
            .where(members.c.profile == profile)
        )
        if game:
            query = query.where(rooms.c.game == game)
        query = query.order_by(played_at.desc(), rooms.c.id.desc()).limit(limit)
        with self._database.reading() as connection:
            return list(map(RoomListing._make, connection.execute(query)))
