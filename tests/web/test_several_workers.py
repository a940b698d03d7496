"""`serve --workers`, and separate servers on one PostgreSQL."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import httpx
import psutil
import psycopg
import pytest

from pipsmith.web.address import LOOPBACK, listen
from pipsmith.web.keys import owner_key
from scripts.with_postgresql import cluster
from tests.web.processes import PATIENCE, play_until, refusal, running
from tests.web.served import DIRECT, eventually
from tests.web.test_running import PIPSMITH, run

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="It needs signals."),
]

TWO = ("--workers", "2")


def health(url):
    return httpx.get(f"{url}/health", timeout=PATIENCE, **DIRECT).status_code


def test_several_workers_on_sqlite_are_refused_with_what_to_do(home):
    assert "Set PIPSMITH_DATABASE_URL" in refusal(*TWO)
    assert not home.exists()


def test_workers_take_the_flags_and_stop_cleanly(postgresql, home, bot_folder):
    flags = ("--bot", "mine=mybots:thrifty", "--public-url", "https://dice.example.org")
    with running(*TWO, *flags) as server:
        assert len(server.workers()) == 2
        client = server.client()
        room = client.room("lockin", seats=[{"player": "mine"}, {"name": "Ada"}])
        assert client.at_rest(room)["number"] > 0
        link = client.get(f"/api/rooms/{room['id']}/invitation")["link"]
        assert link.startswith("https://dice.example.org/join/")
        assert run(*PIPSMITH).stdout.split()[-1].startswith(f"{server.url}/enter#")
        assert server.stop() == ""
        assert server.process.returncode == 0
        assert "Traceback" not in server.log
    assert not list(home.glob("server-address*"))
    assert (bot_folder / "imported").read_text().count("\n") == 2


def test_ctrl_c_in_a_terminal_stops_every_process_quietly(postgresql):
    with running(*TWO) as server:
        parent = psutil.Process(server.process.pid)
        for each in (*parent.children(recursive=True), parent):
            each.send_signal(signal.SIGINT)
        server.process.communicate(timeout=PATIENCE)
        assert (server.process.returncode, server.log) == (0, "")


def test_a_dead_worker_is_replaced_and_all_end_with_a_killed_parent(postgresql, home):
    with running(*TWO, "--metrics-port", "0") as server:
        owner = server.client(owner_key(home))
        assert "--host 0.0.0.0" in owner.http.post("/api/network").json()["error"]
        owner.play(owner.room("lockin", seats=[{"name": "Ada"}]), "roll")
        eventually(lambda: server.figure("rooms") == server.figure("move_seconds_count") == 1)
        assert server.figure("processes") == 2
        seconds, dead = server.figure("cpu_seconds_total", kind="server"), server.workers()
        for each in dead:
            each.kill()
        eventually(lambda: len(server.workers() - dead) == 2, PATIENCE)
        eventually(lambda: server.figure("processes") == 2, PATIENCE)
        assert (server.figure("rooms"), server.figure("move_seconds_count")) == (0, 1)
        assert server.figure("cpu_seconds_total", kind="server") > seconds
        assert health(server.url) == 200

        server.process.kill()
        server.process.communicate(timeout=PATIENCE)
        listen(LOOPBACK, server.port).close()


def test_a_hang_up_replaces_every_worker_while_no_move_is_refused(postgresql):
    enough = Event()
    with running(*TWO, "--metrics-port", "0") as server, ThreadPoolExecutor() as players:
        old = server.workers()
        playing = [players.submit(play_until, server.client(), enough) for _ in range(2)]
        try:
            server.process.send_signal(signal.SIGHUP)
            eventually(lambda: "has been replaced" in server.log, PATIENCE)
        finally:
            enough.set()
        made = sum(each.result() for each in playing)
        eventually(lambda: server.figure("move_seconds_count") == made > 0)
        assert len(server.workers()) == len(server.workers() - old) == 2
        assert "Traceback" not in server.log


def test_a_reload_that_cannot_start_or_would_migrate_keeps_the_worker(postgresql, bot_folder):
    with running("--workers", "1", "--bot", "mine=mybots:thrifty") as server:
        old = server.workers()
        with psycopg.connect(postgresql) as database:
            database.execute("UPDATE alembic_version SET version_num = '0004'")
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: "Restart the server" in server.log, PATIENCE)
        (bot_folder / "mybots.py").unlink()
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: "mybots" in server.log, PATIENCE)
        assert (server.workers(), health(server.url)) == (old, 200)


def test_a_server_is_unwell_without_its_database_and_recovers(postgresql, monkeypatch):
    with cluster(durable=False) as database:
        monkeypatch.setenv("PIPSMITH_DATABASE_URL", database.url)
        with running("--workers", "1") as server:
            database.stop()
            try:
                assert health(server.url) == 503
                server.workers().pop().kill()
                eventually(lambda: "Trying again" in server.log, PATIENCE)
            finally:
                database.start()
            assert health(server.url) == 200


def test_a_bad_start_is_one_message(postgresql, bot_folder, monkeypatch):
    assert "nothing" in refusal(*TWO, "--port", "0", "--bot", "mine=mybots:nothing")
    with closing(listen(LOOPBACK, 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in refusal(*TWO, "--port", port)
        assert f"port {port}" in refusal(*TWO, "--port", "0", "--metrics-port", port)
    with socket.socket() as deaf:
        deaf.bind((LOOPBACK, 0))
        url = f"postgresql://{LOOPBACK}:{deaf.getsockname()[1]}/games"
        monkeypatch.setenv("PIPSMITH_DATABASE_URL", url)
        assert "Cannot use the saved games" in refusal(*TWO, "--port", "0")


def test_servers_on_postgresql_share_a_folder_and_a_bare_pipsmith_finds_one_that_is_left(
    postgresql,
):
    with running() as first, running() as second:
        client = first.client()
        room = client.room("lockin")
        assert second.client(client.token).play(room, "roll")["number"] == 2
        second.stop()
        assert run(*PIPSMITH).stdout.split()[-1].startswith(f"{first.url}/enter#")
