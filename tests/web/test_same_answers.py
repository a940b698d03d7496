"""What PostgreSQL alone would refuse is answered as on SQLite."""

import json
from contextlib import closing
from urllib.parse import quote

import pytest

from pipsmith.store.database import Database
from pipsmith.store.transfer import transfer
from pipsmith.web.api.matches import UPLOADS
from tests.postgresql import new_database
from tests.web.served import match_path, serving

pytestmark = pytest.mark.slow

AS_JSON = {"content-type": "application/json"}
TEXTS = ["a\0b", "a\ud800", "\u0130\U0001f3b2\\u0000"]
NUMBERS = [2**31, 2**63 - 1, 2**63, -(2**63) - 1, float("nan")]


def with_text(client, odd):
    """Each request is sound but for the text, so that it gets as far as the text lets it."""
    lobby = client.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}])
    lobby, crib = (f"/api/rooms/{room['id']}" for room in (lobby, client.room("crib", name="Ada")))
    real = match_path(client.room("lockin", real_dice=True))
    yield "PATCH", "/api/me", {"name": odd}
    for plan in ({"name": odd}, {"seed": odd}, {"seats": [{"name": odd}]}, {"game": odd}):
        yield "POST", "/api/rooms", {"game": "lockin"} | plan
    yield "POST", "/api/rooms", {"game": "lockin", "seats": [{}], "options": {"players": odd}}
    yield "POST", "/api/tickets/redeem", {"ticket": odd, "attempt": odd * 16}
    yield "POST", f"{lobby}/members", {"code": odd, "name": odd}
    yield "PATCH", f"{lobby}/members/me", {"name": odd}
    yield "POST", f"{lobby}/seats/1/take", {"name": f"Bo {odd}"}
    yield "POST", f"{lobby}/seats/1/bot", {"level": odd}
    yield "POST", f"{lobby}/start", {}
    yield "POST", f"{real}/moves", {"moves": ["roll", f"dice {odd}"], "after": 0}
    yield "POST", f"{crib}/characters", {"name": f"Vex {odd}", "virtues": {odd: 1}}
    yield "POST", f"{crib}/foes", {"name": odd, "defence": 12}
    for key in ("label", "virtue", "typed_dice"):
        yield "POST", f"{crib}/rolls", {key: odd}
    house = {"edition": 1, "name": odd, "typed": {"dice": "7"}}
    yield "POST", "/api/workshop/lockin/keep", house
    for more in ({"names": [odd, "Bo"]}, {"seed": odd}, {"bots": [odd, None]}):
        yield "POST", UPLOADS, client.get(f"{real}/record") | more
    word = quote(odd, errors="surrogatepass")
    for page in (
        *(f"/drills/lockin/fresh-{'0' * 12}-{word}?showing=1", f"/drills/lockin?player={word}"),
        *(f"/progress/lockin?player={word}", f"/workshop/lockin?house={word}"),
        *(f"/join/1/{word}", f"/trials/{word}", f"/progress/{word}", "/", "/games"),
        *(f"{crib}/rolls.csv", f"{crib}/characters"),
    ):
        yield "GET", page, None


def with_number(client, odd):
    match, crib = match_path(client.room("lockin")), f"/api/rooms/{client.room('crib')['id']}"
    for key in ("seed", "edition", "timer"):
        yield "POST", "/api/rooms", {"game": "lockin", key: odd}
    yield "POST", "/api/rooms", {"game": "lockin", "seats": [{}], "options": {"players": odd}}
    yield "POST", f"{match}/moves", {"moves": ["roll"], "after": odd}
    for verb, key in (("undo", "after"), ("abandon", "after"), ("retry", "at")):
        yield "POST", f"{match}/{verb}", {key: odd}
    yield "POST", f"{crib}/host", {"member": odd}
    yield "POST", f"{crib}/foes", {"name": "Ogre", "defence": odd}
    yield "POST", f"{crib}/characters", {"name": "Vex", "modifier": odd}
    for key in ("character", "foe", "follows", "target", "modifier"):
        yield "POST", f"{crib}/rolls", {key: odd}
    yield "DELETE", f"/api/workshop/lockin/1/{odd}", None
    for page in (
        *(f"/api/rooms/{odd}", f"{crib}/rolls/{odd}", f"{crib}/rolls?before={odd}"),
        *(f"/games?skip={odd}", f"/drills/lockin/game-{odd}-1", "/new/lockin"),
    ):
        yield "GET", page, None


def answers(requests, odd_values):
    found = []
    with serving() as served:
        for odd in odd_values:
            client = served.client()
            for method, path, body in requests(client, odd):
                content = None if body is None else json.dumps(body)
                answer = client.http.request(method, path, content=content, headers=AS_JSON)
                refused = path.startswith("/api/") and not answer.is_success
                found.append((path, ascii(body), answer.status_code, refused and answer.text))
    return found


@pytest.mark.parametrize(("requests", "odd_values"), [(with_text, TEXTS), (with_number, NUMBERS)])
def test_odd_input_is_answered_alike_and_never_stops_a_copy(home, requests, odd_values):
    with new_database():
        on_postgresql = answers(requests, odd_values)
    on_sqlite = answers(requests, odd_values)
    assert [each for each in on_postgresql + on_sqlite if each[2] >= 500] == []
    assert on_postgresql == on_sqlite
    with new_database(), closing(Database()) as target:
        transfer(home / "pipsmith.db", target, None, pytest.fail)
