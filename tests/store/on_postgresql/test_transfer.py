"""Copying a SQLite database into PostgreSQL."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from itertools import count

import pytest
from sqlalchemy import JSON

from pipsmith.core.errors import PipsmithError
from pipsmith.store import transfer as module
from pipsmith.store.database import Database
from pipsmith.store.errors import InUse, StoreError
from pipsmith.store.houses import KeptHouses
from pipsmith.store.profiles import Profiles
from pipsmith.store.schema import OWNER, metadata
from pipsmith.store.scratch import Scratch
from pipsmith.store.transfer import transfer
from tests.postgresql import query
from tests.store.files import DAMAGE, FIRST_RELEASE, add, ask, contents, kill_in_mid_commit, process

AWKWARD = {
    int: -(2**63),
    float: 0.1 + 0.2,
    bool: True,
    str: "\\N\t'Zoë' \U0001f3b2\r\n\\.\n",
    bytes: bytes(range(256)),
    date: date(2026, 3, 1),
}
AWKWARD_JSON = {"z": "\0\ud800\\", "a": [10**30, 0.1]}


@pytest.fixture
def path(tmp_path):
    """A database with an awkward row in every table."""
    path = tmp_path / "source/pipsmith.db"
    with closing(Database(path)) as database, database.writing() as connection:
        for table in metadata.sorted_tables:
            connection.execute(table.insert(), {each.key: awkward(each) for each in table.columns})
    return path


def awkward(column):
    if column.foreign_keys or column.name == "id":
        return 7
    return AWKWARD_JSON if isinstance(column.type, JSON) else AWKWARD[column.type.python_type]


@pytest.fixture
def target(postgresql):
    with closing(Database()) as target:
        yield target


@pytest.fixture
def faults():
    return []


@pytest.fixture
def copy(target, faults):
    return lambda path: transfer(path, target, "a fingerprint", faults.append)


def everything(database):
    return {
        table.name: sorted(map(repr, database.rows(table.select())))
        for table in metadata.sorted_tables
    }


def files(folder):
    return {name: data for name, data in contents(folder).items() if name.suffix != ".lock"}


def assert_still_new(target):
    assert sum(map(len, everything(target).values())) == 1
    assert Profiles(target).reserve() == OWNER + 1


def test_every_value_of_every_table_is_carried(path, target, copy):
    copied = copy(add(path, "many"))
    with closing(Database(path)) as source:
        assert everything(target) == everything(source)
    assert copied == (dict.fromkeys(metadata.tables, 1) | {"profiles": 52}, [])


def test_an_older_release_s_file_is_copied_and_stays_as_it_was(tmp_path, copy):
    path = shutil.copyfile(FIRST_RELEASE, tmp_path / "pipsmith.db")
    before = files(tmp_path)
    copy(path)
    assert files(tmp_path) == before
    entries = "SELECT match, number, kind, move, keeps FROM entries ORDER BY 1, 2"
    assert query(entries) == ask(path, entries) != []


def test_after_a_crash_just_what_was_committed_is_copied(path, copy):
    kill_in_mid_commit(path)
    before = files(path.parent)
    copy(path)
    assert files(path.parent) == before
    added = [text for (text,) in query("SELECT preferences::text FROM profiles WHERE id > 7")]
    assert [json.loads(text)[0] for text in added] == ["acknowledged"] * 50


def test_no_id_is_given_again_though_its_row_was_deleted(path, target, copy):
    ask(path, f"INSERT INTO profiles (id, preferences) VALUES ({2**40}, '{{}}')")
    ask(path, "DELETE FROM profiles WHERE id > 7")
    ask(path, "DELETE FROM houses")
    copy(path)
    assert Profiles(target).reserve() == 2**40 + 1
    assert KeptHouses(target, OWNER, "lockin", 1).keep("Mine", {}) == 8
    assert query("SELECT nextval('rooms_id_seq'), nextval('matches_id_seq')") == [(8, 8)]


def test_each_value_that_postgresql_would_refuse_is_named(path, target, copy, faults):
    for change in (
        "rooms SET name = 'a' || char(0), timer = 'soon', coach = 2, lobby = '{'",
        "members SET name = CAST(x'eda080' AS TEXT)",
        "matches SET seed = x'41', options = '[NaN]', note = x'7b7d', played_at = 'noon'",
        "drills SET due_day = 'never', answers = 1.5",
        "reviews SET packed = 'words'",
    ):
        ask(path, f"UPDATE {change}")
    with pytest.raises(StoreError, match="cannot hold the 12 values named above"):
        copy(path)
    assert {fault.partition(", where")[0] for fault in faults} == {
        *("rooms.name has a NUL", "rooms.timer is not a whole number", "rooms.lobby is not JSON"),
        *("rooms.coach is not 0 or 1", "members.name is not UTF-8", "matches.seed is not text"),
        *("matches.options has NaN, which JSON lacks", "matches.note is not JSON"),
        *("matches.played_at is not a number", "drills.due_day is not a date"),
        *("drills.answers is not a whole number", "reviews.packed is not bytes"),
    }
    assert "members.name is not UTF-8, where room = 7 and member = 7" in faults
    assert_still_new(target)


def test_json_that_is_only_a_number_is_carried(path, copy):
    ask(path, "UPDATE matches SET options = '7'")
    copy(path)
    assert query("SELECT options FROM matches") == [(7,)]


def test_a_row_that_needs_a_missing_one_is_named(path, copy):
    ask(path, "UPDATE entries SET match = 99")
    with pytest.raises(StoreError, match="entries needs one that matches lacks, where match = 99"):
        copy(path)


@pytest.mark.parametrize("damage", ["overwritten", "pages lost", "schema spoiled"])
def test_a_damaged_file_is_refused_by_its_own_name(path, copy, damage):
    DAMAGE[damage](path)
    with pytest.raises(StoreError, match=r"source.pipsmith\.db: it is .*Nothing was copied"):
        copy(path)


def test_a_newer_file_is_refused_by_its_own_name(path, copy):
    ask(path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match=r"source.pipsmith\.db: a newer pipsmith"):
        copy(path)


def test_what_another_program_added_is_named_as_left(path, copy):
    ask(path, "CREATE TABLE notes (day, words)")
    ask(path, "ALTER TABLE rooms ADD COLUMN colour")
    assert copy(path).left == ["notes", "rooms.colour"]


@pytest.mark.parametrize(
    ("sabotage", "reason"),
    [
        ("ALTER TABLE seats ADD CHECK (seat = 0)", "seats was refused: new row"),
        ("ALTER TABLE drills ALTER stability TYPE real", "drills did not read back"),
    ],
)
def test_a_copy_that_goes_wrong_half_way_leaves_nothing(path, target, copy, sabotage, reason):
    query(sabotage)
    with pytest.raises(StoreError, match=reason):
        copy(path)
    assert_still_new(target)


def test_a_database_that_has_been_used_is_left_alone(path, target, copy):
    Profiles(target).create({})
    before = everything(target)
    with pytest.raises(PipsmithError, match="already has profiles and tokens"):
        copy(path)
    assert everything(target) == before


def test_a_database_that_is_being_served_must_wait(path, target, copy):
    server = Scratch(target)
    server.beat()
    with pytest.raises(PipsmithError, match="A server is using that"):
        copy(path)
    server.leave()
    copy(path)


def test_a_file_that_another_process_has_open_must_wait(path, copy):
    playing = "games = Database(Path(sys.argv[1])); print(flush=True); input()"
    with process(playing, path), pytest.raises(InUse):
        copy(path)
    copy(path)


def test_a_write_by_a_release_that_takes_no_lock_is_not_lost(path, target, copy, monkeypatch):
    def fill(*arguments, real=module._fill):
        if next(calls) == 0:
            with closing(sqlite3.connect(path)) as old, old:
                old.execute("UPDATE reviews SET packed = zeroblob(100000)")
        real(*arguments)

    calls = count()
    monkeypatch.setattr(module, "_fill", fill)
    with pytest.raises(InUse):
        copy(path)
    assert_still_new(target)
