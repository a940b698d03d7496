"""What a server's processes tell one another, none of which need outlast them.

PostgreSQL keeps it in unlogged tables, which a crash empties, and SQLite keeps it in memory. So
it costs no wait for a disk, is in no SQLite backup, and needs no migration.
"""

import secrets
import time
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Float,
    LargeBinary,
    MetaData,
    Table,
    Text,
    select,
)

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.dialects import announce, in_parts, insert, make_unlogged

SILENT_SECONDS = 10.0
"""After this long without a beat, a process counts as gone, and its notes with it."""
PROCESS_NOTICE, NOTE_NOTICE = "process", "note"
"""The first word of a notice: one has come or gone, or the note under a topic has changed."""

metadata = MetaData()

processes = Table(
    "scratch_processes",
    metadata,
    Column("process", Text, primary_key=True),
    Column("beat_at", Float, nullable=False),
)

notes = Table(
    "scratch_notes",
    metadata,
    Column("topic", Text, primary_key=True),
    Column("process", Text, primary_key=True, index=True),
    Column("note", JSON, nullable=False),
)

# In these three, a row is swept away some time after its `until`.
counts = Table(
    "scratch_counts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("spent", BigInteger, nullable=False),
    Column("until", Float, nullable=False),
)

claims = Table(
    "scratch_claims",
    metadata,
    Column("name", Text, primary_key=True),
    Column("holder", Text, nullable=False),
    Column("visitor", BigInteger),
    Column("done", BigInteger, nullable=False),
    Column("until", Float, nullable=False),
)

trials = Table(
    "scratch_trials",
    metadata,
    Column("seed", Text, primary_key=True),
    Column("visitor", BigInteger, nullable=False, index=True),
    Column("question", JSON, nullable=False),
    Column("run", Text),
    Column("stage", LargeBinary),
    Column("finished", LargeBinary),
    Column("failure", JSON),
    Column("started_at", Float, nullable=False),
    Column("watched_at", Float, nullable=False),
    Column("until", Float, nullable=False),
)


class Scratch:
    """One process's view. Each process keeps at most one note under a topic."""

    def __init__(self, database: Database) -> None:
        self.process = secrets.token_hex(8)
        self.backend = database.backend.for_scratch()
        with self.backend.transaction("migrating") as connection:
            make_unlogged(connection, metadata)

    def beat(self) -> tuple[bool, frozenset[str]]:
        """Whether this process was known already, and which others are alive.

        One that was not known has lost its notes, and must write them again.
        """
        now, own = time.time(), processes.c.process == self.process
        with self.backend.transaction("writing") as connection:
            known = connection.execute(processes.update().where(own), {"beat_at": now}).rowcount
            if not known:
                connection.execute(processes.insert(), {"process": self.process, "beat_at": now})
                announce(connection, [PROCESS_NOTICE])
            beats = connection.execute(select(processes).where(~own)).all()
        silent = {row.process for row in beats if row.beat_at < now - SILENT_SECONDS}
        if silent:
            self._forget(silent)
        return bool(known), frozenset(row.process for row in beats) - silent

    def write(self, changed: Mapping[str, Json | None]) -> None:
        """This process's notes, by topic. None takes one down."""
        kept = [
            {"topic": topic, "process": self.process, "note": note}
            for topic, note in changed.items()
            if note is not None
        ]
        with self.backend.transaction("writing") as connection:
            for topics in in_parts([topic for topic, note in changed.items() if note is None]):
                own = notes.c.process == self.process
                connection.execute(notes.delete().where(own, notes.c.topic.in_(topics)))
            if kept:
                _replace_notes(connection, kept)
            announce(connection, [f"{NOTE_NOTICE} {topic}" for topic in changed])

    def read(self, topics: Collection[str]) -> dict[str, list[Json]]:
        """The notes of the other processes that are alive."""
        alive = processes.c.beat_at >= time.time() - SILENT_SECONDS
        query = select(notes.c.topic, notes.c.note).where(alive, notes.c.process != self.process)
        query = query.join(processes, processes.c.process == notes.c.process)
        found: dict[str, list[Json]] = {topic: [] for topic in topics}
        with self.backend.transaction("statement") as connection:
            for some in in_parts(list(topics)):
                for topic, note in connection.execute(query.where(notes.c.topic.in_(some))):
                    found[topic].append(note)
        return found

    def tell(self, words: str) -> None:
        with self.backend.transaction("statement") as connection:
            announce(connection, [words])

    def sweep(self) -> None:
        for table in (counts, claims, trials):
            with self.backend.transaction("statement") as connection:
                delete_unlocked(connection, table, table.c.until < time.time())

    def leave(self) -> None:
        self._forget([self.process])

    def _forget(self, gone: Iterable[str]) -> None:
        with self.backend.transaction("writing") as connection:
            for process in sorted(gone):
                connection.execute(processes.delete().where(processes.c.process == process))
                connection.execute(notes.delete().where(notes.c.process == process))
            announce(connection, [PROCESS_NOTICE])


def delete_unlocked(connection: Connection, table: Table, unwanted: ColumnElement[bool]) -> None:
    """Rows that are in use are left for next time, as to wait for them could be a deadlock."""
    (key,) = table.primary_key
    found = select(key).where(unwanted).correlate(None).with_for_update(skip_locked=True)
    connection.execute(table.delete().where(key.in_(found)))


def _replace_notes(connection: Connection, rows: list[Json]) -> None:
    made = insert(connection, notes)
    key, new = ["topic", "process"], {"note": made.excluded.note}
    connection.execute(made.on_conflict_do_update(index_elements=key, set_=new), rows)
