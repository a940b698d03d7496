"""Naming and deleting a room, closing a lobby, and removing a game from one's history."""

import asyncio
import time

import pytest

from pipsmith.store.played import Played
from pipsmith.store.schema import entries
from pipsmith.web.clearing import clear
from pipsmith.web.watcher import GONE
from tests.web.gathering import closed_as, counts, gather, in_history, path_of, play_out, status
from tests.web.served import match_path

pytestmark = pytest.mark.both_databases

ONLY_VISITORS = {"profiles", "tokens"}


def test_only_the_host_names_a_room_and_everyone_sees_the_name(served, ada, ben):
    room = gather(ada, "Ada", {"Ben": ben})
    assert ben.http.patch(path_of(room), json={"name": "Mine"}).status_code == 403
    assert ada.ask("PATCH", path_of(room), {"name": " Friday night "})["name"] == "Friday night"
    assert ada.http.patch(path_of(room), json={"name": "x" * 41}).status_code == 400
    served.restart()
    assert [each["name"] for each in ben.get("/api/rooms")] == ["Friday night"]
    assert ada.ask("PATCH", path_of(room), {"name": ""})["name"] == ""


def test_a_deleted_room_shuts_its_pages_and_links_and_leaves_nothing(served, ada, ben):
    room = gather(ada, "Ada", {"Ben": ben})
    code = ada.get(f"{path_of(room)}/invitation")["code"]
    ticket = ben.post(f"{path_of(room)}/seats/1/ticket")["ticket"]
    ada.post(f"{match_path(room)}/hint")
    assert status(ben, "DELETE", path_of(room)) == 403
    assert status(served.client(), "DELETE", path_of(room)) == 404
    with ben.follow(room) as page:
        page.recv(20)
        assert status(ada, "DELETE", path_of(room)) == 204
        assert closed_as(page) == GONE
    assert counts(served).keys() == ONLY_VISITORS
    assert status(ada, "DELETE", path_of(room)) == 404
    assert ada.get("/api/rooms") == ben.get("/api/rooms") == []
    assert status(ben, "GET", f"/join/{room['id']}/{code}") == 404
    assert ben.http.post("/api/tickets/redeem", json={"ticket": ticket}).status_code == 404


def test_the_ids_of_what_was_deleted_are_not_given_again(served, ada):
    first, visitor = ada.room("lockin"), served.client()
    number = visitor.get("/api/me")["id"]
    ada.ask("DELETE", path_of(first))
    visitor.ask("DELETE", "/api/me")
    served.restart()
    second = ada.room("lockin")
    assert second["id"] > first["id"]
    assert second["match"]["id"] > first["match"]["id"]
    assert served.client().get("/api/me")["id"] > number


def test_a_guest_keeps_the_finished_games_of_a_deleted_room(served, ada, ben, ended):
    watcher = served.client()
    watcher.join(ada, ended, "Cy", sit=False)
    code = ada.get(f"{path_of(ended)}/invitation")["code"]
    record, unfinished = (
        ben.get(f"{match_path(ended)}/record"),
        ada.post(f"{path_of(ended)}/rematch"),
    )
    ada.ask("DELETE", path_of(ended))
    for _ in range(2):
        assert ben.get(f"{match_path(ended)}/record") == record
        assert status(ben, "GET", f"{match_path(ended)[4:]}/review") == 200
        assert [in_history(each, ended) for each in (ada, ben, watcher)] == [False, True, False]
        for client, path in [
            (ada, match_path(ended)),
            (watcher, match_path(ended)),
            (ben, match_path(unfinished)),
            (ben, path_of(ended)),
            (ben, f"/join/{ended['id']}/{code}"),
        ]:
            assert status(client, "GET", path) == 404
        assert counts(served)["matches"] == 1
        served.restart()
    ben.ask("DELETE", match_path(ended))
    assert counts(served).keys() == ONLY_VISITORS


def test_a_room_of_rolls_is_deleted_whole(served, ada, ben):
    room = ada.room("crib", name="Ada")
    ben.join(ada, room, "Ben")
    ada.post(f"{path_of(room)}/foes", name="Troll", defence=9)
    ben.post(f"{path_of(room)}/characters", name="Wren")
    roll = ben.post(f"{path_of(room)}/rolls", rank=1)
    assert status(ben, "DELETE", f"{path_of(room)}/matches/{roll['id']}") == 409
    ada.ask("DELETE", path_of(room))
    assert counts(served).keys() == ONLY_VISITORS


def test_a_damaged_game_can_be_deleted(served, ada):
    room = ada.room("lockin")
    ada.play(room, "roll")
    served.site.database.execute(entries.update().values(move="nonsense"))
    served.restart()
    assert status(ada, "GET", path_of(room)) == 409
    ada.ask("DELETE", path_of(room))
    assert counts(served).keys() == ONLY_VISITORS


