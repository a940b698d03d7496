"""Copies a database as it stands at one moment, even while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pipsmith.core.errors import BadOption
from pipsmith.core.text import cannot, harmless
from pipsmith.store.checks import (
    READ_ERRORS,
    content_fault,
    fault_shown_by,
    length_fault,
    require_file,
)
from pipsmith.store.disk import put_in_place
from pipsmith.store.errors import StoreError
from pipsmith.store.journals import connect, journals_of


def back_up(path: Path, target: Path, lock_wait: float) -> None:
    """The target appears only once it is whole and checked. Nothing is migrated."""
    require_file(path, "Check PIPSMITH_HOME")
    try:
        _check_target(target, path)
        with TemporaryDirectory(prefix="unfinished-backup-", dir=target.parent) as scratch:
            copy = Path(scratch, path.name)
            if fault := _copy(path, copy, lock_wait):
                raise StoreError(path, f"{fault}. No copy was made")
            put_in_place(copy, target)
    except (OSError, ValueError) as error:
        raise BadOption(cannot("write", target, error)) from None


def holds_games(copy: Path) -> bool:
    with connect(copy) as connection:
        return connection.execute("SELECT 1 FROM matches LIMIT 1").fetchone() is not None


def _check_target(target: Path, path: Path) -> None:
    if target.resolve() in (path.resolve(), *journals_of(path)):
        raise BadOption(harmless(f"{target} belongs to the saved games. Give another name."))
    for journal in journals_of(target):
        if journal.exists():
            raise BadOption(harmless(f"{journal} would spoil that copy. Give another name."))


def _copy(path: Path, file: Path, lock_wait: float) -> str | None:
    """What is wrong with the copy, if anything."""
    try:
        with closing(sqlite3.connect(file)) as copy:
            with connect(path, lock_wait) as source:
                # Reading first takes the lock or fails. The copy itself would wait for ever.
                source.executescript("BEGIN; SELECT 1 FROM sqlite_master")
                if fault := length_fault(path, source):
                    return fault
                source.backup(copy)
            # In WAL mode it would grow journals when read, and not open on a read-only disk.
            copy.execute("PRAGMA journal_mode = DELETE")
            # The copy is checked and not the source, so that no move waits for the check.
            return content_fault(copy)
    except READ_ERRORS as error:
        return fault_shown_by(error)
