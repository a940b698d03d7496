"""A process that stops while another goes on."""

import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from pipsmith.tables.table import Table
from pipsmith.web import server
from pipsmith.web.address import LOOPBACK
from tests.web.served import eventually, match_path


@pytest.fixture
def stop_first(two_servers, monkeypatch):
    """Begins to stop the first, and returns once it has closed this page's socket."""
    monkeypatch.setattr(server, "_HAND_OVER_SECONDS", 3)
    with ThreadPoolExecutor() as threads:

        def stop(page):
            stopping = threads.submit(two_servers[0].stop)
            with pytest.raises(ConnectionClosed, match="1012"):
                eventually(lambda: not page.recv())
            return stopping

        yield stop


def test_a_stopping_process_takes_no_connection_and_answers_those_it_has(
    two_servers, stop_first, monkeypatch
):
    first, second = two_servers
    client, begun, go_on, play = first.client(), threading.Event(), threading.Event(), Table.play
    room, checker = client.room("lockin", seed=7), first.client()
    assert checker.get("/health")["status"] == "ok"

    def slowly(*arguments, **options):
        begun.set()
        go_on.wait(20)
        play(*arguments, **options)

    monkeypatch.setattr(Table, "play", slowly)
    with client.follow(room) as page, ThreadPoolExecutor() as threads:
        page.recv()
        move = {"moves": ["roll"], "after": 0}
        moving = threads.submit(client.http.post, f"{match_path(room)}/moves", json=move)
        assert begun.wait(20)
        stopping = stop_first(page)
        go_on.set()
        assert checker.http.get("/health").status_code == 503
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection((LOOPBACK, first.site.address.port))
        assert (moving.result().status_code, moving.result().headers["connection"]) == (
            200,
            "close",
        )
    stopping.result()
    assert second.client(client.token).match(room)["number"] == 2


def test_a_request_that_waits_for_a_move_is_answered_at_a_stop(served, client):
    room = client.room("lockin", seats=[{"name": "Ada"}])
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(client.get, f"{match_path(room)}?after=0")
        eventually(lambda: served.site.live_rooms.rooms[room["id"]].followed)
        served.restart()
        assert waiting.result()["number"] == 0


def test_bots_play_on_where_the_page_goes(two_servers, stop_first):
    first, second = two_servers
    client = first.client()
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    room = client.room("lockin", seats=[{"player": "casual"}, {"player": "casual"}], seed=7)
    with client.follow(room) as page:
        page.recv()
        stopping = stop_first(page)
    client = second.client(client.token)
    with client.follow(room):
        stopping.result(30)
        left_at = client.match(room)["number"]
        eventually(lambda: client.match(room)["number"] > left_at)


def test_a_timer_keeps_its_deadline_where_the_page_goes(two_servers, stop_first):
    first, second = two_servers
    host, guest = first.client(), first.client()
    room = host.room("lockin", seats=[{"player": "open"}, {"name": "Ada"}])
    guest.join(host, room, "Ben")
    host.ask("PATCH", f"/api/rooms/{room['id']}", {"timer": 60})
    host.post(f"/api/rooms/{room['id']}/start")

    def seconds_left(client):
        with client.follow(room) as page:
            return float(re.search(r'data-seconds=\\"([\d.]+)', page.recv(20))[1])

    eventually(lambda: seconds_left(guest) < 58)
    with guest.follow(room) as page:
        stop_first(page)
    time.sleep(0.5)  # A page takes a moment to come back.
    assert seconds_left(second.client(guest.token)) < 58
