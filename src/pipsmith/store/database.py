"""Opens the saved games, keeps them at the current schema, and hands out transactions."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Executable, Row, Select, inspect

from pipsmith.core.errors import BadOption
from pipsmith.core.extras import needing
from pipsmith.store.backend import Backend
from pipsmith.store.backup import back_up
from pipsmith.store.batches import Batches
from pipsmith.store.checks import fault_shown_by, revision_fault
from pipsmith.store.errors import StoreError
from pipsmith.store.folders import database_path
from pipsmith.store.schema import REVISION
from pipsmith.store.sqlite import SqliteFile

LOCK_WAIT = 5.0

_MIGRATIONS = "pipsmith.store:migrations"

Query = Select[*tuple[Any, ...]]

_T = TypeVar("_T")


def database_url() -> str | None:
    """Of PostgreSQL, if that is to be used in place of the data folder's file."""
    url = os.environ.get("PIPSMITH_DATABASE_URL", "").strip()
    if url and not url.startswith(("postgresql://", "postgres://")):
        raise BadOption(
            "PIPSMITH_DATABASE_URL must begin with postgresql://. Unset it to use the data folder."
        )
    return url or None


class Database:
    def __init__(
        self,
        path: Path | None = None,
        *,
        lock_wait: float = LOCK_WAIT,
        before_upgrade: Callable[[], None] = lambda: None,
    ) -> None:
        """A `path` is a SQLite file, whatever the environment says.

        `before_upgrade` may raise, to leave an older release's database as it is.
        """
        url, file = None if path else database_url(), path or database_path()
        self.path = None if url else file
        """The SQLite file, if it is one."""
        self.folder = file.parent
        self.backend = _server(url, lock_wait) if url else SqliteFile(file, lock_wait)
        self._lock_wait = lock_wait
        self._batches = Batches(self.writing)
        self.on_entries: Callable[[Sequence[Any]], None] = lambda _: None
        """Told of a match's new entries once they are saved, on the thread that saved them."""
        try:
            revision = self._revision()
            if revision not in (None, REVISION):
                before_upgrade()
            self.backend.prepare()
            if revision != REVISION:
                self._migrate()
        except BaseException as error:
            self.close()
            if isinstance(error, UnicodeDecodeError):
                raise StoreError(self.backend.place, fault_shown_by(error)) from None
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """Every query in the block sees the same moment."""
        return self.backend.transaction("reading")

    def writing(self) -> AbstractContextManager[Connection]:
        """Once this block is left without an error, its changes survive a power cut.

        PostgreSQL runs several at once, so one that reads before it writes must lock a row first.
        """
        return self.backend.transaction("writing")

    def rows(self, query: Query, values: Any = None) -> Sequence[Row[*tuple[Any, ...]]]:
        with self.backend.transaction("statement") as connection:
            return connection.execute(query, values).all()

    def value(self, query: Query) -> Any:
        """The first column of the first row, or None."""
        with self.backend.transaction("statement") as connection:
            return connection.execute(query).scalar()

    def execute(self, change: Executable, values: Any = None) -> None:
        with self.writing() as connection:
            connection.execute(change, values)

    def commit(self, room: int, write: Callable[[Connection], _T]) -> _T:
        """As `writing`, but in one transaction with whatever other rooms have waiting."""
        return self._batches.commit(room, write)

    @property
    def waiting(self) -> int:
        """Writes that wait for the next commit."""
        return self._batches.waiting

    def back_up(self, target: Path) -> None:
        """Copy a SQLite file as it stands at one moment, even while it is in use."""
        if self.path is None:
            raise BadOption("These saved games are in PostgreSQL. Back them up with pg_dump.")
        back_up(self.path, target, self._lock_wait)

    def close(self) -> None:
        self._batches.close()
        self.backend.close()

    def _revision(self) -> str | None:
        with self.reading() as connection:
            known = inspect(connection).has_table("alembic_version")
            query = "SELECT version_num FROM alembic_version"
            revision: str | None = connection.exec_driver_sql(query).scalar() if known else None
        if revision and (fault := revision_fault(revision)):
            raise StoreError(self.backend.place, fault)
        return revision

    def _migrate(self) -> None:
        """All or nothing. Alembic reads the revision again, in case another process went first."""
        from alembic import command, config, util  # Slow to import, and seldom needed.

        with self.backend.transaction("migrating") as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", _MIGRATIONS)
            try:
                command.upgrade(settings, REVISION)
            except util.CommandError as error:
                raise self.backend.refusal(error) from None


def _server(url: str, lock_wait: float) -> Backend:
    with needing("postgresql", "PIPSMITH_DATABASE_URL needs PostgreSQL's driver."):
        from pipsmith.store.postgresql import PostgreSQL
    return PostgreSQL(url, lock_wait)
