import re

import pytest

from tests.games.test_bots import MANY_CHIPS

OPEN = {"player": "open"}


@pytest.mark.parametrize("digits", [19, 20, 4000, 5000])
def test_an_id_of_any_length_is_refused_on_every_route(client, digits):
    game, rolls = client.room("lockin"), client.room("crib")
    routes = client.get("/openapi.json")["paths"]
    pages = ["/rooms/{room}", "/join/{room}/code", "/rooms/{room}/device?seat={seat}"]
    pages += ["/rooms/{room}/matches/{match}/review", "/rooms/{room}/rolls?before={match}"]
    for route, methods in (routes | dict.fromkeys(pages, ("get",))).items():
        room = rolls if re.search("rolls|foes|characters|guest", route) else game
        for name in re.findall(r"{(\w+)}", route):
            path = route.replace(f"{{{name}}}", "9" * digits).replace("{room}", str(room["id"]))
            for method in methods:
                body = {"moves": ["roll"], "after": 0} if "moves" in route else {}
                answer = client.http.request(method, re.sub(r"{\w+}", "1", path), json=body)
                fine = (200, 400) if "before" in route and name == "match" else (400, 404, 409)
                assert answer.status_code in fine, (method, route, name)


def test_best_is_refused_a_house_that_it_cannot_solve_wherever_it_is_seated(client):
    best, plan = {"player": "best"}, {"game": "lockin", "options": {"house": MANY_CHIPS}}
    lobby = client.room(**plan, seats=[{}, OPEN])
    record = plan | {"format": 1, "bots": [None, "best"], "moves": []}
    for path, body in (
        ("/api/rooms", plan | {"seats": [{}, best]}),
        ("/api/rooms", plan | {"seats": [OPEN, best]}),
        (f"/api/rooms/{lobby['id']}/seats/1/bot", {"level": "best"}),
        ("/api/records", record),
    ):
        answer = client.http.post(path, json=body)
        assert (answer.status_code, "positions" in answer.text) == (400, True), answer.text
