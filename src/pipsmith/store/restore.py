"""Puts a backup in the database's place.

Wherever a crash stops it, that place holds all of the old database or all of the backup.
"""

import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from pipsmith.core.errors import BadOption
from pipsmith.core.text import cannot, harmless
from pipsmith.store import checks
from pipsmith.store.database import LOCK_WAIT, Database
from pipsmith.store.disk import flush_file, flush_folder, put_in_place
from pipsmith.store.errors import InUse, StoreError
from pipsmith.store.folders import make_folder
from pipsmith.store.journals import connect, copy_with_journals, failed_as, journals_of, set_mode
from pipsmith.store.schema import metadata
from pipsmith.store.use_lock import alone

_HEADER = b"SQLite format 3\0"


def restore(file: Path, path: Path, lock_wait: float = LOCK_WAIT) -> Path | None:
    """Gives where the old database is kept, if there was one. The file is only read."""
    try:
        with TemporaryDirectory(prefix="pipsmith-") as scratch:
            copy = _checked_copy(file, path, Path(scratch))
            make_folder(path.parent)
            with alone(path):
                return _replace(path.resolve(), copy, lock_wait)
    except OSError as error:
        raise StoreError(path, f"{error.strerror or error}. Nothing was restored") from None


def _checked_copy(file: Path, path: Path, scratch: Path) -> Path:
    """SQLite may write to whatever it opens, so it gets a copy."""
    copy = scratch / "backup.db"
    try:
        fault = _file_fault(file, path)
    except (OSError, ValueError) as error:
        raise BadOption(cannot("read", file, error)) from None
    if not fault:
        copy_with_journals(file, copy)
        fault = checks.copy_fault(copy) or _opening_fault(copy, scratch / "trial.db")
    if fault:
        raise BadOption(harmless(f"Cannot restore the saved games from {file}: {fault}."))
    return copy


def _file_fault(file: Path, path: Path) -> str | None:
    size = file.stat().st_size
    if not file.is_file():
        return "it is a folder" if file.is_dir() else "it is not a file"
    if path.exists() and file.samefile(path):
        return "it is the database in use. Name a copy that pipsmith backup made"
    if not size:
        return "it is empty"
    with file.open("rb") as opened:
        return None if opened.read(len(_HEADER)) == _HEADER else checks.NOT_OURS


def _opening_fault(copy: Path, trial: Path) -> str | None:
    """Tried on yet another copy: unmigrated, a backup still suits the release that made it."""
    shutil.copyfile(copy, trial)
    try:
        with closing(Database(trial)) as database, database.reading() as connection:
            for table in metadata.sorted_tables:
                connection.execute(table.select().limit(0))
    except StoreError as error:
        return error.reason
    return None


def _replace(path: Path, copy: Path, lock_wait: float) -> Path | None:
    with TemporaryDirectory(prefix="unfinished-restore-", dir=path.parent) as scratch:
        incoming = shutil.copyfile(copy, Path(scratch, "incoming"))
        old = Path(scratch, "old", path.name)
        old.parent.mkdir(mode=0o700)
        copied = copy_with_journals(path, old)
        for each in copied:
            flush_file(each)
        flush_folder(old.parent)
        kept = _keep(old.parent, path.parent) / path.name if copied else None
        try:
            _empty_journals(path, lock_wait)
        except InUse:
            if kept:  # The old database stays in its place after all.
                kept.parent.rename(old.parent)
            raise
        for journal in journals_of(path):
            journal.unlink(missing_ok=True)
        flush_folder(path.parent)
        put_in_place(incoming, path)
    return kept


def _keep(old: Path, folder: Path) -> Path:
    names = (folder / f"before-restore-{number}" for number in count(1))
    kept = old.rename(next(name for name in names if not name.exists()))
    flush_folder(folder)
    return kept


def _empty_journals(path: Path, lock_wait: float) -> None:
    """Have SQLite take them in, so that the old database is whole without them."""
    try:
        set_mode(path, "delete", lock_wait)
        with connect(path, lock_wait) as connection:
            connection.execute("BEGIN EXCLUSIVE")  # Another program may be reading or writing.
    except checks.READ_ERRORS as error:
        # Otherwise it is damaged or missing, which is what a restore is for.
        if failed_as(error, sqlite3.SQLITE_BUSY):
            raise InUse(path) from None
