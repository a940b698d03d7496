"""Two processes of one server, each with its own copy of a room."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from pipsmith.tables.game_room import GameRoom
from pipsmith.web import live_rooms, turn_runner
from pipsmith.web.watcher import GONE
from tests.web.served import eventually, match_path


class Table:
    """Ada and Ben at Lock In. Each has a client for either server."""

    def __init__(self, servers, **plan):
        tokens = [servers[0].client().token for _ in range(2)]
        self.ada, self.ben = ([each.client(token) for each in servers] for token in tokens)
        seats = [{"name": "Ada"}, {"player": "open"}]
        self.room = self.ada[0].room("lockin", seats=seats, seed=7, **plan)
        self.path = f"/api/rooms/{self.room['id']}"
        self.guest = self.ben[1].join(self.ada[1], self.room, "Ben")["you"]
        self.room = self.ada[0].post(f"{self.path}/start")


@pytest.fixture
def table(two_servers):
    return Table(two_servers)


@pytest.fixture
def deaf(two_servers, monkeypatch):
    """No notice reaches either."""
    for each in two_servers:
        monkeypatch.setattr(each.site.peers, "_handlers", {})


def move(client, room, match=None):
    match = match or client.match(room)
    body = {"moves": match["moves"][-1:], "after": match["number"]}
    return client.http.post(f"{match_path(room, match)}/moves", json=body)


def frame_with(socket, holds):
    while not holds(frame := json.loads(socket.recv(20))):
        pass
    return frame


def test_a_game_is_played_on_each_in_turn_with_no_notices(deaf, table):
    match, turn = table.ada[0].match(table.room), 0
    while match["status"] == "live":
        turn += 1
        mover = (table.ada, table.ben)[match["actor"]]
        answer = move(mover[turn % 2], table.room, mover[(turn + 1) % 2].match(table.room))
        assert answer.status_code == 200, answer.text
        match = answer.json()
    assert table.ada[0].match(table.room) == table.ada[1].match(table.room)


def test_a_page_shows_a_move_made_on_the_other(table, monkeypatch):
    monkeypatch.setattr(live_rooms.LiveRooms, "check_rooms", lambda _: live_rooms.asyncio.sleep(0))
    with table.ben[1].follow(table.room) as page:
        page.recv(20)
        number = move(table.ada[0], table.room).json()["number"]
        frame_with(page, lambda frame: frame.get("number") == number)


def test_a_page_shows_a_move_whose_notice_was_lost(table, deaf):
    with table.ben[1].follow(table.room) as page:
        page.recv(20)
        number = move(table.ada[0], table.room).json()["number"]
        frame_with(page, lambda frame: frame.get("number") == number)


def test_of_one_move_sent_to_both_at_once_one_is_made(table):
    with ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            mover = (table.ada, table.ben)[table.ada[0].match(table.room)["actor"]]
            match = mover[0].match(table.room)
            answers = threads.map(move, mover, [table.room] * 2, [match] * 2)
            assert sorted(each.status_code for each in answers) == [200, 409]


def test_a_removal_takes_effect_on_the_other_with_no_notice(deaf, table):
    while table.ada[0].match(table.room)["yours"]:
        move(table.ada[0], table.room)
    match = table.ben[1].match(table.room)
    with table.ben[1].follow(table.room) as page:
        page.recv(20)
        table.ada[0].ask("DELETE", f"{table.path}/members/{table.guest}")
        assert move(table.ben[1], table.room, match).status_code == 404
        assert table.ben[1].http.get(table.path).status_code == 404
        with pytest.raises(ConnectionClosed) as closed:
            frame_with(page, lambda _: False)
    assert closed.value.rcvd.code == GONE


def test_a_page_on_one_counts_as_online_on_the_other(table):
    def online():
        return [
            each["name"] for each in table.ada[0].get(table.path)["members"] if each["connected"]
        ]

    with table.ben[1].follow(table.room):
        eventually(lambda: "Ben" in online())
    eventually(lambda: "Ben" not in online())


def test_a_hint_asked_of_one_is_shown_by_the_other(table, two_servers):
    with table.ada[1].follow(table.room) as page:
        page.recv(20)
        table.ada[0].post(f"{match_path(table.room)}/hint")
        device, live = table.ada[0].get("/api/me")["id"], two_servers[1].site.live_rooms.rooms
        eventually(lambda: device in live[table.room["id"]].coach.asked(), 60)


def test_both_keep_one_deadline(two_servers):
    table = Table(two_servers, timer=60)
    first, second = (each.site.live_rooms.rooms for each in two_servers)
    live = first[table.room["id"]]
    live._turn = live._turn._replace(deadline=live._turn.deadline - 30)
    table.ada[0].ask("PATCH", f"{table.path}/members/me", {"name": "Adah"})
    table.ben[1].get(table.path)
    eventually(lambda: second[table.room["id"]]._turn.seconds_left < 31)


def test_bots_go_on_when_the_process_that_moved_them_stops(two_servers, monkeypatch):
    monkeypatch.setattr(turn_runner, "TAKE_OVER_SECONDS", 0.5)
    first, second = two_servers
    host = first.client()
    host.ask("PATCH", "/api/me", {"speed": "fast"})
    room = host.room("lockin", seats=[{"player": "casual"}] * 2)
    with second.client(host.token).follow(room) as page:
        frame_with(page, lambda frame: frame.get("number", 0) > 3)
        first.restart()
        number = second.client(host.token).match(room)["number"]
        frame_with(page, lambda frame: frame.get("number", 0) > number + 3)


def test_preferences_changed_on_each_are_both_kept(deaf, two_servers):
    token = two_servers[0].client().token
    first, second = (each.client(token) for each in two_servers)
    first.ask("PATCH", "/api/me", {"name": "Ada"})
    second.ask("PATCH", "/api/me", {"coach": "off"})
    assert first.get("/api/me").items() >= {"name": "Ada", "coach": "off"}.items()


def test_rolls_made_on_both_at_once_are_each_made_once(two_servers):
    token = two_servers[0].client().token
    clients = [each.client(token) for each in two_servers]
    path = f"/api/rooms/{clients[0].room('crib')['id']}/rolls"
    with ThreadPoolExecutor(2) as threads:
        made = list(threads.map(lambda n: clients[n % 2].post(path, rank=2)["id"], range(20)))
    for client in clients:
        log = client.get(path)
        assert sorted(each["id"] for each in log) == sorted(made)
        assert [each["status"] for each in log].count("live") == 1


def test_a_removed_guests_long_poll_on_the_other_ends_with_no_more_moves(deaf, table, two_servers):
    waited_on = two_servers[1].site.live_rooms.rooms[table.room["id"]]
    path = f"{match_path(table.room)}?after={table.room['match']['number']}"
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(table.ben[1].http.get, path)
        eventually(lambda: waited_on.followed)
        table.ada[0].ask("DELETE", f"{table.path}/members/{table.guest}")
        move(table.ada[0], table.room)
        assert waiting.result().status_code == 404


def test_a_page_that_comes_to_the_other_is_never_shown_an_older_move(deaf, table):
    table.ben[1].get(table.path)
    number = move(table.ada[0], table.room).json()["number"]
    with table.ben[1].follow(table.room) as page:
        assert json.loads(page.recv(20))["number"] == number


def test_an_undo_on_one_is_followed_by_the_other(deaf, two_servers):
    first = two_servers[0].client()
    second = two_servers[1].client(first.token)
    room = first.room("lockin", real_dice=True, seats=[{"name": "Ada"}, {"name": "Ben"}])
    number = move(second, room).json()["number"]
    undone = first.post(f"{match_path(room)}/undo", after=number)
    assert undone["view"] == room["match"]["view"]
    assert move(second, room, undone).json() == first.match(room)


def test_a_rematch_called_on_both_at_once_is_one_game(table):
    with ThreadPoolExecutor(2) as threads:
        for _ in range(5):
            match = table.ada[0].match(table.room)
            table.ada[1].post(f"{match_path(table.room, match)}/abandon", after=match["number"])
            answers = threads.map(lambda each: each.http.post(f"{table.path}/rematch"), table.ada)
            assert sorted(each.status_code for each in answers) == [200, 409]


def test_of_two_who_take_the_last_seat_on_each_one_gets_it(two_servers):
    host, guests = two_servers[0].client(), [each.client() for each in two_servers]
    with ThreadPoolExecutor(2) as threads:
        for _ in range(5):
            room = host.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}])
            for guest, name in zip(guests, ["Ben", "Cy"], strict=True):
                guest.join(host, room, name, sit=False)
            takes = [f"/api/rooms/{room['id']}/seats/1/take"] * 2
            answers = threads.map(lambda guest, at: guest.http.post(at, json={}), guests, takes)
            assert sorted(each.status_code for each in answers) == [200, 409]


def test_settings_sent_together_are_all_made_though_the_other_writes_between(table, monkeypatch):
    set_timer = GameRoom.set_timer

    def overtaken(*arguments):
        monkeypatch.setattr(GameRoom, "set_timer", set_timer)
        table.ben[1].ask("PATCH", f"{table.path}/members/me", {"name": "Benjy"})
        set_timer(*arguments)

    table.ada[0].post(f"{match_path(table.room)}/abandon", after=table.room["match"]["number"])
    monkeypatch.setattr(GameRoom, "set_timer", overtaken)
    wanted = {"coach": False, "timer": 60}
    assert table.ada[0].ask("PATCH", table.path, wanted).items() >= wanted.items()
