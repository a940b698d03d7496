"""A person is not a device, and a finished game is history."""

import json
import re

import pytest

from pipsmith.store.matches import Matches
from pipsmith.tables import room as rooms
from pipsmith.tables.table import Table
from tests.tables.test_unlocks import clean_win
from tests.web.served import match_path

pytestmark = pytest.mark.both_databases

OPEN = {"player": "open"}


def names(some):
    return [each["name"] for each in some]


def at(room):
    return f"/api/rooms/{room['id']}"


def table_of(served, *guests, **plan):
    """Ada hosts a one-round game, in which it is her turn."""
    people = [served.client() for _ in range(1 + len(guests))]
    seats = [{"name": "Ada"}, *[OPEN] * len(guests)]
    room = people[0].room("lockin", seats=seats, **{"options": {"rounds": 1}, "seed": 7} | plan)
    for client, name in zip(people[1:], guests, strict=True):
        client.join(people[0], room, name)
    return people[0].post(f"{at(room)}/start"), *people


def take_turn(client, room):
    client.play(room, client.play(room, "roll")["moves"][0], "stop")


def move_seat(giver, room, seat, device):
    ticket = giver.post(f"{at(room)}/seats/{seat}/ticket")["ticket"]
    device.post("/api/tickets/redeem", ticket=ticket)
    return device


def told(client, room):
    """All that is said of one game."""
    path = match_path(room)
    line = re.findall(rf'href="{path[4:]}/review".*?</a>', client.http.get("/games").text, re.S)
    assert line
    return client.get(path), client.get(f"{path}/record"), client.get(f"{path}/review"), line


# A finished game


def test_a_friend_who_takes_a_bots_seat_afterwards_did_not_win_its_game(served, client):
    room, dora = client.room("lockin", options={"rounds": 1}, seed=7), served.client()
    take_turn(client, room)
    assert client.at_rest(room)["status"] == "finished"
    before = told(client, room)
    client.post(f"{at(room)}/seats/1/free")
    assert names(dora.join(client, room, "Dora")["seats"]) == ["Host", "Dora"]
    served.restart()
    assert told(client, room) == before
    assert names(client.post(f"{at(room)}/rematch")["match"]["seats"]) == ["Dora", "You"]


def test_leaving_and_renaming_change_only_the_next_game(served):
    room, ada, ben, cy = table_of(served, "Ben", "Cy")
    for each in (ada, ben, cy):
        take_turn(each, room)
    before = told(ada, room)
    ben.ask("PATCH", f"{at(room)}/members/me", {"name": "Benji"})
    cy.ask("DELETE", f"{at(room)}/members/me")
    assert told(ada, room) == before
    assert names(ada.post(f"{at(room)}/rematch")["match"]["seats"]) == ["Benji", "Brass", "Ada"]


def test_a_guest_knows_the_host_by_the_name_that_they_had_then(served, client):
    room = client.room("lockin", name="Ada", seats=[{"name": "You"}, OPEN], options={"rounds": 1})
    ben = served.client()
    ben.join(client, room, "Ben")
    room = client.post(f"{at(room)}/start")
    take_turn(client, room)
    take_turn(ben, room)
    client.ask("PATCH", f"{at(room)}/members/me", {"name": "Zed"})
    _, record, review, _ = told(ben, room)
    assert record["names"] == names(review["seats"]) == ["Ada", "Ben"]
    _, record, review, _ = told(client, room)
    assert record["names"] == names(review["seats"]) == ["You", "Ben"]


@pytest.mark.parametrize(("seat", "known_as"), [("Ada", "Ada"), ("You", "Host")])
def test_a_host_who_gave_no_name_goes_by_their_only_seat(served, client, seat, known_as):
    record = {"format": 1, "game": "lockin", "names": [seat, "Steel"], "moves": []}
    room = client.post("/api/records", **record, bots=[None, "casual"], real_dice=False)
    client.post(f"{at(room)}/seats/1/free")
    served.client().join(client, room, "Dora")
    assert names(client.get(at(room))["members"]) == [known_as, "Dora"]
    renamed = client.ask("PATCH", f"{at(room)}/members/me", {"name": "Ida"})
    assert names(renamed["seats"]) == [seat.replace("Ada", "Ida"), "Dora"]


