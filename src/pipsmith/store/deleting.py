"""Deletes matches and rooms. A match that is over stays for as long as anyone has it in history.

Each function is part of a write that has raised the room's version.
"""

import time

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    Text,
    cast,
    exists,
    func,
    literal,
    select,
)

from pipsmith.store.dialects import in_parts, insert
from pipsmith.store.history import IN_HISTORY
from pipsmith.store.rooms import lobby_follows, new_invite
from pipsmith.store.schema import (
    Whole,
    characters,
    devices,
    earnings,
    foes,
    matches,
    members,
    metadata,
    profiles,
    removals,
    rooms,
    tickets,
)

_EARNED = {
    "id": "match",
    "career": "profile",
    **{name: name for name in ("game", "edition", "seed", "achievements")},
}
"""The columns of a match, and their names in `earnings`."""


def columns_naming(table: Table) -> list[Column[int]]:
    """Those of every table that refer to this one's rows."""
    keys = (key for each in metadata.sorted_tables for key in each.foreign_keys)
    return [key.parent for key in keys if key.references(table)]


def delete_matches(connection: Connection, *which: ColumnElement[bool]) -> None:
    """What they earned is kept."""
    # Read first, since `which` may depend on rows that are about to go. Locked, since a review is
    # kept without a word to its room, and one that came in between would stop the deletion.
    locked = select(matches.c.id).where(*which).with_for_update(of=matches)
    found = connection.execute(locked).scalars().all()
    earned = select(*(matches.c[name] for name in _EARNED)).where(matches.c.career.is_not(None))
    for some in in_parts(found):
        kept = earned.where(matches.c.id.in_(some))
        connection.execute(earnings.insert().from_select(list(_EARNED.values()), kept))
        for column in columns_naming(matches):
            connection.execute(column.table.delete().where(column.in_(some)))
        connection.execute(matches.delete().where(matches.c.id.in_(some)))


def delete_room(connection: Connection, room: int) -> None:
    """For everyone, with all of its matches."""
    delete_matches(connection, matches.c.room == room)
    # Whoever is left with nothing must not pass for a visitor who never played.
    visitors = profiles.c.id.in_(select(devices.c.profile).where(devices.c.room == room))
    connection.execute(profiles.update().where(visitors).values(used_at=time.time()))
    for column in columns_naming(rooms):
        connection.execute(column.table.delete().where(column == room))
    connection.execute(rooms.delete().where(rooms.c.id == room))


def close_room(connection: Connection, room: int, host: int) -> None:
    """Everyone leaves for good. Its guests keep the matches that they played to an end."""
    for table in (members, tickets, characters, foes):
        connection.execute(table.delete().where(table.c.room == room))
    connection.execute(devices.update().where(devices.c.room == room).values(playing=False))
    bare = {"name": "", "invite": new_invite(), "lobby": None, "next_seats": None}
    connection.execute(rooms.update().where(rooms.c.id == room), bare)
    _note_removals(connection, host, matches.c.room == room)
    delete_unwanted(connection, room)


def remove_from_history(connection: Connection, room: int, match: int, member: int) -> None:
    _note_removals(connection, member, matches.c.id == match)
    delete_unwanted(connection, room)


def _note_removals(connection: Connection, member: int, which: ColumnElement[bool]) -> None:
    rows = select(matches.c.id, literal(member, Whole)).where(which)
    noted = insert(connection, removals).from_select(["match", "member"], rows)
    connection.execute(noted.on_conflict_do_nothing())


def delete_unwanted(connection: Connection, room: int) -> None:
    """The matches that are in nobody's history, and the room if that leaves it with no use."""
    here = matches.c.room == room
    wanted = exists().where(devices.c.room == room, IN_HISTORY).correlate(matches)
    occupied = connection.execute(select(exists().where(members.c.room == room))).scalar()
    latest = connection.execute(select(func.max(matches.c.id)).where(here)).scalar()
    lobby = connection.execute(select(cast(rooms.c.lobby, Text)).where(rooms.c.id == room)).scalar()
    gathering = occupied and lobby_follows(lobby) == latest
    if not gathering and not connection.execute(select(exists().where(here, wanted))).scalar():
        delete_room(connection, room)
    elif not occupied:
        delete_matches(connection, here, ~wanted)
    elif latest is not None:
        # A table that is in use goes on from its latest match.
        delete_matches(connection, here, ~wanted, matches.c.id != latest)
