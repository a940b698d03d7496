"""Opens the SQLite file, keeps it at the current schema, and hands out transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from pipsmith.core.text import harmless
from pipsmith.store.batches import Batches, Write
from pipsmith.store.errors import StoreError
from pipsmith.store.folders import data_folder
from pipsmith.store.schema import REVISION

LOCK_WAIT = 5.0

# Up to this version, SQLite's WAL has a rare fault when two connections write at once.
_LAST_WAL_FAULT = (3, 51, 2)


class Database:
    def __init__(self, path: Path | None = None, *, lock_wait: float = LOCK_WAIT) -> None:
        self.path = path or data_folder() / "pipsmith.db"
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._trouble(f"{error.strerror}. Set PIPSMITH_HOME to another folder") from None
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # The driver must not begin transactions itself: it would begin writes as deferred.
            connect_args={"timeout": lock_wait, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _prepare)
        # Threads queue here. Left to SQLite they would poll, and a reader could starve.
        self._turn = Lock()
        self._lock_wait = lock_wait
        self._batches = Batches(self.writing)
        try:
            self._migrate()
        except StoreError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """Once this block is left without an error, its changes survive a power cut."""
        return self._transaction("BEGIN IMMEDIATE")

    def commit(self, write: Write) -> None:
        """As `writing`, but in one transaction with whatever else is waiting."""
        self._batches.commit(write)

    def back_up(self, target: Path) -> None:
        """Copy the database as it stands at one moment, even while it is in use."""
        try:
            with (
                closing(sqlite3.connect(self.path, self._lock_wait)) as source,
                closing(sqlite3.connect(target)) as copy,
            ):
                # Reading first takes the lock or fails. The copy itself would wait for ever.
                source.executescript("BEGIN; SELECT 1 FROM profiles LIMIT 1")
                source.backup(copy)
        except sqlite3.Error as error:
            raise self._trouble(f"copying them failed: {error}") from None

    def close(self) -> None:
        self._batches.close()
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        if not self._turn.acquire(timeout=self._lock_wait * 2):
            raise self._trouble("database is locked. Nothing was changed")
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            raise self._trouble(f"{error.orig}. Nothing was changed") from error
        finally:
            self._turn.release()

    def _trouble(self, reason: str) -> StoreError:
        return StoreError(harmless(str(self.path)), harmless(reason))

    def _migrate(self) -> None:
        with self.reading() as connection:
            known = inspect(connection).has_table("alembic_version")
            query = "SELECT version_num FROM alembic_version"
            revision = connection.exec_driver_sql(query).scalar() if known else None
        if revision == REVISION:
            return
        if revision and revision > REVISION:
            raise self._trouble("a newer pipsmith wrote them. Upgrade pipsmith")

        from alembic import command, config  # Slow to import, and seldom needed.

        with self.writing() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", "pipsmith.store:migrations")
            command.upgrade(settings, REVISION)


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    if sqlite3.sqlite_version_info > _LAST_WAL_FAULT:
        connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA foreign_keys = ON")
