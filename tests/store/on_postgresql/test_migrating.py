"""Migrations on PostgreSQL, where several processes may start at once."""

from contextlib import ExitStack, closing

import pytest

from pipsmith.store import database, schema
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.postgresql import PostgreSQL
from pipsmith.store.profiles import Profiles
from tests.postgresql import query
from tests.store.files import process
from tests.web.served import eventually

pytestmark = pytest.mark.slow

START = """
from pipsmith.store.scratch import Scratch
print(flush=True)
Scratch(Database(lock_wait=0.1)).beat()
"""
WAITING = """SELECT count(*) FROM pg_stat_activity
WHERE datname = current_database() AND wait_event = 'advisory'"""


def migrate_to(revision):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "REVISION", revision)
        Database().close()


@pytest.mark.parametrize("older", [None, "0001"])
def test_two_processes_that_start_together_migrate_once(empty, older):
    if older:
        migrate_to(older)
    with ExitStack() as stack:
        # Each has seen the old revision before either may begin.
        with closing(PostgreSQL(empty, 1)) as gate, gate.transaction("migrating"):
            both = [stack.enter_context(process(START)) for _ in range(2)]
            eventually(lambda: query(WAITING) == [(2,)], 60)
        assert [child.wait() for child in both] == [0, 0]
    assert query("SELECT * FROM alembic_version") == [(schema.REVISION,)]
    assert query("SELECT id FROM profiles") == [(schema.OWNER,)]
    assert query("SELECT count(*) FROM scratch_processes") == [(2,)]


def test_a_migration_that_fails_changes_nothing(empty):
    migrate_to("0001")
    query("CREATE TABLE houses ()")
    with pytest.raises(StoreError, match=r"already exists\. Nothing was changed"):
        Database()
    assert query("SELECT *, to_regclass('devices') FROM alembic_version") == [("0001", None)]


def test_ids_go_on_after_the_owners_and_past_32_bits(postgresql):
    with closing(Database()) as opened:
        assert Profiles(opened).reserve() == schema.OWNER + 1
    for table in schema.metadata.sorted_tables:
        if table.kwargs.get("sqlite_autoincrement"):
            sequence = f"pg_get_serial_sequence('{table.name}', 'id')"
            assert query(f"SELECT setval({sequence}, {2**40})") == [(2**40,)]
