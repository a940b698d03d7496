"""Long work that one process has taken on, so that no other does it too."""

import secrets
import time

from sqlalchemy import Connection, func, select

from pipsmith.store.counts import lock
from pipsmith.store.dialects import insert
from pipsmith.store.scratch import SILENT_SECONDS, Scratch, claims


class ShareTaken(Exception):
    """A visitor has as many claims as they may."""


class Claim:
    """It lapses unless it is taken again and again, so a dead process keeps none."""

    def __init__(self, scratch: Scratch, name: str) -> None:
        self._backend, self._name, self._holder = scratch.backend, name, secrets.token_hex(8)
        self._visitor: int | None = None
        self._named = claims.c.name == name

    def take(self, done: int = 0) -> bool:
        """False if another has it. `done` is how far the work has got, for others to show."""
        with self._backend.transaction("statement") as connection:
            return self._take(connection, done)

    def take_for(self, visitor: int, most: int) -> bool:
        """As one of a visitor's few. To find that another has it uses none of them."""
        self._visitor = visitor
        held = select(func.count()).where(claims.c.visitor == visitor, claims.c.until > time.time())
        with self._backend.transaction("writing") as connection:
            lock(connection, f"claims {visitor}")
            taken = self._take(connection, 0)
            if taken and connection.execute(held).scalar_one() > most:
                raise ShareTaken
            return taken

    def done(self) -> int:
        """How far whoever has it has got."""
        with self._backend.transaction("statement") as connection:
            return connection.execute(select(claims.c.done).where(self._named)).scalar() or 0

    def release(self) -> None:
        with self._backend.transaction("statement") as connection:
            connection.execute(claims.delete().where(self._named, claims.c.holder == self._holder))

    def _take(self, connection: Connection, done: int) -> bool:
        now = time.time()
        until = now + SILENT_SECONDS
        row = {"holder": self._holder, "visitor": self._visitor, "done": done, "until": until}
        free = (claims.c.holder == self._holder) | (claims.c.until <= now)
        made = insert(connection, claims).values(name=self._name, **row)
        change = made.on_conflict_do_update(index_elements=["name"], set_=row, where=free)
        return connection.execute(change.returning(claims.c.name)).first() is not None
