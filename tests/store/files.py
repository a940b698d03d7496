"""Database files in the states that use, crashes and bad disks leave them in."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from pipsmith.store.database import Database

VERSIONS = {"delete": (3, 51, 2), "wal": (3, 51, 3)}
"""An SQLite version for each journal mode."""

FIRST_RELEASE = Path(__file__).parents[1] / "releases/0.1/pipsmith.db"

_ADD = "INSERT INTO profiles (preferences) VALUES (json_array(?, hex(zeroblob(500))))"

_CRASH = f"""
database = Database(Path(sys.argv[1]))
with database.writing() as connection:
    connection.exec_driver_sql({_ADD!r}, [("acknowledged",)] * 50)
with database.writing() as connection:
    # With no room in memory, half of the commit reaches the disk.
    connection.exec_driver_sql("PRAGMA cache_size = 1")
    connection.exec_driver_sql("UPDATE profiles SET preferences = json_array('torn')")
    connection.exec_driver_sql({_ADD!r}, [("torn",)] * 200)
    print(flush=True)
    input()
"""


@contextmanager
def process(script, *arguments):
    """It uses this test's journal mode. It has printed one line, and is killed at the end."""
    start = (
        f"import sqlite3, sys; sqlite3.sqlite_version_info = {sqlite3.sqlite_version_info}\n"
        "from pathlib import Path\nfrom pipsmith.store.database import Database\n"
    )
    command = [sys.executable, "-c", start + script, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline()
            yield child
        finally:
            child.kill()


def kill_in_mid_commit(path):
    """Adds "acknowledged", and leaves a journal that the file is not whole without."""
    with process(_CRASH, path):
        pass
    assert any(each.stat().st_size for each in path.parent.glob(f"{path.name}-[jw]*"))


def add(path, word):
    with closing(Database(path)) as database, database.writing() as connection:
        connection.exec_driver_sql(_ADD, [(word,)] * 50)
    return path


def words(path):
    """What was added to a database, which must be whole."""
    assert ask(path, "PRAGMA integrity_check") == [("ok",)]
    query = "SELECT json_extract(preferences, '$[0]') FROM profiles"
    return {word for (word,) in ask(path, query) if word}


def ask(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def contents(folder):
    return {
        each.relative_to(folder): each.is_file() and each.read_bytes() for each in folder.rglob("*")
    }


def _overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def _spoil_the_schema(path):
    _overwrite(path, path.read_bytes().index(b"CREATE TABLE tokens") + 7, b"\xff\xfe")


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "overwritten": lambda path: path.write_bytes(b"my notes " * 1000),
    "pages lost": lambda path: path.write_bytes(path.read_bytes()[:-8192]),
    "bytes lost": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "page zeroed": lambda path: _overwrite(path, path.stat().st_size - 4096, bytes(4096)),
    "schema spoiled": _spoil_the_schema,
    "format spoiled": lambda path: _overwrite(path, 47, b"\x63"),
    "row orphaned": lambda path: ask(path, "INSERT INTO tokens (digest, profile) VALUES ('', 999)"),
}
