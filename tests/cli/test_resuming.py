"""The terminal, beside a browser's people and with records that leave things unsaid."""

import json
import shutil

import pytest

from pipsmith.core.registry import find
from pipsmith.store.errors import StaleMove
from pipsmith.store.matches import Matches
from pipsmith.store.profiles import Profiles
from pipsmith.store.schema import OWNER
from pipsmith.tables.rooms import open_room
from pipsmith.tables.table import Table
from pipsmith.web.launch import address_published
from tests.cli.test_screen import pytestmark as needs_a_terminal
from tests.cli.test_screen import window
from tests.store.test_migrations import RELEASE
from tests.web.served import serving

pytestmark = needs_a_terminal
LOCKIN = find("lockin").set_up({})


@pytest.fixture
def visitor(database):
    return Profiles(database).create({})[0]


@pytest.fixture
def old_record(tmp_path):
    path = tmp_path / "old.json"
    path.write_text(
        json.dumps({"format": 1, "game": "lockin", "names": ["Ada", "Steel"], "moves": []})
    )
    return path


def seat_a_guest(database, guest):
    room = open_room(database, 1)
    room.vacate(OWNER, 1)
    room.join(guest, "Dora", sit=True)


def test_a_bot_cannot_move_for_a_guest_who_has_since_taken_its_seat(database, matches, visitor):
    table = Table.start(matches, LOCKIN, seed=7)
    table.play("roll", "lock 2", "stop", after=0)
    seat_a_guest(database, visitor)
    with pytest.raises(StaleMove):
        table.advance()
    assert not table.bot_to_move()


def test_the_table_stops_when_a_guest_sits_down(database, matches, visitor):
    with window("play lockin --seed 7 --pace 0") as table:
        table.shows("Roll")
        seat_a_guest(database, visitor)
        table.child.send("\r")
        table.shows("Game 1 has guests, so it goes on in the browser.")
    assert matches.last_number(1) == 0


def test_another_visitors_game_is_played_only_after_a_warning(run, database, matches, visitor):
    Table.start(Matches(database, visitor), LOCKIN)
    refused = run("resume 1", "roll")
    assert (refused.code, "another visitor's" in refused.err) == (2, True)
    assert matches.last_number(1) == 0
    with window("resume 1") as table:
        table.shows("your moves would count as theirs")
        table.child.send("y")
        table.shows("Roll")


def test_a_finished_game_is_not_undone_once_its_room_has_gone_on(run, database, matches):
    turn = ("roll", "dice 1 1 1 2 2 2 3 3 3", "lock 1", "stop")
    run("play lockin --real-dice --rounds 1 --seats Ada", *turn)
    open_room(database, 1).rematch(OWNER)
    assert "stays as it ended" in run("resume 1", "undo").err
    assert Table(matches, 1).status == "finished"


def test_a_person_is_asked_what_an_old_record_leaves_unsaid(matches, old_record):
    with window(f"resume {old_record}") as table:
        table.shows("bot: casual")
        table.child.send("222r\r")
        table.shows("Ada's turn")
    saved = Table(matches, 1)
    assert ([seat.bot for seat in saved.seats], saved.real_dice) == ([None, None], True)


def test_piped_input_is_told_the_guess(run, old_record):
    ran = run(["resume", old_record], "roll")
    assert (ran.code, "dealt dice and a bot as Steel" in ran.err) == (0, True)


def test_no_command_migrates_the_games_of_a_server_that_is_running(run, home, monkeypatch):
    """A server of this release stands in for the older one, whose folder has the same key."""
    old = home.with_name("old")
    old.mkdir()
    with serving() as served, address_published(old, served.url):
        for file in (RELEASE, home / "owner-token"):
            shutil.copy(file, old)
        monkeypatch.setenv("PIPSMITH_HOME", str(old))
        refused = run("history")
        assert (refused.code, "Restart it first" in refused.err) == (2, True)
        assert (old / "pipsmith.db").read_bytes() == RELEASE.read_bytes()
    assert run("history").code == 0
