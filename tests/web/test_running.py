"""The server as a process of its own."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from pipsmith.web.address import LOOPBACK, USUAL_PORT
from tests.web.processes import refusal, running
from tests.web.served import Client, eventually, match_path

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PIPSMITH = [sys.executable, "-m", "pipsmith"]
# A "browser" that does nothing.
NO_BROWSER = {"BROWSER": f'"{sys.executable}" -c pass %s'}

PIG_COACH = """
from pipsmith.core.evaluation import Appraisal
unit, standing = lambda state: "win", lambda state: None
def appraise(state):
    return [Appraisal(move, 0.5, 0, "Oink.") for move in state.legal_moves()]
"""


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | NO_BROWSER)


@contextmanager
def started(*arguments):
    """The process, and the address that it prints first."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PIPSMITH, *arguments], env=os.environ | NO_BROWSER, **pipes) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.kill()


@contextmanager
def owner_of(url, home):
    client = Client(url, (home / "owner-token").read_text())
    with closing(client.http):
        yield client


def test_a_server_logs_backs_up_while_in_use_and_stops_cleanly(home, tmp_path):
    with started("serve", "--port", "0") as (server, url), owner_of(url, home) as owner:
        room = owner.room("lockin")
        owner.play(room, "roll")
        assert run(*PIPSMITH, "backup", tmp_path / "copy.db").returncode == 0
        assert run(*PIPSMITH, "backup", tmp_path / "copy.db").returncode == 2
        assert "already served" in run(*PIPSMITH, "serve", "--port", "0").stderr
        assert f"being served at {url}" in run(*PIPSMITH, "restore", tmp_path / "copy.db").stderr
        with owner.follow(room) as page:
            page.recv()
            server.terminate()
            _, log = server.communicate()
    assert server.returncode == 0
    assert "POST /api/rooms 201" in log
    assert "Traceback" not in log
    assert not (home / "server-address").exists()
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM entries").fetchone() == (2,)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs signals.")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_worker_warms_up_unasked_and_ends_quietly_with_the_server(ending):
    with started("serve", "--port", "0") as (server, _):
        process = psutil.Process(server.pid)
        while not any("popen_loky" in " ".join(each.cmdline()) for each in process.children()):
            time.sleep(0.01)
        children = process.children()
        # A terminal sends Ctrl-C to them all.
        for each in [process, *children] if ending == "SIGINT" else [process]:
            each.send_signal(getattr(signal, ending))
        # The workers share its output, which so ends only when they have.
        _, log = server.communicate(timeout=60)
    assert "Traceback" not in log
    assert ending == "SIGKILL" or (server.returncode, log) == (0, "")


def test_a_game_added_by_entry_point_is_coached_on_a_worker(home, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples/pig/pig", tmp_path / "pig")
    (tmp_path / "pig/evaluator.py").write_text(PIG_COACH)
    (installed := tmp_path / "pig-1.0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: pig\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text("[pipsmith.games]\npig = pig:GAME\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), *sys.path]))
    with started("serve", "--port", "0") as (_, url), owner_of(url, home) as owner:
        advice = owner.post(f"{match_path(owner.room('pig'))}/hint")
    assert advice["moves"][0]["reason"] == "Oink."


def test_a_bare_pipsmith_passes_a_strangers_port_and_then_reuses_its_server(home):
    with ExitStack() as stranger:
        with suppress(OSError):  # A real stranger will do as well.
            stranger.enter_context(socket.create_server((LOOPBACK, USUAL_PORT)))
        with started() as (_, url), httpx.Client(base_url=url, trust_env=False) as browser:
            assert url.startswith("http://127.0.0.1:")
            assert not url.endswith(str(USUAL_PORT))
            link = run(*PIPSMITH).stdout.split()[-1]
            assert link.startswith(f"{url}/enter#")
            browser.post("/api/tickets/redeem", json={"ticket": link.partition("#")[2]})
            assert browser.get("/api/me").json()["owner"]


@contextmanager
def started_together(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        both = []
        for _ in range(2):
            each = subprocess.Popen([*PIPSMITH, *arguments], env=os.environ | NO_BROWSER, **pipes)
            both.append(stack.enter_context(each))
            stack.callback(each.kill)
        yield both


def test_of_two_servers_started_together_one_serves_and_the_other_names_it():
    with started_together("serve", "--port", "0") as both:
        (nothing, loser), (serving, _) = sorted(
            ((each.stdout.readline(), each) for each in both), key=lambda pair: pair[0]
        )
        assert nothing == ""
        assert f"already served at {serving.split()[-1]}." in loser.stderr.read()
        assert loser.wait() == 2


def test_two_bare_pipsmiths_started_together_open_one_server():
    with started_together() as both:
        first, second = (each.stdout.readline() for each in both)
    assert first == second
    assert first.startswith("pipsmith is at http://127.0.0.1:")


def test_a_public_url_is_answered_to_and_given_in_links(home):
    public = "https://dice.example.org"
    with started("serve", "--port", "0", "--public-url", public) as (_, url):
        headers = {"host": "dice.example.org", "origin": public, "x-forwarded-proto": "https"}
        with owner_of(url, home) as owner:
            link = owner.get(f"/api/rooms/{owner.room('lockin')['id']}/invitation")["link"]
        answer = httpx.get(f"{url}/api/me", headers=headers, trust_env=False)
    assert link.startswith(f"{public}/join/")
    assert "Secure" in answer.headers["set-cookie"]


@pytest.mark.parametrize(
    "arguments",
    [["--public-url", "example.org/dice"], ["--host", "999.1.1.1 x"], ["--port", "70000"]],
)
def test_a_bad_address_is_refused_in_one_line(arguments):
    done = run(*PIPSMITH, "serve", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("days", ["0", "-1", "1.5", "9" * 400])
def test_clearing_takes_a_whole_number_of_days(days):
    assert "--clear-after" in refusal(f"--clear-after={days}")


def test_a_server_clears_out_only_what_is_older_than_it_is_told(served, home):
    ada, ben = served.client(), served.client()
    old, recent = ada.room("lockin"), ben.room("lockin")
    served.stop()
    with closing(sqlite3.connect(home / "pipsmith.db")) as database, database:
        for room, days in ((old, 31), (recent, 29)):
            used_at = time.time() - days * 24 * 3600
            database.execute("UPDATE rooms SET used_at = ? WHERE id = ?", (used_at, room["id"]))
    with running("--clear-after", "30") as server:
        eventually(lambda: "Cleared out" in server.log)
    served.start()
    assert [len(each.get("/api/rooms")) for each in (ada, ben)] == [0, 1]


def test_the_example_client_plays_a_game(served):
    done = run(sys.executable, ROOT / "examples/client.py", served.url)
    assert done.returncode == 0, done.stderr
    assert "win" in done.stdout.splitlines()[-2]


def test_no_acknowledged_move_is_lost_doubled_or_rerolled_by_a_kill():
    done = run(sys.executable, ROOT / "benchmarks/server_soak.py", "--kills=4", "--tables=6")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "4 kills" in done.stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_hung_bot_ends_with_the_server(home, bot_folder, stop):
    with started("--bot", "stuck=mybots:hangs") as (server, url), owner_of(url, home) as owner:
        assert "to give it a --bot" in run(*PIPSMITH, "--bot", "mine=mybots:thrifty").stderr
        owner.room("lockin", seats=[{"player": "stuck"}])
        while not (bot_folder / "hung").exists():
            time.sleep(0.05)
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(stop)
        assert "Traceback" not in server.communicate(timeout=60)[1]
    _, alive = psutil.wait_procs(children, timeout=5)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
