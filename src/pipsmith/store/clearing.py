"""Clears out what nobody has used for a long time. The owner's rooms are never touched."""

from sqlalchemy import ColumnElement, exists, select

from pipsmith.store.database import Database
from pipsmith.store.deleting import columns_naming, delete_room
from pipsmith.store.schema import OWNER, devices, profiles, rooms, tokens
from pipsmith.store.versions import advance

_AT_ONCE = 500


def _idle(before: float) -> ColumnElement[bool]:
    owners = exists().where(devices.c.room == rooms.c.id, devices.c.profile == OWNER)
    return (rooms.c.used_at < before) & ~owners


def idle_rooms(database: Database, before: float) -> list[int]:
    """Some of those in which nothing has been saved since that time."""
    return [
        room for (room,) in database.rows(select(rooms.c.id).where(_idle(before)).limit(_AT_ONCE))
    ]


def clear_room(database: Database, room: int, before: float) -> bool:
    """False if it has been used meanwhile, or another process has cleared it."""
    still_idle = select(rooms.c.id).where(rooms.c.id == room, _idle(before)).with_for_update()
    with database.writing() as connection:
        if connection.execute(still_idle).first() is None:
            return False
        advance(connection, room)
        delete_room(connection, room)
    return True


def clear_visitors(database: Database, before: float) -> int:
    """Some of those who have had nothing saved since that time. It gives their number."""
    used = (column for column in columns_naming(profiles) if column.table is not tokens)
    unused = select(profiles.c.id).where(
        profiles.c.used_at < before,
        profiles.c.id != OWNER,
        *(~exists().where(column == profiles.c.id) for column in used),
    )
    with database.writing() as connection:
        # One whose first table is being saved is locked.
        found = connection.execute(unused.limit(_AT_ONCE).with_for_update(skip_locked=True))
        gone = found.scalars().all()
        connection.execute(tokens.delete().where(tokens.c.profile.in_(gone)))
        connection.execute(profiles.delete().where(profiles.c.id.in_(gone)))
    return len(gone)