def test_the_last_real_dice_can_be_retyped_only_until_the_seats_change(served, client):
    room = client.room("lockin", options={"rounds": 1}, seats=[{"name": "Ada"}], real_dice=True)
    ending, undo = ("roll", "dice 1 1 1 2 2 2 3 3 3", "lock 1", "stop"), f"{match_path(room)}/undo"
    assert client.post(undo, after=client.play(room, *ending)["number"])["status"] == "live"
    after = client.play(room, *ending)["number"]
    client.post(f"{at(room)}/seats/0/free")
    refused = client.http.post(undo, json={"after": after})
    assert refused.status_code == 403
    assert "It stays as it ended" in refused.json()["error"]


def test_a_roll_keeps_the_name_of_whoever_made_it(client):
    room = client.room("crib", name="Ada")
    client.post(f"{at(room)}/rolls")
    client.ask("PATCH", f"{at(room)}/members/me", {"name": "Zed"})
    assert [roll["player"] for roll in client.get(f"{at(room)}/rolls")] == ["Ada"]


# Another device


def test_a_win_stays_in_the_career_of_whoever_began_the_run(served, client):
    room = client.room("lockwork", real_dice=True)
    Table(Matches(served.site.database), room["match"]["id"]).play(*clean_win(), after=0)
    before = client.get("/api/lockwork/career")
    assert (before["wins"], before["top_heat"], bool(before["feats"])) == (1, 2, True)
    phone = move_seat(client, room, 0, served.client())
    served.restart()
    phone.play(room, phone.match(room)["moves"][-1])
    after = client.get("/api/lockwork/career")
    assert (after["wins"], after["top_heat"], after["feats"]) == (1, 2, before["feats"])
    assert phone.get("/api/lockwork/career")["runs"] == 0
    pages = [each.http.get("/lockwork/records").text for each in (client, phone)]
    assert ["counts on the device where it began" in page for page in pages] == [False, True]


def test_a_guest_who_moves_is_one_member_and_is_removed_from_both_devices(served):
    room, ada, cy = table_of(served, "Cy")
    member = cy.get(at(room))["you"]
    laptop = move_seat(cy, room, 1, served.client())
    assert names(ada.get(at(room))["members"]) == ["Ada", "Cy"]
    assert laptop.get(at(room))["you"] == member
    ada.ask("DELETE", f"{at(room)}/members/{member}")
    for device in (cy, laptop):
        assert device.http.post(f"{at(room)}/seats/1/take", json={}).status_code == 404


def test_a_host_who_moves_is_the_host_there_and_can_play_from_either_in_turn(served):
    room, ada, _ = table_of(served, "Ben")
    phone, roll = move_seat(ada, room, 0, served.client()), {"moves": ["roll"], "after": 0}
    assert phone.get(at(room))["you"] == room["host"]
    assert phone.get(f"{at(room)}/invitation")
    assert ada.http.post(f"{match_path(room)}/moves", json=roll).status_code == 403
    assert "Play here" in ada.http.get(room["page"]).text
    assert ada.post(f"{at(room)}/back")["match"]["yours"]
    assert not phone.match(room)["yours"]


def test_a_device_that_someone_has_moved_from_does_not_show_them_connected(served):
    room, ada, cy = table_of(served, "Cy")
    move_seat(cy, room, 1, served.client())
    with cy.follow(room) as socket:
        socket.recv()
        assert not ada.get(at(room))["members"][1]["connected"]


def test_a_seated_person_who_opens_anothers_link_takes_nothing_and_spoils_nothing(served):
    room, ada, cy = table_of(served, "Cy")
    body = {"ticket": ada.post(f"{at(room)}/seats/1/ticket")["ticket"], "careful": True}
    refused = ada.http.post("/api/tickets/redeem", json=body)
    assert (refused.status_code, "already in the room, as Ada" in refused.text) == (409, True)
    laptop = served.client()
    laptop.post("/api/tickets/redeem", **body)
    assert laptop.get(at(room))["you"] == cy.get(at(room))["you"]


def test_a_device_that_was_watching_becomes_the_player(served):
    room, ada, cy = table_of(served, "Cy")
    laptop = served.client()
    laptop.join(ada, room, "Cy's laptop", sit=False)
    move_seat(cy, room, 1, laptop)
    assert names(ada.get(at(room))["members"]) == ["Ada", "Cy"]


@pytest.mark.parametrize(("seat", "members"), [(0, ["Zoë", "Ada"]), (1, ["Ada", "Zoë"])])
def test_one_of_two_who_share_a_screen_takes_their_name_along(served, client, seat, members):
    room = client.room("lockin", seats=[{"name": "Ada"}, {"name": "Zoë"}])
    now = move_seat(client, room, seat, served.client()).get(at(room))
    assert names(now["members"]) == members
    assert now["seats"][seat]["member"] == now["you"] != now["host"]


