"""A bug in one game's code is logged with its traceback, and spares the other games."""

import json
import time

from pipsmith.core.parts import part
from pipsmith.core.registry import find, new
from pipsmith.store.matches import Matches
from pipsmith.tables.table import Table
from tests.web.served import match_path


def slip_in_the_game(*_):
    raise TypeError("a slip")


def break_rules(monkeypatch):
    monkeypatch.setattr(type(new("lockin")), "_after", slip_in_the_game)


def logged(caplog):
    """The server may log a failure just after it has answered."""
    deadline = time.monotonic() + 10
    while "slip_in_the_game" not in caplog.text and time.monotonic() < deadline:
        time.sleep(0.01)
    found = "slip_in_the_game" in caplog.text
    caplog.clear()
    return found


def test_a_saved_game_gives_500_and_the_lists_still_open(served, client, monkeypatch, caplog):
    broken, sound = client.room("lockin"), client.room("lockdice")
    client.play(broken, "roll")
    served.restart()
    break_rules(monkeypatch)
    for path in (broken["page"], match_path(broken)):
        assert served.client(client.token).http.get(path).status_code == 500
        assert logged(caplog)
    for path in ("/", "/games"):
        page = client.http.get(path).text
        assert ("met a bug" in page, "damaged" in page, sound["page"] in page) == (
            True,
            False,
            True,
        )
        assert logged(caplog)


def test_a_move_gives_500_and_is_not_saved(served, client, monkeypatch, caplog):
    room = client.room("lockin")
    break_rules(monkeypatch)
    move = {"moves": ["roll"], "after": 0}
    answer = served.client(client.token).http.post(f"{match_path(room)}/moves", json=move)
    assert (answer.status_code, logged(caplog)) == (500, True)
    assert client.match(room) == room["match"]


def test_a_table_whose_bot_fails_says_so(client, monkeypatch, caplog):
    monkeypatch.setitem(part(find("lockin").package, "bots").BOTS, "casual", slip_in_the_game)
    room = client.room("lockin", seats=[{"player": "casual"}, {}])
    with client.follow(room) as page:
        while "met a bug" not in json.loads(page.recv(10)).get("regions", {}).get("notice", ""):
            pass
    assert logged(caplog)


def test_the_check_for_terminal_moves_outlasts_a_bug(served, monkeypatch, caplog):
    owner = served.owner()
    room = owner.room("lockin")
    with owner.follow(room) as page:
        page.recv()
        with monkeypatch.context() as broken:
            broken.setattr(Table, "follow", slip_in_the_game)
            table = Table(Matches(served.site.database), room["match"]["id"])
            table.play("roll", after=table.number)
            assert logged(caplog)
        while json.loads(page.recv(10)).get("number") != table.number:
            pass
