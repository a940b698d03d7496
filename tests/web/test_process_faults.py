"""A process, or the database, fails at the worst moment, and the room comes through."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from pipsmith.store.errors import StoreError
from pipsmith.store.matches import Matches
from pipsmith.store.scratch import Scratch, metadata
from pipsmith.web import live_rooms, turn_runner
from pipsmith.web.live_room import LiveRoom
from tests.web.served import eventually, match_path
from tests.web.served_apart import two_processes
from tests.web.test_two_servers import Table, frame_with, move

BOTS = [{"player": "casual"}] * 2


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(live_rooms, "CHECK_SECONDS", 0.1)
    monkeypatch.setattr(turn_runner, "TAKE_OVER_SECONDS", 0.2)


@contextmanager
def failing(owner, name, *, afterwards=False, when=lambda *_: True):
    """A method fails once as the database does: before its work, or `afterwards`."""
    real, failed = getattr(owner, name), []

    def fail(*arguments):
        if failed or not when(*arguments):
            return real(*arguments)
        if afterwards:
            real(*arguments)
        failed.append(True)
        raise StoreError("here", "the connection broke. Nothing was changed")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        yield
        eventually(lambda: failed)


def online(client, table):
    return [each["name"] for each in client.get(table.path)["members"] if each["connected"]]


# The database


def test_a_move_whose_commit_was_in_doubt_is_made_once_and_shown_everywhere(two_servers):
    table = Table(two_servers)
    match = table.ada[0].match(table.room)
    with table.ben[0].follow(table.room) as here, table.ben[1].follow(table.room) as there:
        with failing(two_servers[0].site.database, "commit", afterwards=True):
            assert move(table.ada[0], table.room, match).status_code == 503
        for page in (here, there):
            frame_with(page, lambda frame: frame.get("number", 0) > match["number"])
        assert [move(each, table.room, match).status_code for each in table.ada] == [409, 409]


@pytest.mark.both_databases
def test_a_rematch_that_is_saved_but_not_read_back_is_the_rooms_game(served, client):
    room = client.room("lockin", seats=[{"name": "Ada"}, {"name": "Ben"}])
    path, first = f"/api/rooms/{room['id']}", room["match"]
    client.post(f"{match_path(room)}/abandon", after=first["number"])
    with failing(Matches, "read"):
        answer = client.http.post(f"{path}/rematch")
    assert answer.status_code == 503
    assert "the change was saved" in answer.json()["error"]
    assert client.http.post(f"{path}/rematch").status_code == 409
    assert client.match(room)["id"] == first["id"] + 1


def test_a_page_that_could_not_be_drawn_is_drawn_when_the_database_is_back(served, client):
    room = client.room("lockin")
    with client.follow(room) as page:
        page.recv(20)
        with failing(LiveRoom, "frame"):
            number = move(client, room).json()["number"]
        frame_with(page, lambda frame: frame.get("number") == number)


def test_bots_start_in_a_room_whose_opening_failed_half_way(served, client):
    with failing(served.site.peers, "noted"):
        answer = client.http.post("/api/rooms", json={"game": "lockin", "seats": BOTS})
    assert answer.status_code == 503
    (room,) = client.get("/api/rooms")
    eventually(lambda: client.match(room)["number"] > 3)


def test_a_note_that_could_not_be_read_is_read_later(two_servers):
    table = Table(two_servers)
    with table.ben[1].follow(table.room) as page:
        eventually(lambda: online(table.ada[0], table) == ["Ben"])
        reader = two_servers[0].site.peers.scratch
        with failing(Scratch, "read", when=lambda scratch, _: scratch is reader):
            page.close()
        eventually(lambda: not online(table.ada[0], table))


def test_who_is_there_is_known_again_after_a_crash_has_emptied_the_notes(two_servers):
    table, first = Table(two_servers), two_servers[0]
    with table.ada[1].follow(table.room):
        eventually(lambda: online(table.ada[0], table) == ["Ada"])
        first.stop()
        for each in metadata.sorted_tables:
            two_servers[1].site.database.execute(each.delete())
        first.start()
        eventually(lambda: online(table.ada[0], table) == ["Ada"])


@pytest.mark.both_databases
@pytest.mark.parametrize("asked", [True, False])
def test_a_database_that_has_gone_back_is_believed(served, client, asked, monkeypatch):
    room = client.room("lockin")
    first = room["match"]["number"]
    if asked:
        monkeypatch.setattr(LiveRoom, "followed", False)
    with client.follow(room) as page:
        number = move(client, room).json()["number"]
        frame_with(page, lambda frame: frame.get("number") == number)
        with served.site.database.writing() as connection:
            connection.execute(text(f"DELETE FROM entries WHERE number > {first}"))
            connection.execute(text("UPDATE rooms SET version = 0"))
        if asked:
            assert client.match(room) == room["match"]
        frame_with(page, lambda frame: frame.get("number") == first)


# A process


def test_trouble_on_one_is_over_when_the_other_plays_on(two_servers, monkeypatch):
    first, second = two_servers
    host = first.client()
    host.ask("PATCH", "/api/me", {"speed": "fast"})

    def refuse(*_):
        raise StoreError("here", "it is out of reach")

    monkeypatch.setattr(first.site.database, "commit", refuse)
    room = host.room("lockin", seats=BOTS)

    def notice(frame):
        return frame.get("regions", {}).get("notice")

    with host.follow(room) as page:
        frame_with(page, lambda frame: "out of reach" in (notice(frame) or ""))
        with second.client(host.token).follow(room):
            frame_with(page, lambda f: notice(f) is not None and "out of reach" not in notice(f))


def test_a_room_that_falls_idle_as_it_is_entered_is_opened_anew(two_servers, monkeypatch):
    table, (_, second) = Table(two_servers), two_servers
    rooms, version_of = second.site.live_rooms, live_rooms.version_of

    def falling_idle(database, room):
        monkeypatch.setattr(live_rooms, "version_of", version_of)
        rooms.rooms[room].used_at -= live_rooms.IDLE_SECONDS + 1
        asyncio.run_coroutine_threadsafe(rooms.check_rooms(), second.loop).result()
        return version_of(database, room)

    monkeypatch.setattr(live_rooms, "version_of", falling_idle)
    with table.ben[1].follow(table.room):
        eventually(lambda: online(table.ada[0], table) == ["Ben"])


@pytest.fixture
def processes(postgresql):
    with two_processes() as both:
        yield both


def test_bots_go_on_while_their_process_is_frozen_and_it_catches_up(processes):
    first, second = processes
    host = first.client()
    host.ask("PATCH", "/api/me", {"speed": "fast"})
    other = second.client(host.token)
    room = host.room("lockin", seats=BOTS, seed=3, options={"rounds": 2})
    with host.follow(room) as here, other.follow(room, max_queue=None) as there:
        number = frame_with(there, lambda frame: frame.get("number", 0) > 1)["number"]
        with first.frozen():
            other.ask("PATCH", "/api/me", {"speed": "instant"})
            # It may have frozen with the room locked, which PostgreSQL ends after 20 seconds.
            eventually(lambda: other.match(room)["status"] == "finished", 60)
        last = other.match(room)["number"]
        assert last > number
        frame_with(here, lambda frame: frame.get("number") == last)
    unhindered = other.room("lockin", seats=BOTS, seed=3, options={"rounds": 2})
    other.at_rest(unhindered)
    records = [host.get(f"{match_path(each)}/record")["moves"] for each in (room, unhindered)]
    assert records[0] == records[1]


def test_a_timer_runs_out_though_the_process_that_set_it_is_killed(processes):
    table = Table(processes, timer=2)
    with table.ben[1].follow(table.room) as page, ThreadPoolExecutor(1) as thread:
        number = json.loads(page.recv(20))["number"]
        waiting = thread.submit(table.ben[1].get, f"{match_path(table.room)}?after={number}")
        processes[0].process.kill()
        assert waiting.result()["seats"][0]["absence"] == "away"
        frame_with(page, lambda frame: frame.get("number", 0) > number)
