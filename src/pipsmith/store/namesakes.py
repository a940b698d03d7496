"""Whose names a room has on its seats, if it was made to try a decision again.

Erasure needs to know, even once the first game has been deleted.
"""

from sqlalchemy import Connection, Text, cast, literal, select, union

from pipsmith.store.schema import Whole, devices, handovers, namesakes, seats


def note_namesakes(connection: Connection, retry: int, room: int, match: int) -> None:
    """`room` and `match` are those that it tries again."""
    new = literal(retry, Whole)
    held = (
        select(new, devices.c.profile, cast(name, Text))
        .join_from(name.table, devices, devices.c.member == name.table.c.holder)
        .where(devices.c.room == room, name.table.c.match == match, name != "")
        for name in (seats.c.name, seats.c.holder_name, handovers.c.name)
    )
    earlier = select(new, namesakes.c.profile, namesakes.c.name).where(namesakes.c.room == room)
    connection.execute(namesakes.insert().from_select(list(namesakes.c), union(earlier, *held)))
