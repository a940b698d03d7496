"""What the migrations make of the states that release 0.1 could leave."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pipsmith.store.database import Database
from pipsmith.store.erasing import erase
from pipsmith.store.matches import ANYWHERE, Matches
from pipsmith.store.played import assistance_in
from pipsmith.store.schema import OWNER
from pipsmith.tables.holders import names_for
from pipsmith.tables.rooms import open_room

RELEASE = Path(__file__).parent.parent / "releases" / "0.1" / "pipsmith.db"
BEN = 2


@pytest.fixture
def migrated(tmp_path):
    opened = []

    def migrated(script=""):
        path = shutil.copy(RELEASE, tmp_path)
        with closing(sqlite3.connect(path)) as old:
            old.executescript(script)
        opened.append(Database(Path(path)))
        return opened[-1]

    yield migrated
    for each in opened:
        each.close()


def test_the_host_keeps_their_seats_when_the_role_passes_on(migrated):
    database = migrated()
    for number in (12, 13):
        open_room(database, number).pass_host(OWNER, BEN)
        assert [seat.held_by for seat in open_room(database, number).seats] == [OWNER, BEN]


def test_a_run_whose_seat_was_moved_stays_in_its_hosts_career(migrated):
    database = migrated(
        "INSERT INTO members VALUES (6, 2, 'You (2)'); UPDATE seats SET holder = 2 WHERE match = 6"
    )
    room = open_room(database, 6)
    room.play(BEN, 6, [str(room.current.state.legal_moves()[0])], room.current.number)
    runs = [sorted(run.id for run in Matches(database, who).career("lockwork")) for who in (1, 2)]
    assert runs == [[5, 6, 11], []]


def test_a_name_that_was_copied_to_try_a_decision_again_can_be_erased(migrated):
    database = migrated(
        """UPDATE matches SET note = '{"again": {"room": 13, "match": 12}}' WHERE id = 1;"""
        """UPDATE matches SET note = '{"again": {"room": 1, "match": 1}}' WHERE id = 2;"""
        "UPDATE seats SET name = 'Ben' WHERE match IN (1, 2) AND seat = 1"
    )
    erase(database, BEN, ["crib"])
    assert [names[1] for names in Matches(database).names([1, 2]).values()] == [
        "Former player 2"
    ] * 2


def test_a_guest_who_had_left_gets_their_earlier_games_back(migrated):
    database = migrated(
        "UPDATE seats SET name = 'Ben', bot = NULL, holder = 2 WHERE match = 1 AND seat = 1"
    )
    assert 1 in [each.id for each in Matches(database, BEN).recent(20)]
    assert open_room(database, 1).member_on(BEN) is None


def test_the_seat_called_you_goes_by_its_hosts_name(migrated):
    room = open_room(migrated("UPDATE members SET name = 'Ada' WHERE room = 1"), 1)
    assert names_for(BEN, room.current.seats) == ("Ada", "Brass")


def test_a_game_between_names_that_look_alike_opens_and_goes_on(migrated):
    database = migrated(
        "UPDATE seats SET name = 'Zoë' WHERE match = 12 AND seat = 0;"
        "UPDATE seats SET name = 'Zoe\u0308\u200b' WHERE match = 12 AND seat = 1"
    )
    room = open_room(database, 13)
    room.stand_in(OWNER, 1)
    room.abandon(OWNER, 12, room.current.number)
    room.rematch(OWNER)
    assert room.current.names == ("Zoe\u0308 (2)", "Zoë")


def test_a_release_that_is_still_running_cannot_save_a_room_the_old_way(migrated):
    with closing(sqlite3.connect(migrated().path)) as old, pytest.raises(sqlite3.OperationalError):
        old.execute("INSERT INTO members (room, profile, name) VALUES (1, 2, 'Ben')")


def test_a_match_that_had_hints_is_known_to_have_had_them_somewhere(migrated):
    database = migrated("UPDATE matches SET hinted = (id = 2)")
    assert [assistance_in(database, match).hints for match in (1, 2)] == [set(), {ANYWHERE}]
