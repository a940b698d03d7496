"""Opens the SQLite file, keeps it at the current schema, and hands out transactions."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, Select, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from pipsmith.store import journals, use_lock
from pipsmith.store.backup import back_up
from pipsmith.store.batches import Batches, Write
from pipsmith.store.checks import fault_shown_by, revision_fault
from pipsmith.store.errors import StoreError
from pipsmith.store.folders import database_path, make_folder
from pipsmith.store.schema import REVISION

LOCK_WAIT = 5.0

_MIGRATIONS = "pipsmith.store:migrations"


class Database:
    def __init__(
        self,
        path: Path | None = None,
        *,
        lock_wait: float = LOCK_WAIT,
        before_upgrade: Callable[[], None] = lambda: None,
    ) -> None:
        """`before_upgrade` may raise, to leave an older release's database as it is."""
        self.path = path or database_path()
        make_folder(self.path.parent)
        self._use_lock = use_lock.share(self.path, lock_wait)
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # The driver must not begin transactions itself: it would begin writes as deferred.
            connect_args={"timeout": lock_wait, "isolation_level": None},
        )
        event.listen(self._engine, "connect", _prepare)
        # Threads queue here. Left to SQLite they would poll, and a reader could starve.
        self._lock = Lock()
        self._lock_wait = lock_wait
        self._batches = Batches(self.writing)
        try:
            revision = self._revision()
            if revision not in (None, REVISION):
                before_upgrade()
            self._set_journal_mode()
            if revision != REVISION:
                self._migrate()
        except BaseException as error:
            self.close()
            if isinstance(error, UnicodeDecodeError):
                raise StoreError(self.path, fault_shown_by(error)) from None
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """Once this block is left without an error, its changes survive a power cut."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: Select[Any]) -> Sequence[Row[Any]]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def value(self, query: Select[Any]) -> Any:
        """The first column of the first row, or None."""
        with self.reading() as connection:
            return connection.execute(query).scalar()

    def execute(self, change: Executable, values: Any = None) -> None:
        with self.writing() as connection:
            connection.execute(change, values)

    def commit(self, write: Write) -> None:
        """As `writing`, but in one transaction with whatever else is waiting."""
        self._batches.commit(write)

    def back_up(self, target: Path) -> None:
        """Copy the database as it stands at one moment, even while it is in use."""
        back_up(self.path, target, self._lock_wait)

    def close(self) -> None:
        self._batches.close()
        self._engine.dispose()
        if self._use_lock:
            self._use_lock.close()

    @contextmanager
    def _transaction(self, *begin: str) -> Iterator[Connection]:
        if not self._lock.acquire(timeout=self._lock_wait * 2):
            raise self._refusal("database is locked")
        try:
            with self._engine.begin() as connection:
                for statement in begin:
                    connection.exec_driver_sql(statement)
                yield connection
        except DBAPIError as error:
            raise self._refusal(error.orig) from error
        finally:
            self._lock.release()

    def _refusal(self, reason: object) -> StoreError:
        return StoreError(self.path, f"{reason}. Nothing was changed")

    def _revision(self) -> str | None:
        with self.reading() as connection:
            known = inspect(connection).has_table("alembic_version")
            query = "SELECT version_num FROM alembic_version"
            revision: str | None = connection.exec_driver_sql(query).scalar() if known else None
        if revision and (fault := revision_fault(revision)):
            raise StoreError(self.path, fault)
        return revision

    def _set_journal_mode(self) -> None:
        self._engine.dispose()  # Even our own connection would keep the file in WAL mode.
        try:
            journals.set_mode(self.path, journals.safe_mode(), self._lock_wait)
        except sqlite3.Error as error:
            # Any mode will do for a file that can only be read.
            if not journals.failed_as(error, sqlite3.SQLITE_READONLY):
                raise self._refusal(error) from None

    def _migrate(self) -> None:
        """All or nothing. Alembic reads the revision again, in case another process went first."""
        from alembic import command, config, util  # Slow to import, and seldom needed.

        # SQLite alters a table by making it anew, so keys can be checked only at the end.
        with self._transaction("PRAGMA foreign_keys = OFF", "BEGIN IMMEDIATE") as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", _MIGRATIONS)
            try:
                command.upgrade(settings, REVISION)
            except util.CommandError as error:
                raise self._refusal(error) from None
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise self._refusal("a row needs another that is missing")
        self._engine.dispose()  # That connection checks no keys.


def _prepare(connection: sqlite3.Connection, _: object) -> None:
    journals.make_durable(connection)
    connection.execute("PRAGMA foreign_keys = ON")
