"""Records named on the command line: by file, or by a saved game's number."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pipsmith.core.errors import BadRecord, PipsmithError
from pipsmith.core.pasted import whole_number
from pipsmith.core.record import Record
from pipsmith.core.text import cannot, harmless

if TYPE_CHECKING:
    from pipsmith.coach.review import Review
    from pipsmith.store.matches import Matches


@contextmanager
def saved_games() -> Iterator["Matches"]:
    from pipsmith.store.database import Database
    from pipsmith.store.matches import Matches

    with closing(Database(before_upgrade=_require_no_server)) as database:
        yield Matches(database)


def _require_no_server() -> None:
    """Between an install and a restart, the old release still needs its own schema."""
    from pipsmith.store.folders import data_folder
    from pipsmith.web.launch import running_server

    if url := running_server(data_folder()):
        raise PipsmithError(
            f"An older pipsmith is serving these saved games at {url}. Restart it first."
        )


def saved_number(name: Path) -> int | None:
    """The number that a name gives, unless a file is called that."""
    number = whole_number(str(name))
    return None if number is None or os.path.exists(name) else number  # noqa: PTH110


def record_named(name: Path) -> Record:
    if (number := saved_number(name)) is None:
        return Record.open(name)
    from pipsmith.tables.table import Table

    with saved_games() as matches:
        return Table(matches, number).record()


@contextmanager
def to_review(name: Path) -> Iterator[tuple[Record, Callable[[Callable[[int], None]], "Review"]]]:
    """A record, and what gives its kept review or makes it, telling of each move that is done."""
    if (number := saved_number(name)) is None:
        from pipsmith.learning.record_reviews import record_review

        record = Record.open(name)
        yield record, partial(record_review, record)
        return
    from pipsmith.learning.saved_games import review_of
    from pipsmith.tables.table import Table

    with saved_games() as matches:
        table = Table(matches, number)
        yield table.record(), partial(review_of, table)


def check_destination(file: Path) -> None:
    """A record may replace a record, and nothing else."""
    try:
        missing, taken = not file.parent.is_dir(), file.is_file() and file.stat().st_size
    except OSError as error:
        raise BadRecord(cannot("write", file, error)) from None
    if missing:
        raise BadRecord(harmless(f"Cannot write {file}: there is no folder {file.parent}."))
    if taken:
        try:
            Record.open(file)
        except BadRecord:
            reason = f"{file} exists and is not a record. Choose another name."
            raise BadRecord(harmless(reason)) from None
