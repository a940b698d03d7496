import html
import json
import sys

import pytest

from pipsmith.cli.served_bots import served_bots
from pipsmith.core.errors import BadOption
from pipsmith.core.registry import find
from pipsmith.store.matches import Matches, Seat
from pipsmith.tables.own_bots import process
from pipsmith.tables.table import Table
from tests.web.served import match_path

pytestmark = pytest.mark.usefixtures("bot_folder")

GONE = "The bot 'mine' is not here, so casual plays for it."


def table(client, *players, **plan):
    seats = [{"player": each} for each in players]
    return client.room("lockin", seats=seats, options={"rounds": 2}, seed=7, name="Ada", **plan)


def moves(client, room):
    return client.get(f"{match_path(room, client.at_rest(room))}/record")["moves"]


def page(client, path):
    answer = client.http.get(path)
    assert answer.status_code == 200
    return html.unescape(answer.text)


@pytest.fixture
def client(client):
    client.ask("PATCH", "/api/me", {"speed": "instant"})
    return client


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["mybots:thrifty"], "Write --bot NAME=module:function"),
        (["mine=mybots"], "Write --bot NAME=module:function"),
        (["a:b=mybots:thrifty"], "A bot's name is"),
        (["=mybots:thrifty"], "A bot's name is"),
        (["lokin/mine=mybots:thrifty"], "Did you mean lockin?"),
        *(
            pytest.param(flags, words, marks=pytest.mark.slow)
            for flags, words in [
                (["Steady=mybots:thrifty"], "'Steady' is taken in Lock In"),
                (["open=mybots:thrifty"], "'open' is taken"),
                (["a=mybots:thrifty", "lockdice/A=mybots:dicey"], "'A' is taken in Lock Dice"),
                (["mine=nowhere:thrifty"], "No module named 'nowhere'"),
                (["lockdice/mine=mybots:for_lockin"], "is made for 'lockin', not lockdice"),
            ]
        ),
    ],
)
def test_a_bad_flag_is_refused(flags, words):
    with pytest.raises(BadOption) as refusal, served_bots(flags):
        pass
    assert words in str(refusal.value)


def test_a_bot_is_offered_for_the_games_that_it_plays(offer, client):
    offer("any=mybots:dicey", "mine=mybots:for_lockin", "lockdice/mine=mybots:dicey")
    offered = {game["id"]: game["bots"] for game in client.get("/api/games")}
    assert offered["lockin"] == [*find("lockin").bots(), "any", "mine"]
    assert offered["lockdice"][-2:] == ["any", "mine"]
    assert offered["lockwork"][-2:] == ["best", "any"]
    assert "Bot: mine" in page(client, "/new/lockin")
    assert "Bot: mine" not in page(client, "/new/lockwork")
    plan = {"game": "lockwork", "seats": [{"player": "mine"}]}
    assert "There is no bot 'mine'" in client.http.post("/api/rooms", json=plan).json()["error"]


def test_a_mistyped_level_gets_a_suggestion_and_starts_nothing(client):
    answer = client.http.post("/api/rooms", json={"game": "lockin", "seats": [{"player": "casul"}]})
    assert answer.json()["error"] == "There is no bot 'casul'. Did you mean casual?"
    assert client.get("/api/rooms") == []


def test_an_own_bot_earns_no_unlock_and_is_not_the_games(offer, served, client):
    offer("mine=mybots:dicey")
    run = client.room("lockwork", seats=[{"player": "mine"}], seed=7)
    assert not Table(Matches(served.site.database), run["match"]["id"]).in_career
    assert "mine" not in find("lockwork").bots()


def test_a_bot_plays_under_its_name_and_outside_the_server(offer, client):
    offer("mine=mybots:thrifty")
    room = table(client, "mine", "mine")
    assert [(seat["name"], seat["bot"]) for seat in room["seats"]] == [
        ("Mine", "mine"),
        ("Mine (2)", "mine"),
    ]
    assert moves(client, room).count("roll") == 4
    assert "mybots" not in sys.modules


def test_a_lobby_seats_a_bot_and_keeps_it_while_it_is_gone(offer, client):
    offer("mine=mybots:thrifty")
    room = table(client, "casual", "open")
    url = f"/api/rooms/{room['id']}"
    assert '"level": "mine"' in page(client, room["page"])
    named = [
        client.post(f"{url}/seats/0/bot", level=level)["seats"][0]["name"]
        for level in ("mine", "random", "mine")
    ]
    assert named == ["Mine", "Brass", "Mine"]
    offer()
    assert GONE in page(client, room["page"])
    client.post(f"{url}/seats/1/bot", level="casual")
    client.post(f"{url}/start")
    assert moves(client, room) == moves(client, table(client, "casual", "casual"))