def test_closing_a_first_lobby_deletes_its_room(served, ada, ben):
    room = gather(ada, "Ada", {"Ben": ben}, start=False)
    assert status(ben, "DELETE", f"{path_of(room)}/lobby") == 403
    ada.ask("DELETE", f"{path_of(room)}/lobby")
    assert counts(served).keys() == ONLY_VISITORS


def test_closing_a_later_lobby_goes_back_to_the_game_with_the_people_of_now(ada, ben, ended):
    assert status(ada, "DELETE", f"{path_of(ended)}/lobby") == 409
    ada.post(f"{path_of(ended)}/gather")
    ada.post(f"{path_of(ended)}/seats")
    ada.ask("PATCH", f"{path_of(ended)}/members/me", {"name": "Adele"})
    ben.ask("DELETE", f"{path_of(ended)}/members/me")
    ada.ask("DELETE", f"{path_of(ended)}/lobby")
    room = ada.get(path_of(ended))
    assert (room["lobby"], room["match"]) == (None, ended["match"])
    assert [(s["name"], s["absence"]) for s in room["seats"]] == [("Adele", None), ("", "vacant")]
    assert status(ada, "DELETE", f"{path_of(ended)}/lobby") == 409
    assert ada.post(f"{path_of(ended)}/rematch")["match"]["status"] == "live"


def test_a_removed_game_leaves_one_history_and_goes_when_it_is_in_none(served, ada, ben, ended):
    def played(client):
        return len(Played(served.site.database, client.get("/api/me")["id"]).seats("lockin"))

    assert status(served.client(), "DELETE", match_path(ended)) == 404
    for _ in range(2):
        ben.ask("DELETE", match_path(ended))
    assert (in_history(ada, ended), in_history(ben, ended)) == (True, False)
    assert (played(ada), played(ben)) == (1, 0)
    ada.ask("DELETE", match_path(ended))
    assert counts(served).keys() == ONLY_VISITORS


def test_a_table_goes_on_while_its_earlier_games_are_removed(served, ada, ben, ended):
    ada.post(f"{path_of(ended)}/gather")
    for each in (ada, ben):
        each.ask("DELETE", match_path(ended))
    second = ada.post(f"{path_of(ended)}/start")
    assert status(ada, "DELETE", match_path(second)) == 409
    second = play_out(second, ada, ben)
    ada.ask("DELETE", match_path(second))
    assert counts(served)["matches"] == 1
    assert ben.get(path_of(ended))["match"] == second["match"] | {"yours": False}


def test_a_match_of_another_room_cannot_be_removed(ada, ended):
    other = ada.room("lockin")
    assert status(ada, "DELETE", match_path(other, ended["match"])) == 404
    assert in_history(ada, ended)


@pytest.mark.parametrize("shared", [False, True])
def test_a_deleted_run_keeps_what_it_earned_and_still_counts_as_a_try(served, ada, ben, shared):
    room = ada.room("lockwork", seed="again")
    if shared:
        ben.join(ada, room, "Ben", sit=False)
    ada.post(f"{match_path(room)}/abandon", after=ada.match(room)["number"])
    before = ada.get("/api/lockwork/career")
    ada.ask("DELETE", match_path(room))
    after = ada.get("/api/lockwork/career")
    assert (before["runs"], len(before["latest"])) == (1, 1)
    assert after == before | {"latest": [], "best_runs": {}, "progress": after["progress"]}
    assert status(ada, "GET", "/lockwork/records") == 200
    second = ada.room("lockwork", seed="again")
    assert served.site.live_rooms.rooms[second["id"]].room.current.try_number == 2


def test_idle_rooms_and_visitors_who_never_played_are_cleared(served, ada, ben, ended):
    def clear_before(moment):
        asyncio.run_coroutine_threadsafe(clear(served.site, moment), served.loop).result()

    idler, owners = served.client(), served.owner().room("lockwork")
    in_use = ben.room("lockwork")
    moment = time.time()
    ben.play(in_use, in_use["match"]["moves"][0])
    newcomer = served.client()
    with ada.follow(ended) as page:
        clear_before(moment)
        assert closed_as(page) == GONE
    known = [status(each, "GET", "/api/me") for each in (idler, newcomer, ada, ben)]
    assert known == [401, 200, 200, 200]
    assert [each["id"] for each in ben.get("/api/rooms")] == [in_use["id"]]
    assert [each["id"] for each in served.owner().get("/api/rooms")] == [owners["id"]]
    assert counts(served)["matches"] == 2
