"""A visitor downloads all that is theirs, and is erased."""

import json

import httpx
import pytest

from pipsmith.core.record import Record
from pipsmith.store import erasing
from pipsmith.store.errors import StoreError
from pipsmith.store.houses import KeptHouses
from pipsmith.store.schema import entries
from pipsmith.web.watcher import GONE
from tests.web.gathering import (
    all_saved,
    closed_as,
    counts,
    downloaded,
    gather,
    in_history,
    path_of,
    play_out,
    status,
)
from tests.web.served import DIRECT, match_path

on_both = pytest.mark.both_databases


@pytest.fixture
def zed(served):
    """Whom the tests erase. Nothing else here has those three letters."""
    return served.client()


def names(match):
    return [seat["name"] for seat in match["seats"]]


def crib_room(master, master_name, player, player_name):
    room = master.room("crib", name=master_name)
    player.join(master, room, player_name)
    return path_of(room)


def roll_and_keep(client, room, **how):
    roll = client.post(f"{room}/rolls", **how)
    match = client.get(f"{room}/matches/{roll['id']}")
    client.post(f"{room}/matches/{roll['id']}/moves", moves=["keep"], after=match["number"])
    return roll


@on_both
def test_a_download_has_each_game_as_a_record_and_all_else_in_one_file(served, ada, zed):
    ended = play_out(gather(ada, "Ada", {"Zed": zed}), ada, zed)
    ada.ask("PATCH", path_of(ended), {"name": "Fridays"})
    live, damaged = zed.room("lockwork", seed="hidden-seed"), zed.room("lockdice")
    broken = entries.update().where(entries.c.match == damaged["match"]["id"])
    zed.play(damaged, zed.at_rest(damaged)["moves"][0])
    served.site.database.execute(broken.values(move="nonsense"))
    ada.room("lockdice", name="Elsewhere")
    KeptHouses(served.site.database, zed.get("/api/me")["id"], "lockin", 1).keep("Mine", {"a": 1})
    files = downloaded(zed)
    about = json.loads(files.pop("about.json"))
    first, second, third = about["games"]
    assert list(files) == [first["record"], second["record"]]
    assert files[first["record"]] == zed.http.get(f"{match_path(ended)}/record").content
    assert (first["your_seats"], first["seed"], first["result"]) == (
        [1],
        "7",
        ended["match"]["result"],
    )
    assert (second["id"], second["seed"]) == (live["match"]["id"], None)
    assert Record.decode(files[second["record"]]).setup.game.id == "lockwork"
    assert third["record"] is None
    assert "cannot be replayed" in third["fault"]
    assert about["preferences"]["name"] == "Zed"
    assert [(it["name"], it["your_name"], it["hosting"]) for it in about["rooms"]] == [
        ("Fridays", "Zed", False),
        *[("", "Zed", True)] * 2,
    ]
    assert [(it["name"], it["changes"]) for it in about["houses"]] == [("Mine", {"a": 1})]
    assert "Elsewhere" not in str(about)


@on_both
def test_a_download_holds_no_secret_of_a_game_masters(ada, zed):
    room = crib_room(ada, "Ada", zed, "Zed")
    foe = ada.post(f"{room}/foes", name="Troll", defence=987, shown="verdict")
    ada.post(f"{room}/foes", name="Lurker", defence=5, shown="nothing")
    wren = zed.post(f"{room}/characters", name="Wren", virtues={"Guile": 2})
    roll_and_keep(zed, room, character=wren["id"], virtue="Guile", foe=foe["id"], label="Sneak")
    ada.post(f"{room}/rolls", secret=True, label="Ambush")
    about, masters = (json.loads(downloaded(each)["about.json"]) for each in (zed, ada))
    assert [(it["label"], it["virtue"]) for it in about["games"]] == [("Sneak", "Guile")]
    assert [it["virtues"] for it in about["characters"]] == [{"Guile": 2}]
    assert about["foes"] == masters["characters"] == []
    assert not {"hidden_target", "foe_name"} & about["games"][0].keys()
    assert sorted(it["name"] for it in masters["foes"]) == ["Lurker", "Troll"]
    assert masters["games"][1]["label"] == "Ambush"


