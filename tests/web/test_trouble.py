"""What goes wrong around a server, and that play goes on."""

import asyncio
import json
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import httpx

from pipsmith.web import live_rooms as live_rooms
from pipsmith.web.visitors import Preferences, Visitor
from pipsmith.web.watcher import BACKLOG, BEHIND, Watcher
from tests.web.served import match_path

ROLL = {"moves": ["roll"], "after": 0}


def beside(served):
    return closing(sqlite3.connect(served.site.database.path, isolation_level=None))


def test_a_locked_database_refuses_the_move_and_play_goes_on_after(served, client):
    room = client.room("lockin", seed=7)
    with beside(served) as other:
        other.execute("BEGIN IMMEDIATE")
        answer = client.http.post(f"{match_path(room)}/moves", json=ROLL)
    assert answer.status_code == 503
    assert "locked. Nothing was changed" in answer.json()["error"]
    assert str(served.site.database.path) not in answer.text
    assert client.match(room) == room["match"]
    assert client.play(room, "roll")["events"] == ["You open with 2 2 6 3 5 4 2 3 6."]


def test_a_full_database_refuses_the_move_and_play_goes_on_after(served, client):
    room = client.room("lockin", seats=[{}] * 8, options={"rounds": 20}, seed=7)

    def cap(pages):
        with served.site.database.reading() as connection:
            connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}")

    cap(1)  # SQLite takes this to mean no larger than now.
    match = room["match"]
    while True:
        body = {"moves": match["moves"][:1], "after": match["number"]}
        answer = client.http.post(f"{match_path(room)}/moves", json=body)
        if not answer.is_success:
            break
        match = answer.json()
    assert (answer.status_code, "full" in answer.json()["error"]) == (503, True)
    assert client.match(room) == match
    cap(10**6)
    assert client.post(f"{match_path(room)}/moves", **body)["number"] > match["number"]


def test_a_bot_held_up_by_the_database_says_so_and_goes_on_by_itself(served, client):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    room = client.room("lockin", seats=[{"player": "casual"}, {}])
    with client.follow(room) as page:
        page.recv()
        with beside(served) as other:
            other.execute("BEGIN IMMEDIATE")
            frames = map(json.loads, iter(page.recv, None))
            held = next(f for f in frames if "locked" in f.get("regions", {}).get("notice", ""))
        later = next(frame for frame in frames if frame.get("number", 0) > held["number"])
    assert "locked" not in later["regions"]["notice"]


def test_one_damaged_match_does_not_take_down_the_rest(served, client):
    damaged, sound = client.room("lockin"), client.room("lockin")
    client.play(damaged, "roll")
    with beside(served) as other:
        other.execute("UPDATE entries SET move = 'dice 9' WHERE number = 2")
    served.restart()
    answer = client.http.get(damaged["page"])
    assert (answer.status_code, "cannot be replayed" in answer.text) == (409, True)
    assert "This game is damaged" in client.http.get("/").text
    assert client.play(sound, "roll")["number"] == 2


def test_a_client_that_stops_halfway_or_never_reads_holds_nobody_up(served, client):
    room, address = client.room("lockin", seats=[{}] * 8), urlsplit(served.url)
    with socket.create_connection((address.hostname, address.port)) as silent:
        silent.sendall(b"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        with client.follow(room, max_queue=1, close_timeout=0):
            match = room["match"]
            for _ in range(2 * BACKLOG):
                match = client.play(room, match["moves"][0])
    assert match["number"] > 2 * BACKLOG


def test_a_page_far_behind_is_dropped_instead_of_queued_for():
    watcher = Watcher(Visitor(1, Preferences()))
    for _ in range(BACKLOG + 1):
        watcher.post("frame")
    assert (watcher.outbox.qsize(), watcher.outbox.get_nowait()) == (1, BEHIND)


def test_an_idle_room_leaves_memory_and_comes_back_whole(served, client, monkeypatch):
    idle, watched = client.room("lockin"), client.room("lockin")
    match = client.play(idle, "roll")
    with client.follow(watched) as page:
        page.recv()
        monkeypatch.setattr(live_rooms, "IDLE_SECONDS", 0)
        asyncio.run_coroutine_threadsafe(served.site.live_rooms.check_rooms(), served.loop).result()
        assert client.get("/health")["rooms"] == 1
    assert client.match(idle) == match


def test_a_backup_restored_without_the_owners_key_still_knows_its_guests(served, client, home):
    room, cookie = client.room("lockin"), f"{served.site.cookie}={client.token}"
    (home / "owner-token").unlink()
    served.restart()
    assert served.site.cookie not in cookie
    answer = httpx.get(served.url + room["page"], headers={"cookie": cookie}, trust_env=False)
    assert answer.status_code == 200
