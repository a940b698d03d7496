"""Whether a file holds saved games, whole. A fault is worded as the reason for a refusal."""

import re
import sqlite3
from pathlib import Path

from pipsmith.store.journals import failed_as
from pipsmith.store.schema import REVISION

NOT_OURS = "it is not a pipsmith database"

READ_ERRORS = (sqlite3.Error, UnicodeDecodeError)
"""The driver raises the second when SQLite's message quotes damaged text."""

_IN_EVERY_RELEASE = {"alembic_version", "profiles", "matches", "entries"}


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
        return damaged(f"a row of {orphan[0]} needs one that {orphan[2]} lacks")
    return None


def fault_shown_by(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return damaged("its schema cannot be read")
    if failed_as(error, sqlite3.SQLITE_NOTADB):
        return NOT_OURS
    return damaged(error) if failed_as(error, sqlite3.SQLITE_CORRUPT) else str(error)


def damaged(how: object) -> str:
    return f"it is damaged ({how})"
