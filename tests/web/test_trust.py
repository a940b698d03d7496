import logging
import re
from contextlib import ExitStack

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus

from pipsmith.web.limits import HOUR, MESSAGE_BYTES, TABS, UPLOAD_BYTES, Rate, Rates
from pipsmith.web.watcher import GONE
from tests.web.served import match_path, serving

LOBBY = [{"name": "Ada"}, {"player": "open"}]


def test_a_stranger_cannot_tell_a_table_from_none(served, client):
    room, stranger = client.room("lockin"), served.client()
    missing = stranger.http.get("/api/rooms/999").json()
    paths = stranger.get("/openapi.json")["paths"]
    routes = [(m, p) for p in paths for m in paths[p] if "{room}" in p and "members" not in p]
    assert len(routes) > 20
    for method, path in routes:
        url = re.sub(r"\{\w+\}", "1", path)
        answer = stranger.http.request(method, url, json={"moves": ["roll"], "after": 0})
        assert (answer.status_code, answer.json()) == (404, missing), path
    assert room["page"] not in stranger.http.get("/").text + stranger.http.get("/games").text
    with stranger.follow(room) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv()
    assert closed.value.rcvd.code == GONE


def test_a_match_does_not_open_through_another_room(served, client):
    theirs, stranger = client.room("lockin"), served.client()
    own = stranger.room("lockin")
    assert stranger.http.get(match_path(own, theirs["match"])).status_code == 404


def test_being_on_this_computer_does_not_make_a_visitor_the_owner(served):
    served.owner().room("lockin")
    with httpx.Client(base_url=served.url, trust_env=False) as anyone:
        assert "/rooms/1" not in anyone.get("/").text
        assert anyone.get("/rooms/1").status_code == 404
        assert anyone.get("/api/rooms").status_code == 401


def test_neither_the_database_nor_the_log_holds_a_token(served, client, caplog):
    caplog.set_level(logging.INFO, "pipsmith")
    room = client.room("lockin", seats=LOBBY)
    invitation = client.get(f"/api/rooms/{room['id']}/invitation")
    assert served.client().http.get(invitation["link"]).status_code == 200
    stored = b"".join(each.read_bytes() for each in served.site.database.path.parent.glob("*.db*"))
    logged = " ".join(each.getMessage() for each in caplog.records if each.name == "pipsmith")
    assert "GET /join/1/* 200" in logged
    for secret in (client.token, invitation["code"], served.site.key):
        assert secret.encode() not in stored
        assert secret not in logged


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
    ],
)
def test_a_page_on_another_site_gets_nothing(client, headers):
    assert client.http.get("/", headers=headers).status_code == 403
    answer = client.http.post("/api/rooms", json={"game": "lockin"}, headers=headers)
    assert answer.status_code == 403
    assert client.get("/api/rooms") == []


def test_a_socket_from_another_site_is_refused(client):
    room = client.room("lockin")
    with pytest.raises(InvalidStatus), client.follow(room, origin="http://elsewhere.example"):
        pass


def test_pages_allow_no_inline_or_foreign_script(client):
    for path in ("/", client.room("lockin")["page"], "/nowhere"):
        answer = client.http.get(path)
        assert "script-src 'self';" in answer.headers["content-security-policy"]
        assert not re.search(r'<script(?![^>]* src="/static/)|(src|href)="(http|//)', answer.text)


@pytest.mark.parametrize("game", ["lockin", "lockdice"])
def test_names_are_text_wherever_they_appear(served, client, game):
    name, guest = '<img src="x">', served.client()
    room = client.room(game, seats=[{"name": name}, {"player": "open"}], seed=1)
    url = f"/api/rooms/{room['id']}"
    pages = [guest.http.get(client.get(f"{url}/invitation")["link"]), client.http.get(room["page"])]
    guest.join(client, room, "{{7*7}}<img")
    room = client.post(f"{url}/start")
    match = room["match"]
    for _ in range(6):
        match = (client, guest)[match["actor"]].play(room, match["moves"][0])
    pages += [client.http.get(each) for each in ("/", room["page"], f"/new/{game}")]
    client.post(f"{match_path(room)}/abandon", after=match["number"])
    client.get(f"{match_path(room)}/review")
    for each in ("log", "review", "replay?at=99"):
        pages.append(guest.http.get(f"{match_path(room).removeprefix('/api')}/{each}"))
    for page in pages:
        assert "&lt;img" in page.text, page.url
        assert "<img" not in page.text, page.url


def test_only_the_owner_opens_the_server_to_the_network(served, client):
    owner = served.owner()
    room = owner.room("lockin", seats=LOBBY)
    offer = "Let phones on this network join"
    assert offer in owner.http.get(room["page"]).text
    assert offer not in client.http.get(client.room("lockin", seats=LOBBY)["page"]).text
    assert client.http.post("/api/network").status_code == 403
    assert owner.post("/api/network")["url"] == served.url.replace("127.0.0.1", "127.0.0.2")
    assert "QR code" in owner.http.get(room["page"]).text
    link = owner.get(f"/api/rooms/{room['id']}/invitation")["link"]
    assert link.startswith("http://127.0.0.2:")
    assert "Ada invites you" in httpx.get(link, trust_env=False).text


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/rooms", MESSAGE_BYTES), ("/api/records", UPLOAD_BYTES)]
)
def test_a_message_past_its_limit_is_refused(client, path, limit):
    assert client.http.post(path, content=b" " * limit).status_code == 400
    for content in (b" " * (limit + 1), iter([b" " * limit, b" "])):
        answer = client.http.post(path, content=content)
        assert (answer.status_code, "limit" in answer.json()["error"]) == (413, True)


def test_a_name_past_its_limit_is_refused(client):
    answer = client.http.post("/api/rooms", json={"game": "lockin", "seats": [{"name": "a" * 41}]})
    assert "at most 40" in answer.json()["error"]


def test_each_rate_has_a_limit_that_holds_up_nobody_else(home):
    rates = Rates(
        moves=Rate(2, HOUR), tables=Rate(2, HOUR), hints=Rate(1, HOUR), reviews=Rate(1, HOUR)
    )
    with serving(rates) as served:
        client, other = served.client(), served.client()
        first, second = (match_path(client.room("lockin", options={"rounds": n})) for n in (1, 2))
        client.post(f"{first}/hint")
        refused = [client.http.post(f"{first}/hint")]
        for path in (first, second):
            client.post(f"{path}/abandon", after=0)
        client.get(f"{first}/review")
        refused += [
            client.http.get(f"{second}/review"),
            client.http.post("/api/rooms", json={"game": "lockin"}),
            client.http.post(f"{first}/undo", json={"after": 1}),
        ]
        assert [answer.status_code for answer in refused] == [429] * 4
        assert all("per hour" in answer.json()["error"] for answer in refused)
        assert other.play(other.room("lockin"), "roll")["number"] == 2


def test_a_visitor_has_a_limited_number_of_tabs_at_one_table(client):
    room = client.room("lockin")
    with ExitStack() as tabs:
        assert all(tabs.enter_context(client.follow(room)).recv() for _ in range(TABS))
        with client.follow(room) as extra, pytest.raises(ConnectionClosed, match="Close some"):
            extra.recv()
