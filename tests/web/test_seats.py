import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed

from pipsmith.web.watcher import GONE
from tests.web.served import match_path

pytestmark = pytest.mark.both_databases

OPEN = {"player": "open"}


def names(seats):
    return [seat["name"] for seat in seats]


def lobby(host, *others, game="lockin", **plan):
    return host.room(game, seats=[{"name": "Ada"}, *others], **plan)


@pytest.fixture
def pair(served):
    """Ada hosts a one-round game, and it is Ben's turn."""
    ada, ben = served.client(), served.client()
    room = lobby(ada, OPEN, options={"rounds": 1}, seed=7)
    ben.join(ada, room, "Ben")
    room = ada.post(f"/api/rooms/{room['id']}/start")
    ada.play(room, "roll", "lock 2", "stop")
    return ada, ben, room


def test_two_people_take_the_last_seat_and_one_is_told_why_not(served, client):
    room = lobby(client, OPEN)
    code = client.get(f"/api/rooms/{room['id']}/invitation")["code"]
    guests = {"Ben": served.client(), "Cy": served.client()}

    def sit(name):
        return guests[name].http.post(
            f"/api/rooms/{room['id']}/members", json={"code": code, "name": name}
        )

    with ThreadPoolExecutor(2) as pool:
        seated, refused = sorted(pool.map(sit, guests), key=lambda answer: answer.status_code)
    assert (seated.status_code, refused.status_code) == (200, 409)
    assert "last seat" in refused.json()["error"]


def test_one_device_holds_several_seats_and_bots_fill_the_rest(served, client):
    room, guest = lobby(client, OPEN, OPEN, OPEN), served.client()
    url = f"/api/rooms/{room['id']}"
    guest.join(client, room, "Ben")
    guest.post(f"{url}/seats/2/take", name="Cy")
    assert guest.http.post(f"{url}/start").status_code == 403
    seats = client.post(f"{url}/start")["match"]["seats"]
    assert names(seats) == ["Ada", "Ben", "Cy", "Brass"]
    assert seats[1]["member"] == seats[2]["member"] != seats[0]["member"]
    assert seats[3]["bot"] == "casual"


def test_the_host_arranges_the_seats_within_the_games_limits(client):
    url = f"/api/rooms/{lobby(client, OPEN, game='lockdice')['id']}"
    assert client.http.delete(f"{url}/seats/1").status_code == 400
    for _ in range(6):
        client.post(f"{url}/seats")
    assert client.http.post(f"{url}/seats").status_code == 400
    client.post(f"{url}/seats/1/bot", level="random")
    assert client.post(f"{url}/seats/1/bot", level="best")["lobby"][1]["bot"] == "best"
    assert client.http.post(f"{url}/seats/0/bot", json={"level": "best"}).status_code == 409
    assert client.http.post(f"{url}/seats/2/bot", json={"level": "os:system"}).status_code == 400


def test_nobody_moves_hints_or_undoes_for_another_seat(served, pair):
    ada, ben, room = pair
    watcher, path = served.client(), match_path(room)
    watcher.join(ada, room, "Wat", sit=False)
    after = ben.play(room, "roll")["number"]
    after = ben.play(room, ben.match(room)["moves"][0])["number"]
    for other in (ada, watcher):
        assert not other.match(room)["yours"]
        stop = other.http.post(f"{path}/moves", json={"moves": ["stop"], "after": after})
        undo = other.http.post(f"{path}/undo", json={"after": after})
        hint = other.http.post(f"{path}/hint")
        assert [each.status_code for each in (stop, undo, hint)] == [403] * 3
    assert ben.http.post(f"{path}/abandon", json={"after": after}).status_code == 403


def test_a_rematch_rotates_the_first_seat_and_the_review_is_open_to_all(pair):
    ada, ben, room = pair
    url = f"/api/rooms/{room['id']}"
    assert ada.http.post(f"{url}/rematch").status_code == 409
    ben.play(room, ben.play(room, "roll")["moves"][0], "stop")
    assert names(ada.post(f"{url}/rematch")["match"]["seats"]) == ["Ben", "Ada"]
    assert ben.match(room)["yours"]
    assert names(ben.get(f"{match_path(room)}/review")["seats"]) == ["Ada", "Ben"]


