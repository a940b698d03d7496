import shutil
import sqlite3
from contextlib import closing
from threading import Timer

import pytest

from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from tests.store.files import add, ask, kill_in_mid_commit, words

pytestmark = pytest.mark.slow

OTHER = {"wal": "delete", "delete": "wal"}


@pytest.fixture
def path(home):
    return add(home / "pipsmith.db", "first")


@pytest.fixture
def rival(path, journal_mode):
    """Another program is writing, in the mode that this SQLite is not to use."""
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as rival:
        rival.executescript(f"PRAGMA journal_mode = {OTHER[journal_mode]}; BEGIN IMMEDIATE")
        yield rival


def test_a_file_left_in_the_other_mode_is_switched(path, journal_mode):
    ask(path, f"PRAGMA journal_mode = {OTHER[journal_mode]}")
    assert ask(path, "PRAGMA journal_mode") == [(OTHER[journal_mode],)]
    Database(path).close()
    assert ask(path, "PRAGMA journal_mode") == [(journal_mode,)]


def test_a_switch_waits_for_a_rival_to_finish(path, rival, journal_mode):
    finishing = Timer(0.2, rival.close)
    finishing.start()
    Database(path).close()
    finishing.join()
    assert ask(path, "PRAGMA journal_mode") == [(journal_mode,)]


def test_a_switch_gives_up_on_a_rival_that_stays(path, rival):
    with pytest.raises(StoreError, match="locked"):
        Database(path, lock_wait=0.05)


def test_a_newer_database_keeps_its_mode(path, journal_mode):
    ask(path, "UPDATE alembic_version SET version_num = '9999'")
    ask(path, f"PRAGMA journal_mode = {OTHER[journal_mode]}")
    with pytest.raises(StoreError, match="newer"):
        Database(path)
    assert ask(path, "PRAGMA journal_mode") == [(OTHER[journal_mode],)]


@pytest.mark.parametrize("next_version", [(3, 51, 2), (3, 51, 3)])
def test_a_kill_keeps_every_commit_and_no_half_of_one(path, next_version, monkeypatch):
    kill_in_mid_commit(path)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", next_version)
    assert words(add(path, "later")) == {"first", "acknowledged", "later"}


def test_the_journal_of_a_deleted_database_stays_out_of_a_new_one(path):
    kill_in_mid_commit(path)
    path.unlink()
    assert words(add(path, "new")) == {"new"}


def test_a_leftover_journal_spoils_a_copy_put_in_place_by_hand(path, tmp_path):
    """The reason for `restore`, and proof that the kill in its tests leaves that trap."""
    copy = add(tmp_path / "copy.db", "copied")
    kill_in_mid_commit(path)
    shutil.copyfile(copy, path)
    with pytest.raises((AssertionError, sqlite3.DatabaseError)):
        assert words(path) == {"copied"}
