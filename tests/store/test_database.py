import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from pipsmith.store import schema
from pipsmith.store.database import Database
from pipsmith.store.errors import StaleMove, StoreError
from pipsmith.store.matches import Entry, Matches, MatchProgress, MatchSettings, NoSuchMatch, Seat
from pipsmith.store.profiles import Profiles

TERMS = MatchSettings("lockin", 1, {"players": 1}, "7", seed_chosen=True, real_dice=False)
LIVE = MatchProgress("live", None)


@pytest.mark.both_databases
def test_the_migrations_build_the_schema(database, saved_in):
    # On SQLite, Alembic takes a default of empty text to differ from itself.
    settings = {"compare_server_default": saved_in == "postgresql"}
    with database.reading() as connection:
        context = MigrationContext.configure(connection, opts=settings)
        assert compare_metadata(context, schema.metadata) == []


def test_the_schema_names_the_latest_migration():
    config = Config()
    config.set_main_option("script_location", "pipsmith.store:migrations")
    assert ScriptDirectory.from_config(config).get_heads() == [schema.REVISION]


def test_commits_survive_a_power_cut(database, journal_mode):
    settings = {"synchronous": 3, "fullfsync": 1, "journal_mode": journal_mode}
    with database.reading() as connection:
        for name, value in settings.items():
            assert connection.exec_driver_sql(f"PRAGMA {name}").scalar() == value


def test_a_write_holds_the_lock_from_its_start(database):
    rival = sqlite3.connect(database.path, timeout=0)
    with closing(rival), database.writing(), pytest.raises(sqlite3.OperationalError, match="lock"):
        rival.execute("BEGIN IMMEDIATE")


def test_a_newer_database_is_refused_and_left_alone(database):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    database.close()
    before = database.path.read_bytes()
    with pytest.raises(StoreError, match="newer pipsmith"):
        Database()
    assert database.path.read_bytes() == before


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.db"
    path.write_text("my notes " * 100)
    with pytest.raises(StoreError, match=r"notes\.db: file is not a database"):
        Database(path)
    assert path.read_text() == "my notes " * 100


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="PIPSMITH_HOME"):
        Database(tmp_path / "file" / "pipsmith.db")


def test_odd_characters_in_the_path_are_just_characters(tmp_path):
    with closing(Database(tmp_path / "50% off? #é" / "pipsmith.db")) as database:
        assert Matches(database).create(TERMS, [Seat("Ada")], [], LIVE) == 1
    assert database.path.exists()


@pytest.mark.both_databases
def test_of_many_rivals_for_one_number_exactly_one_wins(home):
    def append(move):
        try:
            matches.append(match, 0, [Entry("person", move), Entry("dealer", move)], LIVE)
        except StaleMove:
            return None
        return move

    with closing(Database()) as database, ThreadPoolExecutor(4) as pool:
        matches = Matches(database)
        match = matches.create(TERMS, [Seat("Ada")], [], LIVE)
        (winner,) = filter(None, pool.map(append, "abcdefgh"))
        assert [entry.move for entry in matches.read(match)[2]] == [winner, winner]


@pytest.mark.parametrize("number", [2, 0, -1, 10**30])
@pytest.mark.both_databases
def test_an_unknown_match_is_refused(matches, number):
    matches.create(TERMS, [Seat("Ada")], [], LIVE)
    with pytest.raises(NoSuchMatch):
        matches.read(number)


@pytest.mark.both_databases
def test_the_latest_played_is_listed_first(matches):
    first, second = (matches.create(TERMS, [Seat("Ada")], [], LIVE) for _ in range(2))
    matches.append(first, 0, [Entry("abandon")], MatchProgress("abandoned", None))
    assert [each.id for each in matches.recent(5)] == [first, second]
    assert [each.id for each in matches.recent(5, status="live")] == [second]
    assert matches.recent(5, game="crib") == []


@pytest.mark.both_databases
def test_json_keeps_its_order_and_any_text_and_loses_only_what_json_lacks(database):
    profile, _ = Profiles(database).create({"z\0": "\ud800", "a": [10**30, float("nan")]})
    kept = Profiles(database).preferences(profile)
    assert list(kept.items()) == [("z\0", "\ud800"), ("a", [10**30, None])]
