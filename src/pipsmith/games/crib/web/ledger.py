"""The log, drawn. A roll is drawn once for each change and time zone, however many look at it."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from pipsmith.games.crib.web.hand import dice_in, spares_of
from pipsmith.games.crib.web.log.entries import Entry, entry_of
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.templating import macros


class Row(NamedTuple):
    entry: Entry
    day: str
    html: Markup
    line: str
    """What a screen reader says of it."""


_DRAWINGS_KEPT = 16
_rows: WeakKeyDictionary[Table, dict[object, tuple[object, Row]]] = WeakKeyDictionary()


def log_of(
    room: Room, viewer: int, tables: Iterable[Table], zone: tzinfo | None = None
) -> list[Row]:
    secrets, rows = viewer == room.host, []
    for table in tables:
        drawn, version = _rows.setdefault(table, {}), (table.number, room.members)
        known = drawn.get((secrets, zone))
        if known is None or known[0] != version:
            if len(drawn) >= _DRAWINGS_KEPT:
                drawn.clear()
            known = drawn[secrets, zone] = version, _row(room, table, secrets, zone)
        rows.append(known[1])
    return rows


def _row(room: Room, table: Table, secrets: bool, zone: tzinfo | None) -> Row:
    entry = entry_of(room, table, secrets=secrets)
    at = entry.at.astimezone(zone) if entry.at else None
    html = macros("crib/log.html").roll(
        entry,
        f"{at:%H:%M}" if at else "",
        dice_in(entry.state),
        spares_of(entry.state),
        entry_of(room, table, secrets=False).line,
        f"/rooms/{room.id}/matches/{table.id}",
    )
    return Row(entry, f"{at:%A} {at.day} {at:%B %Y}" if at else "Undated", html, entry.line)
