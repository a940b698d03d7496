"""A room's house rules hold for every roll in it, and for its odds."""

import re
from html import unescape

import pytest

from tests.web.conftest import client, served
from tests.web.learning import caught_up, found

__all__ = ["client", "served"]

HOUSE = {"pair": 5}
A_PAIR = [1, 1, 4, 7, 3]
"""With the virtue die's 3, it is worth 5 in the published game."""


def test_every_roll_has_the_rooms_house_even_after_a_restart(served, client):
    room, guest = client.room("crib", name="Ada", options={"house": HOUSE}), served.client()
    assert guest.join(client, room, "Ben")["house"] == HOUSE
    assert "Pair: <b>5</b>" in guest.http.get(room["page"]).text
    for each in (client, guest):
        roll = each.post(f"/api{room['page']}/rolls", dice=A_PAIR)
        assert each.match(room)["result"]["scores"] == [8]
        assert "House rules" in roll["line"]
        served.restart()


def test_its_odds_are_the_houses(client):
    room = client.room("crib", name="Ada", options={"house": HOUSE})
    own, usual = (client.get(f"/api{path}/odds")["mean"] for path in (room["page"], "/crib"))
    # Each of six pairs of dice matches one time in ten, for three more points.
    assert own == pytest.approx(usual + 6 * 0.1 * 3)
    table = client.http.get(room["page"]).text
    assert f'data-odds="/api{room["page"]}/odds"' in table
    assert f'href="{room["page"]}/odds?' in table
    page = client.http.get(f"{room['page']}/odds").text
    assert "Pair: <b>5</b>" in page
    assert f"{own:.1f}" in page


def test_a_room_that_a_record_opens_goes_on_with_its_house(client):
    record = {"format": 1, "game": "crib", "options": {"house": HOUSE}, "moves": []}
    room = client.ask("POST", "/api/records", record)
    client.post(f"/api{room['page']}/rolls", dice=A_PAIR)
    assert client.match(room)["result"]["scores"] == [8]


def test_play_on_the_home_page_is_the_published_game(client):
    client.room("crib", options={"house": HOUSE})
    usual = client.room("crib")
    assert client.http.get("/crib/real-dice").headers["location"] == f"{usual['page']}#real-dice"


@pytest.mark.parametrize(
    ("options", "named"), [({"rank": 2}, "options.rank"), ({"house": {"pair": -1}}, "house.pair")]
)
def test_a_bad_option_is_refused_by_name(client, options, named):
    answer = client.http.post("/api/rooms", json={"game": "crib", "options": options})
    assert answer.is_client_error
    assert named in answer.json()["error"]


@pytest.mark.slow
def test_progress_leaves_its_rolls_out_and_their_drills_list_the_changes(client):
    room = client.room("crib", name="Ada", options={"house": HOUSE})
    client.post(f"/api{room['page']}/rolls", rank=1, dice=[1, 2, 3, 9, 1, 10])
    client.play(room, "keep")
    assert "Left out: 1 roll under house rules." in caught_up(client, "/progress/crib")
    drill = found(client, client.http.get("/drills/crib").headers["location"]).text
    assert "From one of your games. House rules: Pair: 5 (published: 2)." in drill
    rules = unescape(re.search(r'class="house-mark" href="(.*?)"', drill)[1])
    assert "Pair: <b>5</b>" in client.http.get(rules).text