def test_a_removed_guest_loses_the_table_and_the_link(served, pair):
    ada, ben, room = pair
    url = f"/api/rooms/{room['id']}"
    code, guest = ada.get(f"{url}/invitation")["code"], ben.get(url)["you"]
    assert ben.http.delete(f"{url}/members/{room['host']}").status_code == 403
    with ben.follow(room) as socket:
        socket.recv()
        ada.ask("DELETE", f"{url}/members/{guest}")
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(socket.recv, None))
    assert closed.value.rcvd.code == GONE
    assert ben.http.get(url).status_code == 404
    assert ben.http.post(f"{url}/members", json={"code": code, "name": "B"}).status_code == 404
    assert ada.at_rest(room)["status"] == "finished"


def test_the_coach_is_for_all_or_none_as_agreed_before_the_start(served, client):
    room, guest = lobby(client, OPEN), served.client()
    url = f"/api/rooms/{room['id']}"
    guest.join(client, room, "Ben")
    assert guest.http.patch(url, json={"coach": False}).status_code == 403
    client.ask("PATCH", url, {"coach": False})
    room = client.post(f"{url}/start")
    assert client.http.patch(url, json={"coach": True}).status_code == 409
    assert client.http.post(f"{match_path(room)}/hint").status_code == 403


def test_the_host_hands_a_seat_to_a_bot_until_its_holder_returns(served):
    ada, ben = served.client(), served.client()
    room = lobby(ada, OPEN)
    url = f"/api/rooms/{room['id']}"
    ben.join(ada, room, "Ben")
    ada.post(f"{url}/start")
    assert ben.http.post(f"{url}/seats/0/away").status_code == 403
    ada.post(f"{url}/seats/1/away")
    ada.play(room, ada.play(room, "roll")["moves"][0], "stop")
    assert ada.at_rest(room)["view"]["round"] == 2
    with ben.follow(room) as socket:
        socket.recv()
        assert ada.match(room)["seats"][1]["absence"] is None


def test_the_timer_hands_over_a_seat_that_does_not_move(pair):
    ada, _, room = pair
    ada.ask("PATCH", f"/api/rooms/{room['id']}", {"timer": 1})
    match = ada.get(f"{match_path(room)}?after={ada.match(room)['number']}")
    assert [seat["absence"] for seat in match["seats"]] == [None, "away"]


def test_a_stand_in_also_takes_level_ups_out_of_turn(served):
    ada, ben = served.client(), served.client()
    room = lobby(ada, OPEN, game="lockdice", seed=4)
    url = f"/api/rooms/{room['id']}"
    ben.join(ada, room, "Ben")
    room = ada.post(f"{url}/start")
    match = room["match"]
    while match["actor"] != 1 or match["view"]["turn"] == 1 or "raise tool" not in match["moves"]:
        match = (ada, ben)[match["actor"]].play(room, match["moves"][0])
    before = match["view"]["seats"][1]
    ada.ask("PATCH", url, {"timer": 1})
    after = ada.get(f"{match_path(room)}?after={match['number']}")["view"]["seats"][1]
    assert after["tool"] + after["skill"] > before["tool"] + before["skill"]


def test_a_seat_moves_to_another_device_by_a_link_that_works_once(served, pair):
    ada, ben, room = pair
    assert ben.http.post(f"/api/rooms/{room['id']}/seats/0/ticket").status_code == 403
    ticket, phone = ben.post(f"/api/rooms/{room['id']}/seats/1/ticket")["ticket"], served.client()
    assert phone.post("/api/tickets/redeem", ticket=ticket) == {"page": room["page"]}
    assert (phone.match(room)["yours"], ben.match(room)["yours"]) == (True, False)
    assert ada.http.post("/api/tickets/redeem", json={"ticket": ticket}).status_code == 404


