"""Everyone at a table is told its house rules, and they go wherever its game goes."""

import json
import re
from html import unescape

import pytest

from pipsmith.core.house_rules import house_rules
from pipsmith.core.registry import find
from pipsmith.web.limits import MESSAGE_BYTES
from tests.web.served import match_path

HOUSE = {"sides": 8, "dice": 7, "chip_points": 3}
LOBBY = [{"name": "Ada"}, {"player": "open"}]
HOUSES = {
    ("lockin", 1): HOUSE,
    ("lockdice", 1): {"xp": {"level": 4}},
    ("lockwork", 1): {"crew": {"muscle": {"name": "The <b>Ox</b>"}}},
    ("lockwork", 2): {"crew": {"muscle": {"name": "The <b>Ox</b>"}}},
}


def listed(client, path):
    page = client.http.get(path)
    assert page.status_code == 200, path
    section = re.search(r'<section class="house-rules".*?</section>', page.text, re.DOTALL)
    items = re.findall(r"<li>(.*?)</li>", section[0]) if section else []
    return [unescape(re.sub("<.*?>", "", item)) for item in items]


def changes(game, house, edition=1):
    return list(map(str, house_rules(find(game).set_up({"house": house}, edition))))


def mark(client, path):
    """Where the bar's "House rules" leads."""
    return unescape(re.search(r'class="house-mark" href="(.*?)"', client.http.get(path).text)[1])


def finished(client, room):
    match = client.at_rest(room)
    while match["status"] == "live":
        client.play(room, match["moves"][-1])
        match = client.at_rest(room)
    return match


def test_the_list_gives_each_value_beside_the_published_one(client):
    found = listed(client, client.room("lockin", options={"house": HOUSE})["page"])
    values = sorted(each.partition(": ")[2] for each in found)
    assert values == ["3 (published: 2)", "7 (published: 9)", "8 (published: 6)"]


@pytest.mark.parametrize(("game", "edition"), HOUSES)
def test_a_guest_is_told_from_the_invitation_to_the_table(served, client, game, edition):
    house = HOUSES[game, edition]
    seats = LOBBY[game == "lockwork" :]
    room = client.room(game, edition=edition, name="Ada", seats=seats, options={"house": house})
    guest, wanted = served.client(), changes(game, house, edition)
    code = client.get(f"/api{room['page']}/invitation")["code"]
    join = f"/join/{room['id']}/{code}"
    assert wanted == listed(client, f"{room['page']}/invite")
    assert wanted == listed(guest, join) == listed(guest, mark(guest, join))
    assert guest.join(client, room, "Ben")["house"] == house
    assert wanted == listed(guest, room["page"])
    assert "House rules" in guest.http.get("/").text
    served.restart()
    assert client.post(f"/api{room['page']}/start")["match"]["options"]["house"] == house
    assert wanted == listed(guest, mark(guest, room["page"]))
    assert "House rules" in guest.http.get("/").text
    for path in (room["page"], f"{room['page']}/rules"):
        assert "<b>Ox" not in guest.http.get(path).text


def test_the_changes_come_before_the_rulebook_and_override_it(client):
    room = client.room("lockin", options={"house": HOUSE})
    before, _, _ = client.http.get(f"{room['page']}/rules").text.partition("<h1>")
    assert "override the rulebook below" in before


def test_a_stranger_is_not_told(served, client):
    room, stranger = client.room("lockin", options={"house": HOUSE}), served.client()
    for path in (f"{room['page']}/rules", f"/join/{room['id']}/guess/rules"):
        assert stranger.http.get(path).status_code == 404


@pytest.mark.parametrize("options", [{}, {"house": {}}, {"house": {"sides": 6}}])
def test_the_published_game_has_no_notice(client, options):
    room = client.room("lockin", options=options)
    for path in (room["page"], f"{room['page']}/invite", "/", "/games"):
        assert "House rules" not in client.http.get(path).text


@pytest.mark.slow
def test_a_house_comes_back_with_its_game(client):
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    seats = [{"player": "random"}, {}]
    room = client.room("lockin", seats=seats, options={"rounds": 1, "house": HOUSE}, seed=3)
    match, wanted = finished(client, room), changes("lockin", HOUSE)
    api = match_path(room, match)
    page = api.removeprefix("/api")
    client.get(f"{api}/review")
    assert wanted == listed(client, f"{page}/review")
    assert wanted == listed(client, mark(client, f"{page}/replay"))
    assert "House rules" in client.http.get("/games").text

    review = client.http.get(f"{page}/review").text
    body = json.loads(unescape(re.search(r'data-body="([^"]*)"[^>]*>Play this seed', review)[1]))
    same = client.post("/api/rooms", **body)
    assert finished(client, same)["view"] == match["view"]
    again = client.post(f"{api}/retry", at=0)
    brought = client.http.post("/api/records", content=client.http.get(f"{api}/record").content)
    rematch = client.post(f"/api{room['page']}/rematch")
    for each in (same, again, brought.json(), rematch):
        assert each["house"] == each["match"]["options"]["house"] == HOUSE
    finished(client, room)
    client.post(f"/api{room['page']}/gather")
    assert client.post(f"/api{room['page']}/start")["match"]["options"]["house"] == HOUSE


def test_a_house_as_large_as_a_request_can_be_is_folded(client):
    crew = {f"extra-{n}": {"name": f"Extra {n}", "text": "x" * 150} for n in range(40)}
    muscle = next(it for it in find("lockwork").tables(2)["crew"] if it["id"] == "muscle")
    house = {"crew": {key: {**muscle, **each, "id": key} for key, each in crew.items()}}
    body = json.dumps({"game": "lockwork", "edition": 2, "options": {"house": house}})
    headers = {"content-type": "application/json"}
    made = client.http.post("/api/rooms", content=body.ljust(MESSAGE_BYTES), headers=headers)
    assert made.status_code == 201, made.text
    rules = f"{made.json()['page']}/rules"
    assert len(listed(client, rules)) == 40
    assert "<summary>28 more changes</summary>" in client.http.get(rules).text


def test_the_daily_run_is_not_one_that_was_begun_under_house_rules(client):
    usual = client.room("lockwork", daily=True)
    client.room("lockwork", daily=True, options={"house": HOUSES["lockwork", 1]})
    assert client.room("lockwork", daily=True)["id"] == usual["id"]


def test_a_run_under_house_rules_is_in_no_record(client):
    before = client.get("/api/lockwork/career")
    client.room("lockwork", edition=2, daily=True, options={"house": HOUSES["lockwork", 2]})
    assert client.get("/api/lockwork/career") == before
    client.room("lockwork", edition=2, daily=True)
    assert client.get("/api/lockwork/career") != before


def test_the_set_up_page_remembers_the_names_but_not_the_house(client):
    client.room("lockin", seats=[{"name": "Zelda"}], options={"house": HOUSE})
    page = client.http.get("/new/lockin")
    assert page.status_code == 200
    assert "Zelda" in page.text
