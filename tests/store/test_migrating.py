"""How any migration is run. A made-up one follows the real ones."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from pipsmith.store import checks, database, migrations, schema
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from tests.store.files import add, ask, process, words

pytestmark = pytest.mark.slow

NEXT = f"{int(schema.REVISION) + 1:04}"
REMAKE_PROFILES = """
    with op.batch_alter_table("profiles", recreate="always") as table:
        table.add_column(sa.Column("motto", sa.Text))
"""
OPEN_WHEN_TOLD = f"""
import alembic.command
from pipsmith.store import checks, database
checks.REVISION = database.REVISION = {NEXT!r}
database._MIGRATIONS = sys.argv[1]
print(flush=True)
input()
Database(lock_wait=30).close()
"""


@pytest.fixture
def path(home):
    path = add(home / "pipsmith.db", "first")
    ask(path, "INSERT INTO tokens (digest, profile) VALUES ('', 2)")
    return path


@pytest.fixture
def next_release(path, tmp_path, monkeypatch):
    def next_release(upgrade):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        (folder / "versions/next.py").write_text(
            "import time, sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = {NEXT!r}, {schema.REVISION!r}\ndef upgrade():{upgrade}"
        )
        monkeypatch.setattr(database, "_MIGRATIONS", str(folder))
        monkeypatch.setattr(database, "REVISION", NEXT)
        monkeypatch.setattr(checks, "REVISION", NEXT)
        return folder

    return next_release


def shape(path):
    return ask(path, "SELECT sql FROM sqlite_master"), ask(path, "SELECT * FROM alembic_version")


def test_a_table_that_others_refer_to_can_be_remade_and_keys_hold_afterwards(path, next_release):
    next_release(REMAKE_PROFILES)
    with closing(Database()) as opened, opened.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert ask(path, "SELECT count(*), max(motto) FROM profiles") == [(51, None)]


@pytest.mark.parametrize("slip", ["SELECT * FROM nowhere", "DELETE FROM profiles"])
def test_a_migration_that_fails_or_orphans_a_row_changes_nothing(path, next_release, slip):
    before = shape(path)
    next_release(f"{REMAKE_PROFILES}    op.execute({slip!r})")
    with pytest.raises(StoreError, match="Nothing was changed"):
        Database()
    assert (shape(path), words(path)) == (before, {"first"})


def test_a_migration_that_is_killed_changes_nothing(path, next_release):
    before = shape(path)
    spill = '\n    op.execute("PRAGMA cache_size = 1")'
    folder = next_release(f"{spill}{REMAKE_PROFILES}    print(flush=True); input()")
    with process(OPEN_WHEN_TOLD, folder) as child:
        tell(child)
        assert child.stdout.readline()
    assert (shape(path), words(path)) == (before, {"first"})


def test_two_processes_that_open_an_old_database_together_migrate_it_once(path, next_release):
    once = "INSERT INTO tokens (digest, profile) VALUES (hex(randomblob(8)), 3)"
    folder = next_release(f"\n    op.execute({once!r}); time.sleep(0.3)")
    with ExitStack() as stack:
        both = [stack.enter_context(process(OPEN_WHEN_TOLD, folder)) for _ in range(2)]
        for child in both:
            tell(child)
        assert [child.wait() for child in both] == [0, 0]
    assert ask(path, "SELECT count(*) FROM tokens WHERE profile = 3") == [(1,)]


def tell(child):
    child.stdin.write(b"\n")
    child.stdin.flush()
