import shutil
import sys

import pytest

from pipsmith.core.errors import BadOption
from pipsmith.store import disk, schema, use_lock
from pipsmith.store.backup import back_up
from pipsmith.store.database import Database
from pipsmith.store.errors import InUse, StoreError
from pipsmith.store.restore import restore
from tests.store.files import (
    DAMAGE,
    FIRST_RELEASE,
    add,
    ask,
    contents,
    kill_in_mid_commit,
    process,
    words,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def path(home):
    return home / "pipsmith.db"


@pytest.fixture
def copy(path, tmp_path):
    """It holds "first". The database has had "second" added since."""
    back_up(add(path, "first"), tmp_path / "copy.db", 0)
    add(path, "second")
    return tmp_path / "copy.db"


def test_a_journal_left_by_a_kill_goes_with_the_old_database(path, copy):
    kill_in_mid_commit(path)
    old, before = {each.name for each in path.parent.glob("*.db-*")}, copy.read_bytes()
    kept = restore(copy, path)
    assert {each.name for each in kept.parent.iterdir()} == {path.name, *old}
    assert words(add(path, "later")) == {"first", "later"}
    assert words(kept) == {"first", "second", "acknowledged"}
    assert copy.read_bytes() == before


def test_restoring_a_kept_database_undoes_a_restore_and_changes_none_kept(path, copy):
    kill_in_mid_commit(path)
    kept = restore(copy, path)
    before = contents(kept.parent)
    assert words(restore(kept, path)) == {"first"}
    assert words(path) == {"first", "second", "acknowledged"}
    assert contents(kept.parent) == before


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_replaced_and_kept_as_it_was(path, copy, damage):
    DAMAGE[damage](path)
    before = path.read_bytes()
    assert restore(copy, path).read_bytes() == before
    assert words(path) == {"first"}


def test_the_journal_of_a_missing_database_is_kept_out_of_the_copy(path, copy):
    kill_in_mid_commit(path)
    path.unlink()
    journals = {each.name: each.read_bytes() for each in path.parent.glob("*.db-*")}
    kept = restore(copy, path)
    assert {each.name: each.read_bytes() for each in kept.parent.iterdir()} == journals
    assert words(path) == {"first"}


def test_an_older_copy_goes_to_a_new_folder_as_it_is_and_is_migrated_when_opened(path):
    assert restore(FIRST_RELEASE, path) is None
    assert ask(path, "SELECT * FROM alembic_version") == [("0001",)]
    Database(path).close()
    assert ask(path, "SELECT * FROM alembic_version") == [(schema.REVISION,)]
    assert ask(path, "SELECT count(*) > 10 FROM matches") == [(1,)]


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege.")
def test_a_database_that_is_a_link_is_restored_where_it_really_is(path, copy, tmp_path):
    real = path.rename(tmp_path / "real.db")
    kill_in_mid_commit(real)
    path.symlink_to(real)
    assert words(restore(copy, path)) == {"first", "second", "acknowledged"}
    assert words(real) == {"first"}


def refusal(file, path, tmp_path):
    before = contents(tmp_path)
    with pytest.raises(BadOption) as refused:
        restore(file, path)
    assert contents(tmp_path) == before
    return str(refused.value)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_copy_is_refused(path, copy, tmp_path, damage):
    DAMAGE[damage](copy)
    reasons = {"emptied": "empty", "overwritten": "not a pipsmith", "format spoiled": "unsupported"}
    assert reasons.get(damage, "it is damaged") in refusal(copy, path, tmp_path)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "a newer pipsmith"),
        ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "not a pipsmith database"),
        ("UPDATE alembic_version SET version_num = '0000'", "revision"),
        ("DELETE FROM alembic_version", "already exists"),
        ("DROP TABLE entries", "not a pipsmith database"),
        ("DROP TABLE foes", "no such table"),
    ],
)
def test_a_copy_that_this_release_cannot_open_is_refused(path, copy, tmp_path, change, reason):
    ask(copy, change)
    assert reason in refusal(copy, path, tmp_path)


def test_what_is_no_copy_is_refused(path, copy, tmp_path):
    record = FIRST_RELEASE.with_name("record-1.json")
    assert "not a pipsmith database" in refusal(record, tmp_path / "new" / path.name, tmp_path)
    assert "it is a folder" in refusal(path.parent, path, tmp_path)
    assert "Cannot read" in refusal(tmp_path / "typo.db", path, tmp_path)
    assert "the database in use" in refusal(path.parent / "../home" / path.name, path, tmp_path)


def test_a_process_that_has_the_database_open_holds_off_a_restore_until_it_dies(path, copy):
    with process("database = Database(); print(flush=True); input()"):
        before = contents(path.parent)
        with pytest.raises(InUse, match="terminal game"):
            restore(copy, path)
        assert contents(path.parent) == before
    restore(copy, path)
    assert words(path) == {"first"}


def test_another_program_s_transaction_holds_off_a_restore(path, copy):
    with (
        process(
            "other = sqlite3.connect(sys.argv[1])\n"
            "other.executescript('BEGIN; SELECT 1 FROM profiles'); print(flush=True); input()",
            path,
        ),
        pytest.raises(InUse),
    ):
        restore(copy, path, lock_wait=0.05)
    assert words(path) == {"first", "second"}
    assert not any(each.is_dir() for each in path.parent.iterdir())


def test_nothing_opens_a_database_while_it_is_restored(path, copy):
    with use_lock.alone(path), pytest.raises(StoreError, match="being restored"):
        Database(path, lock_wait=0.01)


def test_a_crash_at_any_line_leaves_the_old_database_in_place_or_kept(path, copy, tmp_path):
    traced, crashes = {restore.__code__.co_filename, disk.__file__}, []

    def note_the_disk(frame, *_):
        if frame.f_code.co_filename not in traced:
            return None
        if not crashes or contents(crashes[-1]) != contents(path.parent):
            crashes.append(shutil.copytree(path.parent, tmp_path / f"crash-{len(crashes)}"))
        return note_the_disk

    kill_in_mid_commit(path)
    tracer = sys.gettrace()
    sys.settrace(note_the_disk)
    try:
        restore(copy, path)
    finally:
        sys.settrace(tracer)
    old, restored = {"first", "second", "acknowledged"}, []
    for folder in crashes:
        restored.append(words(folder / path.name) != old)
        if restored[-1]:
            assert words(folder / path.name) == {"first"}
            assert words(folder / "before-restore-1" / path.name) == old
        restore(copy, folder / path.name)
        assert old in map(words, folder.glob(f"before-restore-*/{path.name}"))
    assert restored.count(False) > 5
    assert restored[-1]
