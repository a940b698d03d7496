"""An edition travels with everything that can bring a game back."""

import json
import re
from html import unescape

import pytest
from sqlalchemy import text

from tests.web.served import match_path


def abandon(client, room):
    match = client.match(room)
    client.post(f"{match_path(room, match)}/abandon", after=match["number"])


def new_tables(client, path):
    """What each control on a page would ask for."""
    bodies = re.findall(r'data-post="/api/rooms" data-body="(.*?)"', client.http.get(path).text)
    return [body for body in map(json.loads, map(unescape, bodies)) if body["game"] == "lockwork"]


def test_a_room_is_of_the_first_edition_unless_it_names_another(client):
    newest = {game["id"]: game["edition"] for game in client.get("/api/games")}
    assert newest == {"lockin": 1, "lockdice": 1, "lockwork": 2, "crib": 1}
    for plan, edition in (({}, 1), ({"edition": None}, 1), ({"edition": 2}, 2)):
        room = client.room("lockwork", **plan)
        assert room["edition"] == room["match"]["edition"] == edition
        assert ("dismissed" in room["match"]["view"]) == (edition == 2)
    assert client.room("crib", edition=1)["edition"] == 1


def test_a_bad_edition_is_told_which_there_are(client):
    for bad in (0, 3, "two", "2", True, 1.5, 10**400, [2], {}):
        answer = client.http.post("/api/rooms", json={"game": "lockwork", "edition": bad})
        assert answer.status_code == 400
        assert answer.json()["error"].startswith("Lockwork has editions 1 and 2, not ")
    for game in ("lockin", "crib"):
        answer = client.http.post("/api/rooms", json={"game": game, "edition": 2})
        assert answer.json()["error"].endswith("has only edition 1, not 2.")
    for path in ("/new/lockwork", "/lockwork/records", "/api/lockwork/career"):
        answer = client.http.get(f"{path}?edition=<b>")
        assert (answer.status_code, "editions 1 and 2" in answer.text) == (400, True)
    assert client.get("/api/rooms") == []


@pytest.mark.parametrize("edition", [1, 2])
def test_a_rematch_a_lobby_a_retry_and_a_record_keep_it(served, client, edition):
    room = client.room("lockwork", edition=edition, name="Ada")
    path, record = f"/api/rooms/{room['id']}", client.get(f"{match_path(room)}/record")
    client.play(room, room["match"]["moves"][0])
    abandon(client, room)
    assert client.post(f"{match_path(room)}/retry", at=2)["edition"] == edition
    assert client.ask("POST", "/api/records", record)["edition"] == edition
    assert client.post(f"{path}/rematch")["match"]["edition"] == edition
    abandon(client, room)
    assert client.post(f"{path}/gather")["edition"] == edition
    served.restart()
    assert client.post(f"{path}/start")["match"]["edition"] == edition


def test_a_lobby_that_was_stored_without_one_is_of_the_first(served, client):
    rooms = [client.room("lockwork", edition=2, seats=[{"player": "open"}]) for _ in range(2)]
    forget = "UPDATE rooms SET lobby = json_remove(lobby, '$.edition') WHERE id = :id"
    served.site.database.execute(text(forget), {"id": rooms[0]["id"]})
    served.restart()
    started = [client.post(f"/api/rooms/{room['id']}/start")["match"] for room in rooms]
    assert [match["edition"] for match in started] == [1, 2]


def test_each_edition_has_a_daily_run_of_its_own(client):
    first, second = (
        client.room("lockwork", daily=True),
        client.room("lockwork", daily=True, edition=2),
    )
    assert (first["edition"], second["edition"]) == (1, 2)
    assert client.room("lockwork", daily=True)["id"] == first["id"]
    assert client.room("lockwork", daily=True, edition=2)["id"] == second["id"]


def test_the_pages_name_the_newest_but_for_a_seed_link_that_names_none(client):
    for path, editions in {
        "/": [2, 2],
        "/lockwork/records": [2],
        "/new/lockwork": [2],
        "/new/lockwork?way=dice&heat=1": [2],
        "/new/lockwork?edition=1": [1],
        "/new/lockwork?seed=7": [1],
        "/new/lockwork?seed=7&edition=2": [2],
    }.items():
        assert [body["edition"] for body in new_tables(client, path)] == editions, path


def test_a_review_links_to_its_seed_in_its_edition(client):
    room = client.room("lockwork", edition=2, seed=7)
    abandon(client, room)
    client.get(f"{match_path(room)}/review")
    page = client.http.get(f"{match_path(room).removeprefix('/api')}/review").text
    assert "/new/lockwork?seed=7&edition=2&heat=1" in unescape(page)


def test_lists_and_the_table_mark_only_an_older_edition(client):
    for edition in (2, 1):
        room = client.room("lockwork", edition=edition)
        for path in ("/", "/games", room["page"]):
            marks = re.findall(r">(Edition \d)\.?<", client.http.get(path).text)
            assert set(marks) == ({"Edition 1"} if edition == 1 else set()), path