def test_a_move_link_outlasts_a_restart_a_refusal_and_a_lost_answer(served, client):
    room, leo, phone = client.room("crib", name="Ada"), served.client(), served.client()
    guest = leo.join(client, room, "Leo")["you"]
    body = {"ticket": leo.post(f"{at(room)}/members/{guest}/ticket")["ticket"]}
    served.restart()
    assert client.http.post("/api/tickets/redeem", json=body).status_code == 409
    for _ in range(2):
        assert phone.post("/api/tickets/redeem", **body, attempt="a tab's own secret")
    assert phone.get(at(room))["you"] == guest
    assert leo.http.post("/api/tickets/redeem", json=body).status_code == 404


def test_a_phone_that_a_player_has_moved_from_can_join_as_someone_else(served, client):
    room, old, new = client.room("crib", name="Ada"), served.client(), served.client()
    leo = old.join(client, room, "Leo")["you"]
    old.post(f"{at(room)}/characters", name="Thorn")
    new.post("/api/tickets/redeem", ticket=old.post(f"{at(room)}/members/{leo}/ticket")["ticket"])
    assert names(old.join(client, room, "Mia")["members"]) == ["Ada", "Leo", "Mia"]
    assert [names(each.get(f"{at(room)}/characters")) for each in (old, new)] == [[], ["Thorn"]]


def test_a_removed_guests_move_link_stays_dead(served):
    room, ada, cy = table_of(served, "Cy")
    body = {"ticket": cy.post(f"{at(room)}/seats/1/ticket")["ticket"]}
    ada.ask("DELETE", f"{at(room)}/members/{cy.get(at(room))['you']}")
    cy.join(ada, room, "Cy")
    assert served.client().http.post("/api/tickets/redeem", json=body).status_code == 404


# Leaving


@pytest.mark.parametrize("name", ["Cy", "Cyrus"])
def test_the_later_of_two_who_left_gets_their_own_seat_back(served, name):
    room, ada, ben, cy = table_of(served, "Ben", "Cy")
    for each in (ben, cy):
        each.ask("DELETE", f"{at(room)}/members/me")
    served.restart()
    back = cy.join(ada, room, name)
    assert [seat["member"] for seat in back["seats"]] == [room["host"], None, back["you"]]
    assert names(ben.join(ada, room, "Ben")["seats"]) == ["Ada", "Ben", name]


def test_whoever_played_keeps_the_game_and_sees_nothing_later(served):
    room, ada, ben = table_of(served, "Ben")
    watcher, path = served.client(), match_path(room)
    watcher.join(ada, room, "Wat", sit=False)
    for each in (ben, watcher):
        each.ask("DELETE", f"{at(room)}/members/me")
    assert ben.http.get(f"{path}/record").status_code == 404
    served.client().join(ada, room, "Dora")
    ada.post(f"{path}/abandon", after=0)
    later = ada.post(f"{at(room)}/rematch")
    ada.post(f"{match_path(later)}/abandon", after=0)
    assert told(ben, room)
    assert ben.http.get(f"{path[4:]}/replay").status_code == 200
    assert ben.get("/api/rooms") == []
    assert match_path(later)[4:] not in ben.http.get("/games").text
    hidden = [at(room), f"{match_path(later)}/record", f"{match_path(later)[4:]}/review"]
    assert [ben.http.get(each).status_code for each in hidden] == [404] * 3
    assert watcher.http.get(f"{path}/record").status_code == 404


def test_a_removed_guests_name_does_not_play_on_in_a_rematch(served):
    room, ada, ben = table_of(served, "Ben")
    ada.ask("DELETE", f"{at(room)}/members/{ben.get(at(room))['you']}")
    take_turn(ada, room)
    assert names(ada.at_rest(room)["seats"]) == ["Ada", "Ben"]
    seats = ada.post(f"{at(room)}/rematch")["match"]["seats"]
    assert [(seat["name"], seat["absence"]) for seat in seats] == [
        ("Brass", "vacant"),
        ("Ada", None),
    ]


def test_a_review_takes_no_seat_back_from_a_bot_and_the_table_still_does(served):
    room, ada, ben = table_of(served, "Ben")
    ada.post(f"{at(room)}/seats/1/away")
    with ben.follow(room, "?aside=true") as review:
        review.recv()
        assert ada.match(room)["seats"][1]["absence"] == "away"
        with ben.follow(room) as table:
            table.recv()
            assert ada.match(room)["seats"][1]["absence"] is None


