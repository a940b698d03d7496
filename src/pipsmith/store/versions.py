"""Each write to a room raises its version, so that no process can act on an old copy of it."""

import time
from collections.abc import Callable, Collection
from typing import TypeVar

from sqlalchemy import Connection, bindparam, literal_column, select

from pipsmith.store.database import Database
from pipsmith.store.dialects import Notice, in_parts
from pipsmith.store.errors import StaleRoom
from pipsmith.store.schema import rooms

ROOM_NOTICE = "room"
"""The first word of a notice. The room's id and its new version follow."""

_T = TypeVar("_T")

# Built once, as they run on every move.
_NEXT = rooms.c.version + 1
_MOVE = (
    rooms.update()
    .where(rooms.c.id == bindparam("room"))
    .values(version=_NEXT, used_at=bindparam("now"))
    .returning(
        rooms.c.version, Notice(literal_column(f"'{ROOM_NOTICE}'"), rooms.c.id, rooms.c.version)
    )
)
_AMEND = _MOVE.values(amended=_NEXT)
_VERSIONS = select(rooms.c.id, rooms.c.version).where(rooms.c.id.in_(bindparam("wanted")))
_VERSION = select(rooms.c.version).where(rooms.c.id == bindparam("room"))


def advance(connection: Connection, room: int, *, moves_only: bool = False) -> int | None:
    """A room's next version, unless it has been deleted. It stays locked until the commit.

    Whoever writes to several rooms must take them in order, or two could wait for each other.
    """
    values = {"room": room, "now": time.time()}
    return connection.execute(_MOVE if moves_only else _AMEND, values).scalar()


def version_of(database: Database, room: int) -> int | None:
    return next((row.version for row in database.rows(_VERSION, {"room": room})), None)


def versions_of(database: Database, wanted: Collection[int]) -> dict[int, int]:
    """Those that have been deleted are left out."""
    parts = in_parts(list(wanted))
    return {row.id: row.version for p in parts for row in database.rows(_VERSIONS, {"wanted": p})}


class RoomVersion:
    def __init__(self, database: Database, room: int, seen: int | None = None) -> None:
        """With nothing `seen`, as at a terminal's table, any version is written to."""
        self._database, self.room, self.seen = database, room, seen
        self.saves = 0
        """How many writes it has committed."""

    def save(self, write: Callable[[Connection], _T], *, moves_only: bool = False) -> _T:
        """`moves_only` says that it only adds entries, which other processes catch up with fast."""

        def versioned(connection: Connection) -> _T:
            version = advance(connection, self.room, moves_only=moves_only)
            if version is None or self.seen not in (None, version - 1):
                raise StaleRoom
            return write(connection)

        outcome = self._database.commit(self.room, versioned)
        self.saves += 1
        if self.seen is not None:
            self.seen += 1
        return outcome
