"""What long games may cost the server itself, in replays, memory and threads."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import pipsmith
from pipsmith.tables.timeline import Timeline
from pipsmith.web import live_rooms as live_rooms
from pipsmith.web.limits import THREADS
from tests.web.served import match_path

RECORD = {
    "format": 1,
    "game": "lockin",
    "moves": ["roll", "dice 4 4 1 6 2 4 3 5 1", "lock 4", "stop"],
}


@pytest.fixture
def replays(monkeypatch):
    """The length of each replay that the server's own process makes."""
    lengths, along = [], Timeline.along

    def counted(*arguments):
        timeline = along(*arguments)
        lengths.append(len(timeline.steps))
        return timeline

    monkeypatch.setattr(Timeline, "along", counted)
    return lengths


def upload(client):
    return client.ask("POST", "/api/records", RECORD)


def test_an_upload_or_a_retry_is_replayed_only_when_its_steps_are_wanted(client, replays):
    room = upload(client)
    assert (client.match(room)["actor"], replays) == (1, [])
    client.post(f"{match_path(room)}/abandon", after=4)
    assert replays == []
    again = client.post(f"{match_path(room)}/retry", at=3)
    assert (again["match"]["moves"], replays) == (["roll", "stop"], [4])


def test_an_upload_deals_on_as_a_replay_of_it_would(client, tmp_path):
    record = RECORD | {"moves": [*RECORD["moves"], "roll"]}
    room = client.ask("POST", "/api/records", record)
    seed = client.post(f"{match_path(room)}/abandon", after=6)["seed"]
    (tmp_path / "game.json").write_text(json.dumps(record))
    match = pipsmith.load(tmp_path / "game.json", seed=seed)
    match.deal()
    assert client.get(f"{match_path(room)}/record")["moves"] == list(map(str, match.moves))


def test_a_list_replays_a_game_once_for_each_change(client, replays):
    room = upload(client)
    for page in ("/", "/games", "/"):
        assert "From a record" in client.http.get(page).text
    assert replays == [4]
    client.post(f"{match_path(room)}/abandon", after=4)
    assert "Abandoned" in client.http.get("/games").text


def test_long_games_past_the_limit_forget_their_steps_and_play_on(served, client, monkeypatch):
    monkeypatch.setattr(live_rooms, "LONG_STEPS", 5)
    monkeypatch.setattr(live_rooms, "STEPS_KEPT", 13)
    monkeypatch.setattr(live_rooms, "REST_SECONDS", 3600)
    short, *long = [client.room("lockin"), *(upload(client) for _ in range(3))]
    before = [client.play(room, "roll") for room in (short, *long)]

    async def trimmed():
        served.site.live_rooms.trim()
        await asyncio.sleep(0)
        tables = (live.room.current for live in served.site.live_rooms.rooms.values())
        return [table.steps_in_memory for table in tables]

    assert asyncio.run_coroutine_threadsafe(trimmed(), served.loop).result() == [2, 0, 6, 6]
    monkeypatch.setattr(live_rooms, "REST_SECONDS", 0)
    assert asyncio.run_coroutine_threadsafe(trimmed(), served.loop).result() == [0, 0, 6, 6]
    assert client.match(long[0]) == before[1]
    move = before[1]["moves"][0]
    client.play(long[0], move)
    assert client.get(f"{match_path(long[0])}/record")["moves"][::6] == ["roll", move]


def test_one_hosts_slow_replays_leave_threads_for_other_tables(served, client, monkeypatch):
    other, rooms = served.client(), [upload(client) for _ in range(THREADS + 3)]
    others_room, begun, release = other.room("lockin"), threading.Semaphore(0), threading.Event()
    along = Timeline.along

    def slowly(*arguments):
        begun.release()
        release.wait()
        return along(*arguments)

    monkeypatch.setattr(Timeline, "along", slowly)
    with ThreadPoolExecutor(len(rooms)) as threads:
        pages = [threads.submit(client.http.get, room["page"]) for room in rooms]
        try:
            assert all(begun.acquire(timeout=60) for _ in range(THREADS))
            assert other.play(others_room, "roll")["number"] == 2
            assert not begun.acquire(timeout=0.2)
        finally:
            release.set()
        assert all(page.result().is_success for page in pages)
