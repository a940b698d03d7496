"""What a `Database` needs of SQLite or PostgreSQL."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Literal

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from pipsmith.store.errors import StoreError

Purpose = Literal["statement", "reading", "writing", "migrating"]
"""A statement is a transaction of its own. Reading sees one moment. Migrating runs alone."""

Heard = Callable[[str | None], None]
"""Told each notice from another process, or None when some may have been missed."""


class Backend(ABC):
    place: object
    """Where it is, for messages. It holds no password."""
    _engine: Engine

    @abstractmethod
    def _openings(self, purpose: Purpose) -> tuple[str, ...]:
        """The statements that begin a transaction."""

    @contextmanager
    def transaction(self, purpose: Purpose) -> Iterator[Connection]:
        committing = False
        try:
            with self._turn(), self._engine.begin() as connection:
                for statement in self._openings(purpose):
                    connection.exec_driver_sql(statement)
                yield connection
                committing = purpose in ("writing", "migrating")
        except DBAPIError as error:
            if committing and error.connection_invalidated:
                doubt = "the connection broke while saving. Look whether the change was made"
                raise StoreError(self.place, doubt) from error
            raise self._explained(error) from error
        except PoolTimeout:
            raise self.refusal("every connection is busy") from None

    def _turn(self) -> AbstractContextManager[object]:
        return nullcontext()

    def _explained(self, error: DBAPIError) -> StoreError:
        return self.refusal(error.orig)

    def refusal(self, reason: object) -> StoreError:
        return StoreError(self.place, f"{reason}. Nothing was changed")

    def prepare(self) -> None:  # noqa: B027
        """Called once the database is known to be one that this release may use."""

    @abstractmethod
    def for_scratch(self) -> "Backend":
        """Where the server's processes keep what need not outlast them."""

    def listening(self, heard: Heard) -> AbstractContextManager[object]:
        """Notices are only hints to look, so a database may have none."""
        return nullcontext()

    def close(self) -> None:
        self._engine.dispose()
