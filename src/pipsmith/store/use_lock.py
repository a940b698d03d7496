"""Keeps a database from being replaced while any process has it open.

The lock is SQLite's own, on an empty file beside the database. Many can share it on every system,
it ends with its process, and no child inherits it. filelock's ReadWriteLock is built the same way,
but only the thread that took it may release it.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from pipsmith.store.errors import InUse, StoreError
from pipsmith.store.journals import failed_as


def share(path: Path, lock_wait: float) -> sqlite3.Connection | None:
    """Held until it is closed. A folder that cannot be written to has no lock, and needs none."""
    try:
        return _take(path, "BEGIN; SELECT 1 FROM sqlite_master", lock_wait)
    except sqlite3.Error as error:
        if failed_as(error, sqlite3.SQLITE_CANTOPEN):
            return None
        if failed_as(error, sqlite3.SQLITE_BUSY):
            raise StoreError(path, "they are being restored. Try again in a moment") from None
        raise StoreError(_lock_file(path), str(error)) from None


def alone(path: Path) -> closing[sqlite3.Connection]:
    # The write is never committed. Without it, a file that we may only read would seem to be ours.
    script = "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA user_version = 1"
    try:
        return closing(_take(path, script, 0))
    except sqlite3.Error as error:
        if failed_as(error, sqlite3.SQLITE_BUSY):
            raise InUse(path) from None
        raise StoreError(_lock_file(path), str(error)) from None


def _take(path: Path, script: str, lock_wait: float) -> sqlite3.Connection:
    lock = sqlite3.connect(_lock_file(path), lock_wait, check_same_thread=False)
    try:
        lock.executescript(script)
    except BaseException:
        lock.close()
        raise
    return lock


def _lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")
