import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from pipsmith.core.errors import BadOption
from pipsmith.store.backup import back_up
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from tests.store.files import DAMAGE, FIRST_RELEASE, add, ask, contents, kill_in_mid_commit, words


@pytest.fixture
def path(home):
    return add(home / "pipsmith.db", "first")


@pytest.fixture
def target(tmp_path):
    (tmp_path / "50% off? #é").mkdir()
    return tmp_path / "50% off? #é" / "copy.db"


def test_a_copy_of_a_database_in_use_is_one_private_file_with_every_commit(path, target):
    with closing(Database()) as database:
        with database.reading():
            pass
        add(path, "second")
        with database.writing() as connection:
            connection.exec_driver_sql("DELETE FROM profiles")
            database.back_up(target)
    assert list(target.parent.iterdir()) == [target]
    assert ask(target, "PRAGMA journal_mode") == [("delete",)]
    assert words(target) == {"first", "second"}
    assert sys.platform == "win32" or stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_copy_made_after_a_kill_has_what_was_acknowledged(path, target):
    kill_in_mid_commit(path)
    back_up(path, target, 0)
    assert words(target) == words(path) == {"first", "acknowledged"}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_refused_and_leaves_no_copy(path, target, tmp_path, damage):
    DAMAGE[damage](path)
    before = contents(tmp_path)
    with pytest.raises(StoreError, match="No copy was made"):
        back_up(path, target, 0)
    assert contents(tmp_path) == before


def test_a_database_that_stays_locked_is_refused(path, target):
    with closing(sqlite3.connect(path)) as rival:
        rival.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked"):
            back_up(path, target, 0.01)
    assert contents(target.parent) == {}


@pytest.mark.parametrize("revision", ["0000", "0001", "9999"])
def test_any_revision_is_copied_as_it_is(tmp_path, target, revision):
    path = shutil.copyfile(FIRST_RELEASE, tmp_path / "old.db")
    ask(path, f"UPDATE alembic_version SET version_num = '{revision}'")
    before = path.read_bytes()
    back_up(path, target, 0)
    assert path.read_bytes() == before
    assert ask(target, "SELECT * FROM alembic_version") == [(revision,)]


@pytest.mark.parametrize("name", ["pipsmith.db", "pipsmith.db-wal", "crashed.db"])
def test_a_name_that_sqlite_would_mix_up_with_another_file_is_refused(path, home, name):
    (home / "crashed.db-journal").write_bytes(b"left over")
    before = contents(home)
    with pytest.raises(BadOption, match="Give another name"):
        back_up(path, home / name, 0)
    assert contents(home) == before