def test_everyone_is_told_who_is_connected_and_whose_turn_it_is(pair):
    ada, ben, room = pair
    with ada.follow(room) as socket:
        frame = json.loads(socket.recv())
        assert frame["title"] == "Ben's turn · Lock In"
        assert "Ben is not connected" in frame["regions"]["notice"]
        with ben.follow(room) as own:
            assert json.loads(own.recv())["title"] == "● Your turn · Lock In"
            assert "2 of 2 connected" in json.loads(socket.recv())["regions"]["nav"]
        assert "1 of 2 connected" in json.loads(socket.recv())["regions"]["nav"]


def test_a_latecomer_takes_over_from_a_bot(served, client):
    room, guest = client.room("lockin"), served.client()
    client.post(f"/api/rooms/{room['id']}/seats/1/free")
    assert names(guest.join(client, room, "Ben")["match"]["seats"]) == ["Host", "Ben"]


def test_seats_change_between_games_in_the_same_room(served, pair):
    ada, ben, room = pair
    url = f"/api/rooms/{room['id']}"
    assert ada.http.post(f"{url}/gather").status_code == 409
    ben.play(room, ben.play(room, "roll")["moves"][0], "stop")
    ada.post(f"{url}/gather")
    ada.post(f"{url}/seats")
    served.restart()
    assert names(served.client().join(ada, room, "Cy")["lobby"]) == ["Ben", "Ada", "Cy"]
    assert ben.get(f"{match_path(room)}/review")
    assert ada.post(f"{url}/start")["lobby"] is None
    assert ben.play(room, "roll")["options"] == {"players": 3, "rounds": 1}


def test_a_new_name_reaches_the_seat_and_must_be_visible_and_free(served, pair):
    ada, ben, room = pair
    me = f"/api/rooms/{room['id']}/members/me"
    assert names(ben.ask("PATCH", me, {"name": "Benji"})["match"]["seats"]) == ["Ada", "Benji"]
    assert ben.http.patch(me, json={"name": "\u200b"}).status_code == 400
    solo, watcher = ada.room("lockin"), served.client()
    watcher.join(ada, solo, "Wat", sit=False)
    renamed = watcher.http.patch(f"/api/rooms/{solo['id']}/members/me", json={"name": "brass"})
    assert renamed.status_code == 409


def test_a_cancelled_link_still_leads_a_member_back(served, pair):
    ada, ben, room = pair
    url, other = f"/api/rooms/{room['id']}", served.client()
    link, guest = (
        ada.get(f"{url}/invitation")["link"],
        other.join(ada, room, "Wat", sit=False)["you"],
    )
    ada.ask("DELETE", f"{url}/members/{guest}")
    assert [each.http.get(link).status_code for each in (ben, other)] == [303, 404]
    ben.ask("DELETE", f"{url}/members/me")
    assert ben.http.get(link).status_code == 404


def test_the_game_master_moves_a_player_and_their_characters_to_a_new_phone(served, client):
    room, leo, phone = client.room("crib", name="Ada"), served.client(), served.client()
    url = f"/api/rooms/{room['id']}"
    guest = leo.join(client, room, "Leo")["you"]
    thorn = leo.post(f"{url}/characters", name="Thorn")["id"]
    roll = leo.post(f"{url}/rolls", character=thorn, rank=2)
    assert leo.http.post(f"{url}/members/{room['host']}/ticket").status_code == 403
    assert "Leo" in client.http.get(f"{room['page']}/device?guest={guest}").text
    phone.post("/api/tickets/redeem", ticket=client.post(f"{url}/members/{guest}/ticket")["ticket"])
    assert names(phone.get(f"{url}/characters")) == ["Thorn"]
    assert phone.play(room, "keep")["id"] == roll["id"]
    assert leo.http.get(url).status_code == 404


def test_a_groups_room_stays_on_the_home_page(client):
    group, own = client.room("crib", name="Ada"), client.room("crib")
    for _ in range(8):
        client.room("lockin")
    home = client.http.get("/").text
    assert f'class="well" href="{group["page"]}"' in home
    assert f'class="btn" href="{own["page"]}"' in home
