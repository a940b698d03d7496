import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import pipsmith
from pipsmith.core.registry import find
from pipsmith.store.matches import Matches
from pipsmith.tables.table import Table
from tests.web.served import match_path

pytestmark = pytest.mark.both_databases

ALONE = [{"name": "Ada"}]


def solo(client, rounds=1, **plan):
    return client.room("lockin", seats=ALONE, options={"rounds": rounds}, **plan)


def finish(client, room):
    while (match := client.at_rest(room))["status"] == "live":
        client.play(room, match["moves"][-1])
    return match


def test_a_seed_deals_what_it_deals_in_python(client):
    match = pipsmith.Match("lockin", players=1, rounds=1, seed=7)
    played = client.play(solo(client, seed=7), "roll")
    assert played["view"] == match.play("roll").view()
    assert played["events"] == ["Ada opens with 2 2 6 3 5 4 2 3 6."]


def test_of_many_moves_sent_against_one_position_one_applies(client):
    room = solo(client)
    url, body = f"{match_path(room)}/moves", {"moves": ["roll"], "after": 0}
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: client.http.post(url, json=body), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert client.match(room)["number"] == 2


@pytest.mark.parametrize(
    ("moves", "after", "status", "reason"),
    [
        (["lock 2"], 0, 409, "moved on"),
        (["lock 2"], 9, 409, "moved on"),
        (["lock 1"], 2, 400, "a face that is showing"),
        (["fly"], 2, 400, "fly"),
        (["lock 2", "spend"], 2, 400, "free"),
        (["lock 2", "roll", "dice 2 2 2 2 2 2 2 2"], 2, 400, "dice"),
    ],
)
def test_a_stale_or_illegal_move_changes_nothing_and_says_why(client, moves, after, status, reason):
    room = solo(client, seed=7)
    before = client.play(room, "roll")
    answer = client.http.post(f"{match_path(room)}/moves", json={"moves": moves, "after": after})
    assert answer.status_code == status
    assert reason in answer.json()["error"]
    assert client.match(room) == before


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork"])
def test_nothing_from_a_live_table_holds_its_seed(served, client, game):
    room = client.room(game)
    path, seed = match_path(room), Matches(served.site.database).read(room["match"]["id"])[0].seed
    pages = ["/", "/games", room["page"], f"/new/{game}", "/api/rooms", "/api/me"]
    pages += [f"/api/rooms/{room['id']}", path, f"{path}/record", f"{path}/review"]
    pages += [f"{path.removeprefix('/api')}/{each}" for each in ("log", "review", "replay")]
    with client.follow(room) as socket:
        said = [socket.recv(), *(client.http.get(page).text for page in pages)]
    said.append(client.http.post(f"{path}/moves", json={"moves": ["?"], "after": 0}).text)
    assert len(seed) == 32
    assert not any(seed in text for text in said)
    match = client.post(f"{path}/abandon", after=client.at_rest(room)["number"])
    assert match["seed"] == seed


def test_undo_never_crosses_dealt_dice(client):
    room = solo(client, seed=7)
    rolled, undo = client.play(room, "roll"), f"{match_path(room)}/undo"
    assert client.http.post(undo, json={"after": 2}).status_code == 400
    client.play(room, "lock 2")
    assert client.post(undo, after=3)["view"] == rolled["view"]


def test_with_real_dice_one_undo_takes_back_one_tap_even_the_last(client):
    room = solo(client, real_dice=True)
    locked = client.play(room, "roll", "dice 4 ? ? ? ? ? ? ? ?", "lock 4")
    over = client.play(room, "stop")
    assert over["status"] == "finished"
    assert client.post(f"{match_path(room)}/undo", after=over["number"])["view"] == locked["view"]


def test_a_restart_keeps_the_position_and_sets_the_bots_going_again(served, client):
    client.ask("PATCH", "/api/me", {"speed": "normal"})
    room = client.room("lockin", seats=[{"player": "casual"}, *ALONE], seed=3)
    served.restart()
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    waiting = client.at_rest(room)
    assert (waiting["actor"], waiting["view"]["seats"][0]["score"] > 0) == (1, True)
    served.restart()
    assert client.match(room) == waiting


def test_a_game_begun_in_the_terminal_goes_on_in_the_browser_and_back(served, matches):
    table = Table.start(matches, find("lockin").set_up({}), seed=7)
    table.play("roll", after=0)
    owner = served.owner()
    assert f'href="/rooms/{table.room}"' in owner.http.get("/").text
    room = owner.get(f"/api/rooms/{table.room}")
    owner.play(room, "lock 2")
    assert table.refresh()
    table.play("roll", after=table.number)
    assert owner.match(room)["view"] == table.state.view()


def test_hint_and_review_agree_so_a_hinted_game_has_no_error(client):
    room = solo(client, rounds=2, seed=11)
    match, path = room["match"], match_path(room)
    assert client.http.get(f"{path}/review").status_code == 409
    while match["status"] == "live":
        match = client.play(room, client.post(f"{path}/hint")["moves"][0]["move"])
    review = client.get(f"{path}/review")
    assert review["seats"][0]["error"] == 0
    assert {each["best"] for each in review["moves"] if each["move"].startswith("dice")} == {None}


def test_a_decision_can_be_tried_again_at_a_new_table(client):
    room = solo(client, seed=7)
    client.play(room, "roll")
    locked = client.play(room, "lock 2")
    finish(client, room)
    again = client.post(f"{match_path(room)}/retry", at=3)
    assert again["id"] != room["id"]
    assert again["match"]["view"] == locked["view"]
    assert "Last time, Ada chose “Stop with " in client.http.get(again["page"]).text
    assert client.http.post(f"{match_path(room)}/retry", json={"at": 1}).status_code == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_record_uploads_as_the_same_game(served, client, encoding):
    room = client.room("lockin", options={"rounds": 1}, seed=5)
    ended, record = finish(client, room), client.get(f"{match_path(room)}/record")
    answer = served.client().http.post("/api/records", content=json.dumps(record).encode(encoding))
    assert answer.json()["match"]["view"] == ended["view"]


def test_a_record_that_does_not_replay_names_the_move(client):
    record = {"format": 1, "game": "lockin", "moves": ["roll", "stop"]}
    answer = client.http.post("/api/records", json=record)
    assert answer.status_code == 400
    assert "ove 2" in answer.json()["error"]
    assert client.get("/api/rooms") == []


def test_the_set_up_screen_remembers_names_and_options(client):
    seats = [{"name": "Ada"}, {"name": "Ben"}, {"player": "best"}]
    client.room("lockin", seats=seats, options={"rounds": 7})
    page = client.http.get("/new/lockin").text
    assert 'name="seats.1.name" value="Ben"' in page
    assert 'name="options.rounds" value="7"' in page
    assert 'value="best" selected' in page


def test_the_daily_run_goes_on_instead_of_starting_twice(served, client):
    begun = client.room("lockwork", daily=True)
    assert client.room("lockwork", daily=True)["id"] == begun["id"]
    assert served.client().room("lockwork", daily=True)["match"]["view"] == begun["match"]["view"]
    assert ">Daily of " in client.http.get("/games").text


def test_a_second_try_at_a_roll_does_not_take_the_place_of_ones_own_room(client):
    own = client.room("crib")
    client.post(f"/api/rooms/{own['id']}/rolls", rank=2)
    client.post(f"{match_path(own, client.play(own, 'keep'))}/retry", at=2)
    assert f'class="btn" href="{own["page"]}"' in client.http.get("/").text
