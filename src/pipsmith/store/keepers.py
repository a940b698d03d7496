"""Who has a room's matches, and what a list says of a room. Nothing here needs a replay."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from pipsmith.store.database import Database
from pipsmith.store.history import IN_HISTORY
from pipsmith.store.rooms import IN_ROOM
from pipsmith.store.schema import devices, matches, members, rooms


class Kept(NamedTuple):
    """A match in one device's history."""

    match: int
    status: str
    member: int
    device: int


def kept_in(database: Database, room: int, match: int | None = None) -> list[Kept]:
    """The latest match first."""
    query = select(matches.c.id, matches.c.status, devices.c.member, devices.c.profile)
    query = query.join_from(matches, devices, devices.c.room == matches.c.room)
    query = query.where(matches.c.room == room, IN_HISTORY).order_by(matches.c.id.desc())
    if match is not None:
        query = query.where(matches.c.id == match)
    return list(map(Kept._make, database.rows(query)))


class Place(NamedTuple):
    """A room, to someone who is in it."""

    name: str = ""
    hosting: bool = False


def places(database: Database, profile: int, among: Collection[int]) -> dict[int, Place]:
    """Those of these rooms that a profile is still in."""
    query = select(rooms.c.id, rooms.c.name, rooms.c.host == devices.c.member)
    query = query.join_from(devices, rooms).join(members, IN_ROOM)
    query = query.where(devices.c.profile == profile, rooms.c.id.in_(among))
    return {room: Place(name, hosting) for room, name, hosting in database.rows(query)}
