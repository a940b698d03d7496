"""The terminal, with PIPSMITH_DATABASE_URL set."""

import os
import shutil
import signal
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

from pipsmith.cli.serving import ServeFlags, _site
from pipsmith.core.errors import BadOption
from pipsmith.store.database import Database
from pipsmith.web.address import LOOPBACK, Address, listen
from pipsmith.web.launch import address_published
from pipsmith.web.limits import Rates
from pipsmith.web.site import Site
from scripts.with_postgresql import programs
from tests.postgresql import new_database, query
from tests.releases.test_releases import RELEASES, answer, answers, as_then
from tests.web.served import DIRECT, serving
from tests.web.test_restored import arrival, invitation

pytestmark = pytest.mark.slow

SECRET, OTHER_SECRET = "s" * 32, "t" * 32


def page_status(served, room, cookie):
    return httpx.get(served.url + room["page"], headers={"cookie": cookie}, **DIRECT).status_code


def refusal_to_serve():
    with closing(Database()) as database, pytest.raises(BadOption) as raised:
        Site(database, Address(LOOPBACK, 0), Rates())
    return str(raised.value)


def test_after_a_copy_every_link_and_token_works_from_another_folder(run, home, monkeypatch):
    with serving() as served:
        host, key = served.client(), served.site.key
        room, cookie = host.room("lockin"), f"{served.site.cookie}={host.token}"
        match, code = host.play(room, "roll"), invitation(host, room)
        ticket = host.post("/api/tickets")["ticket"]
    monkeypatch.setenv("PIPSMITH_HOME", str(home.with_name("elsewhere")))
    with new_database(migrated=False) as url:
        said = run(["copy-to-postgresql", home]).out
        assert f"set PIPSMITH_SECRET to what {home / 'owner-token'} holds" in said
        assert key not in said
        assert urlsplit(url).password not in said
        assert "PIPSMITH_SECRET is not set" in refusal_to_serve()
        monkeypatch.setenv("PIPSMITH_SECRET", (home / "owner-token").read_text())
        with serving() as served:
            host = served.client(host.token)
            assert host.match(room) == match
            assert (page_status(served, room, cookie), arrival(served, room, code)) == (200, 200)
            assert served.client(key).get("/api/me")["owner"]
            assert served.client().post("/api/tickets/redeem", ticket=ticket) == {"page": "/"}
            assert host.room("lockin")["id"] == room["id"] + 1


def test_a_server_that_starts_on_the_copied_file_says_so(run, home, database, caplog):
    database.close()
    with new_database(migrated=False):
        run(["copy-to-postgresql"])
    stopping = signal.getsignal(signal.SIGTERM)
    with listen(LOOPBACK, 0) as listener, _site(listener, ServeFlags()):
        signal.signal(signal.SIGTERM, stopping)
    assert "PIPSMITH_DATABASE_URL is not set, so this serves the old SQLite file" in caplog.text


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_release_s_games_give_the_same_answers_from_postgresql(run, home, postgresql, release):
    home.mkdir()
    shutil.copy(release / "pipsmith.db", home)
    assert run("copy-to-postgresql --json").json["rows"]["matches"] >= 14
    (home / "pipsmith.db").unlink()
    with serving() as served:
        for token, said in answers(release).items():
            client = served.client(token)
            for path, then in said.items():
                assert as_then(answer(client, path), then) == then, path


def test_a_copy_is_refused_in_one_line_and_makes_no_table(run, home, monkeypatch):
    def refused(reason, *more):
        ran = run(["copy-to-postgresql", *more])
        assert (ran.code, ran.err.count("\n"), reason in ran.err) == (2, 1, True), ran.err

    refused("Set PIPSMITH_DATABASE_URL")
    with serving() as served, new_database(migrated=False):
        for folder in (home / "typo", home / "pipsmith.db", "x" * 300):
            refused("Name the data folder", folder)
        with address_published(home, served.url):
            refused(f"being served at {served.url}")
        monkeypatch.setenv("PIPSMITH_SECRET", SECRET)
        refused("invitations would stop working")
        assert query("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_copy_brings_its_key_to_a_database_that_was_tried_with_another(run, monkeypatch):
    run("play lockin", "roll")
    with new_database():
        monkeypatch.setenv("PIPSMITH_SECRET", OTHER_SECRET)
        with serving():
            pass
        monkeypatch.setenv("PIPSMITH_SECRET", SECRET)
        assert "this PIPSMITH_SECRET too" in run("copy-to-postgresql").out
        assert run("change-secret").out == "The database already has this secret.\n"


def test_a_secret_changes_only_on_purpose_and_signs_nobody_out(run, postgresql, monkeypatch):
    assert "Set PIPSMITH_SECRET" in run("change-secret").err
    monkeypatch.setenv("PIPSMITH_SECRET", SECRET)
    with serving() as served:
        host = served.client()
        room, cookie = host.room("lockin"), f"{served.site.cookie}={host.token}"
        code = invitation(host, room)
        monkeypatch.setenv("PIPSMITH_SECRET", OTHER_SECRET)
        assert "pipsmith change-secret" in refusal_to_serve()
        assert "Stop all of its processes first" in run("change-secret").err
    assert refusal_to_serve().startswith("PIPSMITH_SECRET is not the key")
    assert run("change-secret").code == 0
    with serving() as served:
        assert (page_status(served, room, cookie), arrival(served, room, code)) == (200, 404)
        assert served.client(SECRET).http.get("/api/me").status_code == 401
    monkeypatch.setenv("PIPSMITH_SECRET", SECRET)
    refusal_to_serve()


def test_backup_and_restore_give_commands_that_work(run, postgresql, tmp_path, monkeypatch):
    def follow_advice(verb):
        ran = run([verb, "--", "-Ada's games.dump"])
        assert (ran.code, urlsplit(postgresql).password in ran.err) == (2, False)
        path = {"PATH": f"{programs()}{os.pathsep}{os.environ['PATH']}"}
        command = ["sh", "-c", ran.err.partition("run: ")[2]]
        return subprocess.run(command, env=os.environ | path, check=False).returncode

    monkeypatch.chdir(tmp_path)
    with serving() as served:
        host = served.client()
        room = host.room("lockin")
        match, code = host.play(room, "roll"), invitation(host, room)
        assert follow_advice("backup") == 0
        host.room("lockdice")
        assert follow_advice("restore") != 0
        assert len(host.get("/api/rooms")) == 2
    assert "it exists" in run(["backup", Path("-Ada's games.dump").resolve()]).err
    with new_database(migrated=False):
        assert follow_advice("restore") == 0
        assert query("SELECT * FROM scratch_processes") == []
        with serving() as served:
            host = served.client(host.token)
            assert (host.match(room), arrival(served, room, code)) == (match, 200)
            assert host.room("lockin")["id"] == room["id"] + 1


def test_the_terminal_says_the_same_as_on_sqlite(run, home, monkeypatch):
    def session():
        said = [run("play lockin --seed 7 --seats Zoë", "roll"), run("resume 1", *["", "s"] * 30)]
        said += map(run, ["review 1", "progress lockin", "career lockwork", "export 1"])
        assert [each.code for each in said] == [0] * len(said), said
        said += map(run, [f"resume {2**31}", f"review {2**63}", "progress lockin --player a\0"])
        (games,) = run("history --json").json.values()
        return said, [(each["id"], each["status"]) for each in games]

    on_sqlite = session()
    assert on_sqlite[1] == [(1, "finished")]
    shutil.rmtree(home)
    with new_database(migrated=False):
        assert session() == on_sqlite
    assert not (home / "pipsmith.db").exists()
