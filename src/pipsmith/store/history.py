"""Which matches a device has in its history. Each condition is on a row of both tables."""

from sqlalchemy import ColumnElement, Table, exists

from pipsmith.store.rooms import IN_ROOM
from pipsmith.store.schema import devices, matches, players, removals


def _listed_in(table: Table) -> ColumnElement[bool]:
    same = (table.c.match == matches.c.id) & (table.c.member == devices.c.member)
    return exists().where(same).correlate_except(table)


REMOVED = _listed_in(removals)
_PRESENT = exists().where(IN_ROOM).correlate(devices)
IN_HISTORY = (_PRESENT | (_listed_in(players) & (matches.c.status != "live"))) & ~REMOVED
"""Of a room that they have left, people keep the matches that they played in, once over."""