def test_a_game_whose_bot_is_gone_does_all_that_another_does(offer, client, caplog):
    offer("mine=mybots:thrifty")
    room = table(client, "person", "mine")
    offer()
    assert GONE in page(client, room["page"])
    while (match := client.at_rest(room))["status"] == "live":
        client.play(room, match["moves"][-1])
    assert caplog.text.count(GONE) == 1
    path = match_path(room)
    assert client.get(f"{path}/record")["bots"] == [None, "mine"]
    assert client.get(f"{path}/review")
    for each in ("/", f"{path[4:]}/review", f"{path[4:]}/replay", "/progress/lockin"):
        assert '"mine"' not in page(client, each)
    assert '<option value="casual" selected' in page(client, "/new/lockin").split("Seat 3")[0]
    assert client.post(f"{path}/retry", at=2)["seats"][1]["bot"] == "mine"
    assert client.post(f"/api/rooms/{room['id']}/rematch")["seats"][0]["bot"] == "mine"
    client.at_rest(room)

    offer("mine=mybots:thrifty")
    assert GONE not in page(client, room["page"])
    before = len(moves(client, room))
    while (match := client.at_rest(room))["status"] == "live":
        client.play(room, "stop" if "stop" in match["moves"] else match["moves"][-1])
    assert moves(client, room)[before:].count("roll") == 3


def test_the_table_is_told_of_a_fault_and_only_the_log_has_its_details(
    offer, client, caplog, bot_folder
):
    offer("mine=mybots:raises")
    room = table(client, "mine", "casual")
    assert moves(client, room) == moves(client, table(client, "casual", "casual"))
    line, shown = (
        "The bot 'mine' raised an error, so casual made that move.",
        page(client, room["page"]),
    )
    assert line in shown
    assert "weights.npy" not in shown
    assert caplog.text.count(line) == 1
    assert str(bot_folder / "weights.npy") in caplog.text


def test_a_hung_bot_holds_up_no_other_bots_table(offer, client, monkeypatch):
    monkeypatch.setattr(process, "MOVE_SECONDS", 600)
    offer("stuck=mybots:hangs", "mine=mybots:thrifty")
    stuck = [table(client, "stuck", "casual") for _ in range(4)]
    assert client.at_rest(table(client, "mine", "casual"))["status"] == "finished"
    assert {client.match(room)["status"] for room in stuck} == {"live"}


def test_a_move_that_has_queued_too_long_goes_to_casual(offer, client, monkeypatch):
    monkeypatch.setattr(process, "QUEUE_SECONDS", -1)
    offer("mine=mybots:thrifty")
    room = table(client, "mine", "casual")
    assert client.at_rest(room)["status"] == "finished"
    assert "'mine' was busy at other tables" in page(client, room["page"])


def test_no_request_record_or_saved_game_loads_code(served, client, bot_folder, monkeypatch):
    monkeypatch.syspath_prepend(bot_folder)
    function, lobby = "mybots:thrifty", table(client, "open", "open")
    for path, body in {
        "/api/rooms": {"game": "lockin", "seats": [{"player": function}]},
        f"/api/rooms/{lobby['id']}/seats/0/bot": {"level": function},
    }.items():
        assert f"There is no bot '{function}'" in client.http.post(path, json=body).json()["error"]
    record = {"format": 1, "game": "lockin", "moves": [], "bots": [function, None]}
    assert client.post("/api/records", **record)["seats"][0]["bot"] == "casual"
    owner = served.owner()
    owner.ask("PATCH", "/api/me", {"speed": "instant"})
    setup = find("lockin").set_up({})
    saved = Table.start(Matches(served.site.database), setup, [Seat("", function), Seat("")])
    assert owner.at_rest({"id": saved.room})["yours"]
    assert not (bot_folder / "imported").exists()


def test_a_record_and_a_terminals_game_get_a_bot_that_the_server_already_has(offer, served, client):
    offer("mine=mybots:thrifty")
    record = {"format": 1, "game": "lockin", "moves": [], "bots": ["mine", None]}
    assert client.post("/api/records", **record)["seats"][0]["bot"] == "mine"
    asked = client.http.post("/api/records?ask=true", content=json.dumps(record)).json()
    assert "selected>Bot: mine" in asked["question"]
    setup, seats = find("lockin").set_up({}), [Seat("", "mybots:thrifty"), Seat("")]
    saved, owner = Table.start(Matches(served.site.database), setup, seats, seed=7), served.owner()
    owner.ask("PATCH", "/api/me", {"speed": "instant"})
    assert moves(owner, {"id": saved.room}).count("roll") == 1
