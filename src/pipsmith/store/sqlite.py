"""SQLite: a file in the data folder, for one server process and any terminals."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, StaticPool, create_engine, event

from pipsmith.store import journals, use_lock
from pipsmith.store.backend import Backend, Purpose
from pipsmith.store.dialects import json_text
from pipsmith.store.folders import make_folder

_OPENINGS: dict[Purpose, tuple[str, ...]] = {
    "statement": (),
    "reading": ("BEGIN",),
    "writing": ("BEGIN IMMEDIATE",),
    # SQLite alters a table by making it anew, so keys can be checked only at the end.
    "migrating": ("PRAGMA foreign_keys = OFF", "BEGIN IMMEDIATE"),
}


class _Sqlite(Backend):
    def __init__(self, place: object, lock_wait: float) -> None:
        self.place, self._lock_wait = place, lock_wait
        self._lock = Lock()

    def _openings(self, purpose: Purpose) -> tuple[str, ...]:
        return _OPENINGS[purpose]

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Threads queue here. Left to SQLite they would poll, and a reader could starve."""
        if not self._lock.acquire(timeout=self._lock_wait * 2):
            raise self.refusal("database is locked")
        try:
            yield
        finally:
            self._lock.release()

    def for_scratch(self) -> Backend:
        return _InMemory(self._lock_wait)


class _InMemory(_Sqlite):
    def __init__(self, lock_wait: float) -> None:
        super().__init__("memory", lock_wait)
        settings = {"isolation_level": None, "check_same_thread": False}
        self._engine = create_engine("sqlite://", connect_args=settings, poolclass=StaticPool)


class SqliteFile(_Sqlite):
    def __init__(self, path: Path, lock_wait: float) -> None:
        super().__init__(path, lock_wait)
        self._path = path
        make_folder(path.parent)
        self._use_lock = use_lock.share(path, lock_wait)
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver must not begin transactions itself: it would begin writes as deferred.
            connect_args={"timeout": lock_wait, "isolation_level": None},
            json_serializer=json_text,
        )
        event.listen(self._engine, "connect", _prepare)

    @contextmanager
    def transaction(self, purpose: Purpose) -> Iterator[Connection]:
        with super().transaction(purpose) as connection:
            yield connection
            if purpose == "migrating" and _has_orphans(connection):
                raise self.refusal("a row needs another that is missing")
        if purpose == "migrating":
            self._engine.dispose()  # That connection checks no keys.

    def prepare(self) -> None:
        self._engine.dispose()  # Even our own connection would keep the file in WAL mode.
        try:
            journals.set_mode(self._path, journals.safe_mode(), self._lock_wait)
        except sqlite3.Error as error:
            # Any mode will do for a file that can only be read.
            if not journals.failed_as(error, sqlite3.SQLITE_READONLY):
                raise self.refusal(error) from None

    def close(self) -> None:
        super().close()
        if self._use_lock:
            self._use_lock.close()


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    journals.make_durable(connection)
    connection.execute("PRAGMA foreign_keys = ON")
    # Or an erased name would stay in the file's free space. Only some builds do this unasked.
    connection.execute("PRAGMA secure_delete = ON")


def _has_orphans(connection: Connection) -> bool:
    return connection.exec_driver_sql("PRAGMA foreign_key_check").first() is not None