@on_both
def test_an_erased_visitor_leaves_no_row_and_none_of_their_tokens_works(served, zed):
    before = counts(served)
    ticket, unused = (zed.post("/api/tickets")["ticket"] for _ in range(2))
    with httpx.Client(base_url=served.url, **DIRECT) as phone:
        phone.post("/api/tickets/redeem", json={"ticket": ticket})
        cookies = dict(phone.cookies)
        run = zed.room("lockwork", name="Zed")
        zed.ask("DELETE", path_of(zed.room("lockwork")))
        zed.post(f"{path_of(zed.room('crib'))}/rolls")
        KeptHouses(served.site.database, zed.get("/api/me")["id"], "lockin", 1).keep("Zed's", {})
        assert phone.delete("/api/me").status_code == 204
        assert not phone.cookies
        phone.cookies = cookies
        assert phone.get("/api/me").status_code == 401
        assert phone.post("/api/tickets/redeem", json={"ticket": unused}).status_code == 404
    assert counts(served) == {"profiles": before["profiles"] - 1}
    assert [status(zed, method, "/api/me") for method in ("GET", "DELETE")] == [401, 401]
    move = {"moves": run["match"]["moves"][:1], "after": run["match"]["number"]}
    assert zed.http.post(f"{match_path(run)}/moves", json=move).status_code == 404


@on_both
@pytest.mark.parametrize("hosting", [False, True])
def test_others_games_keep_the_moves_without_the_name(served, ada, zed, hosting):
    host = zed if hosting else ada
    room = gather(zed, "Zed", {"Ada": ada}) if hosting else gather(ada, "Ada", {"Zed": zed})
    ended, seat = play_out(room, ada, zed), 0 if hosting else 1
    host.ask("PATCH", path_of(room), {"name": "Zed's" if hosting else "Ours"})
    host.post(f"{path_of(room)}/gather")
    live = host.post(f"{path_of(room)}/start")
    record = ada.get(f"{match_path(ended)}/record")
    retry = ada.post(f"{match_path(ended)}/retry", at=0)
    assert "Zed" in names(retry["match"])
    pages = ["/", "/games", room["page"], retry["page"], f"{match_path(ended)}/review"]
    assert all("Zed" in ada.http.get(page).text for page in pages)
    with zed.follow(room) as own, ada.follow(room) as other:
        own.recv(20), other.recv(20)
        zed.ask("DELETE", "/api/me")
        assert closed_as(own) == GONE
        while "Former player" not in other.recv(20):
            pass
    assert "Zed" not in all_saved(served)
    for page in [*pages, f"{match_path(ended)[4:]}/review"]:
        assert status(ada, "GET", page) == 200
        assert "Zed" not in ada.http.get(page).text
    record["names"][seat] = f"Former player {seat + 1}"
    assert ada.get(f"{match_path(ended)}/record") == record
    now = play_out(live, ada)
    assert now["host"] == now["you"]
    assert [each["name"] for each in now["members"]] == ["Ada"]
    assert ada.post(f"{path_of(room)}/rematch")["match"]["status"] == "live"


@on_both
def test_the_name_goes_from_a_lobby_a_lost_seat_and_a_room_that_they_left(served, ada, zed):
    lobby = gather(ada, "Ada", {"Zed": zed}, start=False)
    lost, taken, left = (gather(ada, "Ada", {"Zed": zed}) for _ in range(3))
    for each in (lost, taken):
        ada.post(f"{path_of(each)}/seats/1/free")
    served.client().join(ada, taken, "Cy")
    left = play_out(left, ada, zed)
    zed.ask("DELETE", f"{path_of(left)}/members/me")
    zed.ask("DELETE", "/api/me")
    assert "Zed" not in all_saved(served)
    assert [s["absence"] for s in ada.get(path_of(lobby))["lobby"]] == [None, "vacant"]
    assert names(ada.match(lost)) == names(ada.match(left)) == ["Ada", "Former player 2"]
    assert names(ada.match(taken)) == ["Ada", "Cy"]


@on_both
def test_the_name_goes_from_a_retry_of_a_retry_of_a_deleted_game(served, ada, zed):
    ended = play_out(gather(ada, "Ada", {"Zed": zed}), ada, zed)
    first = play_out(ada.post(f"{match_path(ended)}/retry", at=0), ada)
    second = ada.post(f"{match_path(first)}/retry", at=0)
    for room in (ended, first):
        ada.ask("DELETE", path_of(room))
    zed.ask("DELETE", match_path(ended))
    assert names(ada.match(second)) == ["Ada", "Zed"]
    zed.ask("DELETE", "/api/me")
    assert names(ada.match(second)) == ["Ada", "Former player 2"]
    assert "Zed" not in all_saved(served)


@on_both
def test_a_member_is_erased_from_the_device_that_they_moved_to(served, ada, zed):
    room, phone = gather(ada, "Ada", {"Zed": zed}), served.client()
    phone.post("/api/tickets/redeem", ticket=zed.post(f"{path_of(room)}/seats/1/ticket")["ticket"])
    phone.ask("DELETE", "/api/me")
    assert names(ada.match(room)) == ["Ada", "Former player 2"]
    assert status(zed, "GET", path_of(room)) == 404


