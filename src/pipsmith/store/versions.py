"""Each write to a room raises its version, so that no process can act on an old copy of it."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, bindparam, func, literal_column, select

from pipsmith.store.batches import Write
from pipsmith.store.database import LOCK_WAIT, Database
from pipsmith.store.dialects import Notice, in_parts
from pipsmith.store.errors import StaleRoom
from pipsmith.store.schema import rooms

ROOM_NOTICE = "room"
"""The first word of a notice. The room's id and its new version follow."""

_UNKNOWN = -1
_LOCKED_SECONDS = 0.02
"""Between tries at a room that another process is writing to."""

_T = TypeVar("_T")

# Built once, as they run on every move.
_NEXT = rooms.c.version + 1
_NOTICE = Notice(literal_column(f"'{ROOM_NOTICE}'"), rooms.c.id, rooms.c.version)
_MOVE = (
    rooms.update()
    .values(version=_NEXT, used_at=bindparam("now"))
    .returning(rooms.c.version, _NOTICE)
)
_AMEND = _MOVE.values(amended=_NEXT)
_THE_ROOM = rooms.c.id == bindparam("room")
_AT_ONCE = rooms.c.id == (
    select(rooms.c.id)
    .where(_THE_ROOM, rooms.c.version == func.coalesce(bindparam("seen"), rooms.c.version))
    .with_for_update(key_share=True, skip_locked=True)
    .correlate(None)
    .scalar_subquery()
)
_ADVANCE = _AMEND.where(_THE_ROOM)
_MOVE_AT_ONCE, _AMEND_AT_ONCE = _MOVE.where(_AT_ONCE), _AMEND.where(_AT_ONCE)
_VERSIONS = select(rooms.c.id, rooms.c.version).where(rooms.c.id.in_(bindparam("wanted")))
_VERSION = select(rooms.c.version).where(_THE_ROOM)


def advance(connection: Connection, room: int) -> int | None:
    """A room's next version, unless it has been deleted. It stays locked until the commit.

    Whoever writes to several rooms must take them in order, or two could wait for each other.
    """
    return connection.execute(_ADVANCE, {"room": room, "now": time.time()}).scalar()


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
        self._also: Write | None = None

    def forget(self) -> None:
        """The copy then counts as behind, and is read again whole."""
        self.seen = _UNKNOWN

    @contextmanager
    def also(self, write: Write) -> Iterator[None]:
        """Commit this with the block's first save or, if it makes none, at its end."""
        self._also = write
        try:
            yield
            if self._also is not None:
                self.save(lambda _: None)
        finally:
            self._also = None

    def save(self, write: Callable[[Connection], _T], *, moves_only: bool = False) -> _T:
        """`moves_only` says that it only adds entries, which other processes catch up with fast.

        It shares a transaction with other rooms' writes, which must neither wait while this room
        is locked nor be rolled back if this copy is behind.
        """
        raise_version = _MOVE_AT_ONCE if moves_only else _AMEND_AT_ONCE

        def at_once(connection: Connection) -> tuple[_T] | None:
            values = {"room": self.room, "seen": self.seen, "now": time.time()}
            if connection.execute(raise_version, values).first() is None:
                return None
            if self._also:
                self._also(connection)
            return (write(connection),)

        deadline = time.monotonic() + LOCK_WAIT
        while (written := self._database.commit(self.room, at_once)) is None:
            version = version_of(self._database, self.room)
            if version is None or self.seen not in (None, version):
                raise StaleRoom
            if time.monotonic() > deadline:
                raise self._database.backend.refusal("another process has this table locked")
            time.sleep(_LOCKED_SECONDS)
        self.saves, self._also = self.saves + 1, None
        if self.seen is not None:
            self.seen += 1
        return written[0]
