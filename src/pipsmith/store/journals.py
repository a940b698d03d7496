"""How SQLite keeps a commit whole, and the files that it leaves beside a database to do so."""

import random
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Literal

Mode = Literal["wal", "delete"]

# Up to this version, SQLite's WAL has a rare fault when two connections write at once.
_LAST_WAL_FAULT = (3, 51, 2)


def safe_mode() -> Mode:
    return "wal" if sqlite3.sqlite_version_info > _LAST_WAL_FAULT else "delete"


def journals_of(path: Path) -> list[Path]:
    """SQLite rolls these into whatever database has that name, so they must go where it goes."""
    return [Path(f"{path.resolve()}{end}") for end in ("-journal", "-wal", "-shm")]


def copy_with_journals(source: Path, target: Path) -> list[Path]:
    pairs = zip((source, *journals_of(source)), (target, *journals_of(target)), strict=True)
    return [shutil.copyfile(each, copy) for each, copy in pairs if each.exists()]


def connect(path: Path, lock_wait: float = 0) -> closing[sqlite3.Connection]:
    """A connection to a file that is there. It never makes one."""
    # SQLite wants a Windows share's host as a part of the path.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.resolve().as_uri()}?mode=rw")
    return closing(sqlite3.connect(uri, lock_wait, isolation_level=None, uri=True))


def make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
    connection.execute("PRAGMA synchronous = EXTRA")


def set_mode(path: Path, mode: Mode, lock_wait: float) -> None:
    """The mode is kept in the file, so WAL lasts until it is switched off."""
    deadline = time.monotonic() + lock_wait
    # A switch ignores the busy timeout. Each try connects anew, as an open connection to a WAL
    # database would block another process's switch while its connection blocked ours.
    while True:
        try:
            with connect(path) as connection:
                make_durable(connection)
                connection.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.Error as error:
            if not failed_as(error, sqlite3.SQLITE_BUSY) or time.monotonic() > deadline:
                raise
        time.sleep(random.uniform(0.005, 0.05))


def failed_as(error: Exception, code: int) -> bool:
    # The higher bits only say more about the same trouble.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == code
