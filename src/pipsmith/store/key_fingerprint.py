"""Which key signs a PostgreSQL database's invitations, so that every process uses the same.

Only a fingerprint is kept, as the key is the owner's token. SQLite has one server, and so no such
table: it is made on first use, in a `migrating` transaction, and is in no migration.
"""

import time

from sqlalchemy import Column, Connection, MetaData, Table, Text, func, inspect, select

from pipsmith.core.errors import PipsmithError
from pipsmith.store.database import Database
from pipsmith.store.scratch import SILENT_SECONDS, processes

_kept = Table("key_fingerprint", MetaData(), Column("fingerprint", Text, primary_key=True))


def agrees(database: Database, fingerprint: str) -> bool:
    """The first server to start sets it."""
    with database.backend.transaction("migrating") as connection:
        if (known := _read(connection)) is None:
            _write(connection, fingerprint)
    return known in (None, fingerprint)


def replace(connection: Connection, fingerprint: str) -> bool:
    """Whether that changed it. It is refused while a server may be signing with the old key."""
    if _read(connection) == fingerprint:
        return False
    require_no_server(connection)
    _write(connection, fingerprint)
    return True


def require_no_server(connection: Connection) -> None:
    alive = select(func.count()).where(processes.c.beat_at >= time.time() - SILENT_SECONDS)
    if inspect(connection).has_table(processes.name) and connection.execute(alive).scalar():
        raise PipsmithError(
            "A server is using that PostgreSQL database. Stop all of its processes first. One that"
            f" was killed still counts for {SILENT_SECONDS:.0f} seconds."
        )


def _read(connection: Connection) -> str | None:
    _kept.create(connection, checkfirst=True)
    return connection.execute(select(_kept)).scalar()


def _write(connection: Connection, fingerprint: str) -> None:
    connection.execute(_kept.delete())
    connection.execute(_kept.insert(), {"fingerprint": fingerprint})
