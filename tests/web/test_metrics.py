"""What `--metrics-port` gives."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.web.processes import running
from tests.web.served import eventually, match_path

pytestmark = pytest.mark.slow


@pytest.fixture
def server():
    with running("--metrics-port", "0") as server:
        yield server


def test_play_and_refusals_are_counted_on_a_loopback_port(server):
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if not c.raddr]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"] * 2
    client = server.client()
    room = client.room("lockin", seats=[{"name": "Ada"}], seed=7)
    with client.follow(room):
        client.play(room, "roll")
        moves = f"{match_path(room)}/moves"
        assert client.http.post(moves, json={"moves": ["roll"], "after": 0}).status_code == 409
        assert client.http.get("/", headers={"origin": "https://example.org"}).status_code == 403
        eventually(lambda: server.figure("sockets") == server.figure("rooms") == 1)
    eventually(lambda: server.figure("sockets") == 0)
    route = "/api/rooms/{room}/matches/{match}/moves"
    assert server.figure("request_seconds_count", method="POST", route=route) == 2
    assert server.figure("move_seconds_count") == 1
    assert server.figure("refusals_total", status="409", reason="StaleMove") == 1
    assert server.figure("refusals_total", status="403", reason="OtherSite") == 1
    assert server.figure("refusals_total") == 2
    assert server.figure("memory_bytes", kind="server") > 20_000_000
    assert 'pipsmith_waiting{queue="heavy_work"}' in server.metrics()
    assert client.http.get("/metrics").status_code == 404


def test_each_saved_move_is_counted_once_by_who_made_it(server, home):
    client = server.client()
    room = client.room("lockin", seats=[{"player": "casual"}, {"name": "Ada"}], seed=7)
    client.at_rest(room)
    client.play(room, "roll")
    client.http.post(f"{match_path(room)}/moves", json={"moves": ["roll"], "after": 0})
    with closing(sqlite3.connect(home / "pipsmith.db")) as database:
        ((by_bot,),) = database.execute("SELECT count(*) FROM entries WHERE kind = 'bot'")
    counted = [server.figure("moves_total", by=by) for by in ("person", "table", "bot")]
    assert counted == [1, 0, by_bot]
    assert by_bot > 0
    assert 'pipsmith_waiting{queue="writes"}' in server.metrics()


def test_nothing_that_a_visitor_sends_reaches_a_label(server):
    def series_after(word, method):
        client = server.client()
        room = client.room("lockin", seats=[{"name": word}, {"player": "open"}])
        for path in ("/", "/static/", "/api/rooms/", f"/join/{room['id']}/", "/?"):
            client.http.get(path + word)
            client.http.request(method, path + word)
        client.get("/health")
        eventually(lambda: "/health" in server.metrics())
        assert word not in server.metrics()
        assert client.token not in server.metrics()
        return {line.rpartition(" ")[0] for line in server.metrics().splitlines()}

    assert series_after("Wilhelmina", "PURGE") == series_after("Bartholomew", "SEARCH")


def test_a_server_without_metrics_does_not_load_them():
    script = "import sys, pipsmith.cli.serving, pipsmith.web.server; print(*sys.modules)"
    assert "prometheus" not in subprocess.check_output([sys.executable, "-c", script], text=True)
