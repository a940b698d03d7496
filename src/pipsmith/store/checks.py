"""Whether a file holds saved games, whole. A fault is worded as the reason for a refusal."""

import re
import sqlite3
from pathlib import Path

from pipsmith.core.text import quoted
from pipsmith.store.errors import StoreError
from pipsmith.store.journals import connect, failed_as
from pipsmith.store.schema import REVISION

NOT_OURS = "it is not a pipsmith database"

READ_ERRORS = (sqlite3.Error, UnicodeDecodeError)
"""The driver raises the second when SQLite's message quotes damaged text."""

_IN_EVERY_RELEASE = {"alembic_version", "profiles", "matches", "entries"}


def require_file(path: Path, advice: str) -> None:
    try:
        path.stat()
    except OSError as error:
        reason = "there are none" if isinstance(error, FileNotFoundError) else error.strerror
        raise StoreError(path, f"{reason}. {advice}") from None


def copy_fault(copy: Path) -> str | None:
    """This takes in any journals and leaves one file, so it is not for an original."""
    try:
        with connect(copy) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            return length_fault(copy, connection) or content_fault(connection)
    except READ_ERRORS as error:
        return fault_shown_by(error)


def revision_fault(revision: object) -> str | None:
    if not re.fullmatch("[0-9]{4}", str(revision)):
        return NOT_OURS
    return "a newer pipsmith wrote them. Upgrade pipsmith" if str(revision) > REVISION else None


def length_fault(path: Path, connection: sqlite3.Connection) -> str | None:
    """SQLite reads the missing end of a last page as zeros, and its own check may pass them."""
    (page,) = connection.execute("PRAGMA page_size").fetchone()
    return damaged("its end is missing") if path.stat().st_size % page else None


def content_fault(connection: sqlite3.Connection) -> str | None:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables:
        return "it is empty"
    if not tables >= _IN_EVERY_RELEASE:
        return NOT_OURS
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return damaged(verdict.splitlines()[-1])
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        table, _, parent, key = orphan
        which = _orphaned(connection, table, key)
        return damaged(f"a row of {table} needs one that {parent} lacks, where {which}")
    return None


def _orphaned(connection: sqlite3.Connection, table: str, key: int) -> str:
    """SQLite's own check names a row by its rowid, which some tables lack."""
    query = 'SELECT "table", "from", "to" FROM pragma_foreign_key_list(?) WHERE id = ?'
    parent, column, wanted = connection.execute(query, (table, key)).fetchone()
    known = f'SELECT "{wanted or "rowid"}" FROM "{parent}"'
    query = f'SELECT max("{column}") FROM "{table}" WHERE "{column}" NOT IN ({known})'
    return f"{column} = {quoted(connection.execute(query).fetchone()[0])}"


def fault_shown_by(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return damaged("its schema cannot be read")
    if failed_as(error, sqlite3.SQLITE_NOTADB):
        return NOT_OURS
    return damaged(error) if failed_as(error, sqlite3.SQLITE_CORRUPT) else str(error)


def damaged(how: object) -> str:
    return f"it is damaged ({how})"