@on_both
def test_a_guest_who_left_keeps_their_game_when_its_host_is_erased(served, ada, zed):
    ended = play_out(gather(zed, "Zed", {"Ada": ada}), ada, zed)
    code = zed.get(f"{path_of(ended)}/invitation")["code"]
    ada.ask("DELETE", f"{path_of(ended)}/members/me")
    zed.ask("DELETE", "/api/me")
    assert in_history(ada, ended)
    assert names(ada.get(match_path(ended))) == ["Former player 1", "Ada"]
    assert status(ada, "GET", f"/join/{ended['id']}/{code}") == 404
    ada.ask("DELETE", "/api/me")
    assert counts(served).keys() == {"profiles"}


@on_both
def test_a_players_rolls_stay_in_the_log_without_their_words(served, ada, zed):
    room = crib_room(ada, "Ada", zed, "Zed")
    own = zed.post(f"{room}/characters", name="Zedric", virtues={"Zedness": 2})
    roll_and_keep(zed, room, character=own["id"], virtue="Zedness", label="Zed leaps", target=5)
    zed.post(f"{room}/rolls", rank=1)
    page = room.removeprefix("/api")
    assert "Zed" in ada.http.get(page).text
    zed.ask("DELETE", "/api/me")
    assert "Zed" not in all_saved(served) + ada.http.get(page).text
    line, unkept = ada.http.get(f"{room}/rolls.txt").text.splitlines()
    assert unkept.endswith("Never kept.")
    assert "Former player: " in line
    assert "against 5" in line


@on_both
def test_an_erased_game_masters_secret_rolls_and_foes_do_not_pass_on(served, ada, zed):
    room = crib_room(zed, "Zed", ada, "Ada")
    lurker = zed.post(f"{room}/foes", name="Lurker", defence=5, shown="nothing")
    troll = zed.post(f"{room}/foes", name="Troll", defence=17)
    roll_and_keep(zed, room, rank=1, secret=True)
    kept = [zed.post(f"{room}/rolls", foe=lurker["id"]), ada.post(f"{room}/rolls", foe=troll["id"])]
    zed.ask("DELETE", "/api/me")
    log = ada.http.get(f"{room}/rolls.txt").text
    assert ("Troll" in log, "Lurker" in log, "against 17" in log) == (True, False, False)
    assert ada.get(room)["host"] == ada.get(room)["you"]
    assert ada.get(f"{room}/foes") == []
    assert [each["id"] for each in ada.get(f"{room}/rolls")] == [it["id"] for it in kept[::-1]]


def test_an_erasure_that_is_cut_short_can_be_asked_for_again(served, ada, zed, monkeypatch):
    for _ in range(2):
        gather(ada, "Ada", {"Zed": zed})
    erase_member, calls = erasing._erase_member, iter([True, False])

    def failing_once(*arguments, **keywords):
        if not next(calls, True):
            raise StoreError("here", "the disk is full")
        erase_member(*arguments, **keywords)

    monkeypatch.setattr(erasing, "_erase_member", failing_once)
    assert [status(zed, "DELETE", "/api/me") for _ in range(2)] == [503, 204]
    assert "Zed" not in all_saved(served)


def test_the_owner_cannot_be_erased_and_a_stranger_is_not_made_a_visitor(served):
    assert status(served.owner(), "DELETE", "/api/me") == 403
    for method, path in (("DELETE", "/api/me"), ("GET", "/api/me/data")):
        answer = httpx.request(method, served.url + path, headers={"origin": served.url}, **DIRECT)
        assert answer.status_code == 401
    assert counts(served) == {"profiles": 1}


def test_an_erasure_and_a_deletion_take_effect_on_another_process(two_servers):
    first, second = two_servers
    ada, zed = first.client(), first.client()
    room = gather(ada, "Ada", {"Zed": zed})
    ada_there, zed_there = second.client(ada.token), second.client(zed.token)
    with zed_there.follow(room) as zeds, ada_there.follow(room) as adas:
        zeds.recv(20), adas.recv(20)
        zed.ask("DELETE", "/api/me")
        assert status(zed_there, "GET", "/api/me") == 401
        assert names(ada_there.match(room)) == ["Ada", "Former player 2"]
        assert closed_as(zeds) == GONE
        ada.ask("DELETE", path_of(room))
        assert status(ada_there, "GET", path_of(room)) == 404
        assert closed_as(adas) == GONE