@pytest.mark.parametrize("name", ["Zoe\u0308", "Zoë\u200b", "ZOË", "\u3164"])
def test_a_name_that_looks_taken_or_shows_nothing_is_refused(served, name):
    room, ada, _ = table_of(served, "Zoë")
    body = {"code": ada.get(f"{at(room)}/invitation")["code"], "name": name, "sit": False}
    answer = served.client().http.post(f"{at(room)}/members", json=body)
    assert answer.status_code == (400 if name == "\u3164" else 409)


# The host


def test_the_host_passes_the_role_on_and_can_then_leave(served):
    room, ada, ben = table_of(served, "Ben")
    member = ben.get(at(room))["you"]
    assert ben.http.post(f"{at(room)}/host", json={"member": member}).status_code == 403
    assert ada.http.post(f"{at(room)}/host", json={"member": 99}).status_code == 404
    assert ada.post(f"{at(room)}/host", member=member)["host"] == member
    served.restart()
    assert (ada.match(room)["yours"], ben.match(room)["yours"]) == (True, False)
    assert ada.http.get(f"{at(room)}/invitation").status_code == 403
    ada.ask("DELETE", f"{at(room)}/members/me")
    assert ben.at_rest(room)["yours"]


def test_seated_guests_go_on_once_the_host_has_been_away_a_while(served, client, monkeypatch):
    room = client.room("lockin", seats=[{"name": "Ada"}, OPEN], options={"rounds": 1})
    ben, watcher, url = served.client(), served.client(), at(room)
    ben.join(client, room, "Ben")
    watcher.join(client, room, "Wat", sit=False)
    assert ben.http.post(f"{url}/start").status_code == 403
    monkeypatch.setattr(rooms, "HOST_AWAY_SECONDS", 0)
    with client.follow(room, "?aside=true") as socket:
        socket.recv()
        assert ben.http.post(f"{url}/start").status_code == 403
    with ben.follow(room) as socket:
        while "Start the game" not in json.dumps(json.loads(socket.recv(30))):
            pass
    assert watcher.http.post(f"{url}/start").status_code == 403
    room = ben.post(f"{url}/start")
    assert ben.at_rest(room)["yours"]
    take_turn(ben, room)
    assert names(ben.post(f"{url}/rematch")["match"]["seats"]) == ["Ben", "Ada"]
    assert client.post(f"{url}/back")["seats"][1]["absence"] is None
    assert ben.post(f"{url}/seats/1/away")["seats"][1]["absence"] == "away"
    assert ben.http.post(f"{url}/host", json={"member": room["you"]}).status_code == 403


def test_a_game_masters_secrets_pass_on_only_by_their_own_act(served, client, monkeypatch):
    monkeypatch.setattr(rooms, "HOST_AWAY_SECONDS", 0)
    room, leo = client.room("crib", name="Ada"), served.client()
    url, member = at(room), leo.join(client, room, "Leo")["you"]
    client.post(f"{url}/rolls", secret=True)
    client.post(f"{url}/foes", name="Wyrm", defence=21, shown="nothing")

    def known(to):
        return len(to.get(f"{url}/rolls")), names(to.get(f"{url}/foes"))

    assert leo.http.post(f"{url}/host", json={"member": member}).status_code == 403
    assert (known(client), known(leo)) == ((1, ["Wyrm"]), (0, []))
    assert client.post(f"{url}/host", member=member)["match"] is None
    assert (known(leo), known(client)) == ((1, ["Wyrm"]), (0, []))


def test_a_game_master_who_hands_over_strands_no_roll_and_reveals_no_target(served, client):
    room = client.room("crib", name="Ada")
    url, body = at(room), {"member": served.client().join(client, room, "Leo")["you"]}
    client.post(f"{url}/rolls", rank=3, secret=True)
    assert client.http.post(f"{url}/host", json=body).status_code == 409
    client.post(f"{url}/rolls", target=29, hide_target=True)
    assert 'value="29"' in client.http.get(room["page"]).text
    client.post(f"{url}/host", **body)
    assert 'value="29"' not in client.http.get(room["page"]).text


def test_after_a_restart_the_owner_is_asked_to_let_phones_back_in(served):
    owner, guest, prompt = served.owner(), served.client(), "Let them back in"
    room = owner.room("lockin", seats=[{"name": "Ada"}, OPEN])
    guest.join(owner, room, "Ben")
    assert prompt not in owner.http.get(room["page"]).text
    owner.post("/api/network")
    served.restart()
    assert [prompt in each.http.get(room["page"]).text for each in (owner, guest)] == [True, False]
    owner.post("/api/network")
    assert prompt not in owner.http.get(room["page"]).text
