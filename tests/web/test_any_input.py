"""Whatever is sent, the answer is a success or a refusal in words."""

import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from pipsmith.core.registry import game_ids

pytestmark = pytest.mark.both_databases

NESTED = b"[" * 30_000 + b"]" * 30_000
ODD_BODIES = [b"", b"{}", b"[]", b"null", b"\xff\xfe", b'"\\ud800"', b"9" * 5000, b"NaN", NESTED]
ODD_VALUES = [None, "", "\ud800", "\x00", -1, 10**30, 1e308, True, [], {}, [[[{}]]], "x" * 5000]


def rooms(client):
    """One of each kind, by number. A match has its room's number, where there is one."""
    made = [client.room("lockin"), client.room("crib")]
    made.append(client.room("lockdice", seats=[{"name": "Ada"}, {"player": "open"}]))
    return [room["id"] for room in made]


def operations(client):
    paths = client.get("/openapi.json")["paths"]
    return [(method, path) for path in paths for method in paths[path]]


def assert_worded(answer):
    assert answer.status_code < 500, (
        answer.request.method,
        answer.url,
        answer.request.content[:99],
    )
    assert answer.is_success or answer.json()["error"]


def test_odd_bodies_get_a_refusal_on_every_route(client):
    room = rooms(client)
    for method, path in operations(client):
        crib = re.search("rolls|foes|characters", path)
        url = re.sub(r"\{\w+\}", "1", path.replace("{room}", str(room[bool(crib)])))
        for body in ODD_BODIES if method in ("post", "patch", "put") else ():
            headers = {"content-type": "application/json"}
            assert_worded(client.http.request(method, url, content=body, headers=headers))


@pytest.mark.parametrize("odd", ["0", "-1", str(2**63 - 1), "9" * 30, "x", "%00", "1.5"])
def test_odd_numbers_get_a_refusal_on_every_route_and_page(client, odd):
    rooms(client)
    pages = ["/rooms/{r}", "/join/{r}/{c}", "/new/{g}", "/rules/{g}", "/games?skip={n}"]
    pages += ["/rooms/{r}/device?seat={n}", "/rooms/{r}/matches/{m}/replay?at={n}"]
    for method, path in [*operations(client), *(("get", page) for page in pages)]:
        for part in re.findall(r"\{\w+\}", path):
            url = re.sub(r"\{\w+\}", "1", path.replace(part, odd))
            assert client.http.request(method, url, json={}).status_code < 500, url


@pytest.mark.parametrize("game", game_ids())
def test_odd_options_get_a_refusal(client, game):
    options = next(each for each in client.get("/api/games") if each["id"] == game)["options"]
    plans = [{"options": {key: odd}} for key in [*list(options)[:2], "house"] for odd in ODD_VALUES]
    plans += [{key: odd} for key in ("seed", "name") for odd in ODD_VALUES]
    plans += [{"seats": [{key: odd}]} for key in ("name", "player") for odd in ODD_VALUES]
    for plan in plans:
        body, headers = json.dumps({"game": game, **plan}), {"content-type": "application/json"}
        assert_worded(client.http.post("/api/rooms", content=body, headers=headers))


def test_the_api_keeps_to_its_description(served, client):
    made, schema = rooms(client), schemathesis.openapi.from_dict(client.get("/openapi.json"))
    headers = {"Authorization": f"Bearer {client.token}"}

    @settings(
        max_examples=8,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(data=st.data(), room=st.sampled_from(made))
    def try_out(strategy, data, room):
        case = data.draw(strategy)
        # Real numbers, or nearly every case would end at "no such table".
        known = {"room": room, "match": 1, "seat": 1}
        case.path_parameters |= {k: v for k, v in known.items() if k in case.path_parameters}
        case.query.pop("after", None)
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(served.url, headers=headers, checks=checks)

    for result in schema.get_all_operations():
        operation = result.ok()
        strategy = operation.as_strategy()
        if "requestBody" in operation.definition.raw:
            strategy |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
        try_out(strategy)
