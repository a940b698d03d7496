"""Copies a SQLite database into an empty PostgreSQL one, whole or not at all."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, NoReturn

from sqlalchemy import JSON, Connection, Table, Text, cast, func, select

from pipsmith.core.errors import PipsmithError
from pipsmith.core.text import counted, harmless, listed
from pipsmith.store import key_fingerprint
from pipsmith.store.checks import copy_fault
from pipsmith.store.database import Database
from pipsmith.store.errors import InUse, StoreError
from pipsmith.store.journals import connect, copy_with_journals, journals_of
from pipsmith.store.schema import OWNER, metadata, profiles
from pipsmith.store.typed_rows import typed_rows
from pipsmith.store.use_lock import alone

_ROWS_AT_ONCE = 1000


class Transferred(NamedTuple):
    rows: dict[str, int]
    """How many each table has."""
    left: list[str]
    """Tables and columns that are not pipsmith's, and so were not copied."""


class _Tally(NamedTuple):
    rows: int
    content: int
    """A sum of hashes, as the two databases need not give rows in one order."""


def transfer(
    path: Path, target: Database, fingerprint: str | None, on_fault: Callable[[str], None]
) -> Transferred:
    """The file is only read. `fingerprint` is of the key that has signed its invitations.

    `on_fault` is told of each value that PostgreSQL cannot hold, and then nothing is copied.
    """
    with _snapshot(path) as (source, stamps), target.backend.transaction("migrating") as connection:
        _claim(connection, target)
        tallies = _survey(path, source, on_fault)
        for table in metadata.sorted_tables:
            _fill(connection, target, table, typed_rows(source, table, _surveyed_already))
            if _tally(_read_back(connection, table)) != tallies[table.name]:
                raise target.backend.refusal(f"{table.name} did not read back as it was written")
            _continue_ids(connection, source, table)
        if fingerprint:
            key_fingerprint.replace(connection, fingerprint)
        # Release 0.1 takes no lock.
        if _stamps(path) != stamps:
            raise InUse(path)
        return Transferred({name: each.rows for name, each in tallies.items()}, _left(source))


@contextmanager
def _snapshot(path: Path) -> Iterator[tuple[sqlite3.Connection, object]]:
    """SQLite may write to whatever it opens, so a copy is checked, migrated and read."""
    with alone(path), TemporaryDirectory(prefix="pipsmith-") as scratch:
        copy = Path(scratch, "copy.db")
        try:
            stamps = _stamps(path)
            copy_with_journals(path, copy)
        except OSError as error:
            reason = f"{error.strerror or error}, while copying them to {scratch}"
            raise _not_copied(path, reason) from None
        if fault := copy_fault(copy):
            raise _not_copied(path, fault)
        try:
            Database(copy).close()
            with connect(copy) as source:
                yield source, stamps
        except sqlite3.Error as error:
            raise _not_copied(path, str(error)) from None
        except StoreError as error:
            if error.place != copy:
                raise
            raise StoreError(path, error.reason) from None


def _stamps(path: Path) -> list[tuple[int, int]]:
    found = (each.stat() for each in (path, *journals_of(path)) if each.exists())
    return [(each.st_size, each.st_mtime_ns) for each in found]


def _not_copied(path: Path, reason: str) -> StoreError:
    return StoreError(path, f"{reason}. Nothing was copied")


def _claim(connection: Connection, target: Database) -> None:
    """Keeps other writers out until the commit, and takes out the row that a new database has."""
    names = ", ".join(f'"{table.name}"' for table in metadata.sorted_tables)
    connection.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
    used = []
    for table in metadata.sorted_tables:
        rows = table.select().where(*([table.c.id != OWNER] if table is profiles else []))
        if connection.execute(select(rows.exists())).scalar():
            used.append(table.name)
    if used:
        raise PipsmithError(
            harmless(
                f"{target.backend.place} already has {listed(used, most=4)}. Nothing was copied."
                " Set PIPSMITH_DATABASE_URL to a new, empty database."
            )
        )
    key_fingerprint.require_no_server(connection)
    connection.execute(profiles.delete())


def _survey(
    path: Path, source: sqlite3.Connection, on_fault: Callable[[str], None]
) -> dict[str, _Tally]:
    """Every row is looked at before any is sent, so that all faults can be mended at one go."""
    faults = 0

    def note(fault: str) -> None:
        nonlocal faults
        faults += 1
        on_fault(fault)

    tallies = {each.name: _tally(typed_rows(source, each, note)) for each in metadata.sorted_tables}
    if faults:
        unfit = f"PostgreSQL cannot hold the {counted(faults, 'value')} named above"
        raise _not_copied(path, f"{unfit}. Mend or delete those rows with sqlite3")
    return tallies


def _surveyed_already(fault: str) -> NoReturn:
    raise AssertionError(fault)


def _tally(rows: Iterable[Sequence[object]]) -> _Tally:
    count = content = 0
    for row in rows:
        count += 1
        content += int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest())
    return _Tally(count, content)


def _fill(
    connection: Connection, target: Database, table: Table, rows: Iterable[Sequence[object]]
) -> None:
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    cursor: Any = connection.connection.cursor()
    try:
        with closing(cursor), cursor.copy(f'COPY "{table.name}" ({names}) FROM STDIN') as copy:
            for row in rows:
                copy.write_row(row)
    except connection.dialect.loaded_dbapi.Error as error:
        said = str(error).partition("\n")[0]
        raise target.backend.refusal(f"{table.name} was refused: {said}") from None
    # Until it has figures, PostgreSQL plans as if the table were empty.
    connection.exec_driver_sql(f'ANALYZE "{table.name}"')


def _read_back(connection: Connection, table: Table) -> Iterator[Sequence[object]]:
    columns = (cast(each, Text) if isinstance(each.type, JSON) else each for each in table.columns)
    yield from connection.execute(select(*columns).execution_options(yield_per=_ROWS_AT_ONCE))


def _continue_ids(connection: Connection, source: sqlite3.Connection, table: Table) -> None:
    """After the highest that was ever given, though its row may be gone."""
    if not table.kwargs.get("sqlite_autoincrement"):
        return
    (key,) = table.primary_key
    ever = source.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = ?", [table.name])
    query = select(func.pg_get_serial_sequence(table.name, key.name), func.max(key))
    sequence, highest = connection.execute(query).one()
    # Unlike setval, this is undone with the rest.
    following = max(ever.fetchone()[0] or 0, highest or 0) + 1
    connection.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART WITH {following:d}")


def _left(source: sqlite3.Connection) -> list[str]:
    found = source.execute(
        "SELECT tables.name, columns.name FROM sqlite_master tables,"
        " pragma_table_info(tables.name) columns WHERE tables.type = 'table'"
        " AND tables.name NOT GLOB 'sqlite_*' AND tables.name != 'alembic_version'"
    )
    ours = {name: {each.name for each in table.columns} for name, table in metadata.tables.items()}
    others = ((table, column) for table, column in found if column not in ours.get(table, ()))
    return sorted({f"{table}.{column}" if table in ours else table for table, column in others})
