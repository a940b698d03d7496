"""People come, go and change devices in any order, and a plain model says who should be in.

Where the server has two processes, each request and each page goes to either.
"""

import json
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from inspect import signature
from itertools import cycle

import httpx
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from websockets.exceptions import ConnectionClosed

from pipsmith.web.watcher import GONE
from tests.web.served import eventually, serving
from tests.web.served_apart import UNLIMITED, two_processes

pytestmark = pytest.mark.slow

DEVICES = 4
WITH_A_GUEST = ["leave", "all_leave_and_the_last_returns", "remove", "pass_the_host"]
ACTIONS = ["join_or_return", "join_or_return", *WITH_A_GUEST, "rename", "move", "free", "take"]
ACTIONS += ["play", "abandon", "rematch", "restart", "open_or_close_a_page"]
ARGUMENTS = dict.fromkeys(["pick", "to", "seat"], st.integers(0, 11)) | {
    "name": st.sampled_from(["Ben", "Cy", "Dora", "Zoë", "Zoe\u0308", "Brass"]),
    "sit": st.booleans(),
    "moves": st.integers(1, 12),
    "way": st.sampled_from(["/rematch", "/gather"]),
}
ROUTES = st.lists(st.integers(0, 1), min_size=1, max_size=12)
"""The process for each request in turn. It repeats, as bots decide how many there will be."""

PLANS = {
    "lockin": {"options": {"rounds": 1}, "seats": [{}, {"player": "open"}, {"player": "open"}]},
    "lockdice": {"seats": [{}, {"player": "casual"}]},
    "lockwork": {},
}


@dataclass(eq=False)
class Person:
    inside: bool = True
    cancelled_code: str | None = None
    played: set = field(default_factory=set)
    left_seats: tuple = (None, ())
    """The match that they left, and the seats that they had in it."""
    left_after: int = 0


class Page:
    """It keeps what its frames add up to."""

    def __init__(self, server, device, room):
        self.server, self.frame, self.regions = server, {}, {}
        self._open = ExitStack()
        client = server.client(device.token)
        self._socket = self._open.enter_context(client.follow(room, max_queue=None))

    def read(self):
        with suppress(TimeoutError):
            while True:
                if regions := (frame := json.loads(self._socket.recv(0))).get("regions"):
                    self.regions |= regions
                self.frame |= frame

    def shows(self, room):
        self.read()
        match, people = room["match"] or {"id": None, "number": 0}, self.regions.get("people", "")
        return (
            self.frame.get("match", 0) == match["id"]
            and self.frame["number"] >= match["number"]
            and all(member["name"] in people for member in room["members"][1:])
        )

    def close(self):
        self._open.close()


class Rooms(RuleBasedStateMachine):
    def __init__(self, servers):
        super().__init__()
        self.servers, self.pages = servers, {}
        self.devices = [servers[0].client() for _ in range(DEVICES)]
        for device in self.devices:
            device.http.event_hooks = {"request": [self.balance]}
        # The invariants share one look at the room from each device, until the next action.
        self.seen = cache(lambda device: device.get(self.url))

    def teardown(self):
        for page in self.pages.values():
            page.close()
        for device in self.devices:
            device.http.close()

    def next_server(self):
        return self.servers[next(self.route) % len(self.servers)]

    def balance(self, request):
        request.url = request.url.copy_with(port=httpx.URL(self.next_server().url).port)
        request.headers["host"] = request.url.netloc.decode()

    @initialize(game=st.sampled_from(["lockin", *PLANS]), seed=st.integers(0, 3), route=ROUTES)
    def open_a_room(self, game, seed, route):
        first, self.route = self.devices[0], cycle(route)
        self.made = first.room(game, name="Ada", seed=seed, **PLANS[game])
        self.url = f"/api/rooms/{self.made['id']}"
        self.game, self.host = game, Person()
        self.people = {first: self.host}
        self.history, self.runs = {}, {}
        # Most faults need company, which chance alone would seldom gather in time.
        if game == "lockin" and seed < 3:
            self.join_or_return(0, "Ben", sit=True)
            self.join_or_return(0, "Cy", sit=True)
            first.post(f"{self.url}/start")
            self.open_or_close_a_page(seed)

    # What the model knows

    def inside(self):
        return [device for device, person in self.people.items() if person.inside]

    def outside(self):
        return [device for device in self.devices if device not in self.inside()]

    def guests(self):
        return [device for device in self.inside() if self.people[device] is not self.host]

    def hosts(self):
        return next(device for device in self.inside() if self.people[device] is self.host)

    def room(self):
        return self.hosts().get(self.url)

    def member(self, device):
        return device.get(self.url)["you"]

    def held(self, member):
        seats = self.room()["seats"]
        return tuple(number for number, seat in enumerate(seats) if seat["member"] == member)

    def attempt(self, device, method, path, **body):
        """Whether it was done. Any refusal must be one that a person could act on."""
        answer = device.http.request(method, self.url + path, json=body)
        assert answer.is_success or answer.status_code in (400, 403, 409), answer.text
        return answer.is_success

    def went(self, person, seats):
        match = self.room()["match"]
        person.inside, person.left_seats = False, (match and match["id"], seats)
        person.left_after = max([*self.history, match["id"] if match else 0])
        self.the_pages_of_those_outside_are_closed()

    # What people do

    # One rule, as Hypothesis switches some of many off in each example, and faults need them all.
    @rule(action=st.sampled_from(ACTIONS), arguments=st.fixed_dictionaries(ARGUMENTS), route=ROUTES)
    def act(self, action, arguments, route):
        self.route = cycle(route)
        # Bots move in their own time, so what is drawn must not depend on how the room stands.
        if action in WITH_A_GUEST and not self.guests():
            action = "join_or_return"
        if action == "join_or_return" and not self.outside():
            action = "move"
        do = getattr(self, action)
        do(*(arguments[name] for name in signature(do).parameters))
        self.seen.cache_clear()

    def join_or_return(self, pick, name, sit):
        device, before = self.outside()[pick % len(self.outside())], self.room()
        code = self.hosts().get(f"{self.url}/invitation")["code"]
        if not self.attempt(device, "POST", "/members", code=code, name=name, sit=sit):
            return
        person = self.people.setdefault(device, Person())
        person.inside, person.cancelled_code = True, None
        match, seats = person.left_seats
        if sit and len(seats) == 1 and before["match"] and before["match"]["id"] == match:
            assert self.held(self.member(device)) == seats

    def leave(self, pick):
        device = self.guests()[pick % len(self.guests())]
        seats = self.held(self.member(device))
        device.ask("DELETE", f"{self.url}/members/me")
        self.went(self.people[device], seats)

    def all_leave_and_the_last_returns(self, name):
        last = self.guests()[-1]
        while self.guests():
            self.leave(0)
        self.join_or_return(self.outside().index(last), name, sit=True)

    def remove(self, pick):
        device, host = self.guests()[pick % len(self.guests())], self.hosts()
        self.people[device].cancelled_code = host.get(f"{self.url}/invitation")["code"]
        host.ask("DELETE", f"{self.url}/members/{self.member(device)}")
        self.went(self.people[device], ())

    def rename(self, pick, name):
        self.attempt(self.inside()[pick % len(self.inside())], "PATCH", "/members/me", name=name)

    def move(self, pick, to):
        giver, device = self.inside()[pick % len(self.inside())], self.devices[to % DEVICES]
        seats = self.held(self.member(giver))
        if not seats:
            return
        person, there = self.people[giver], self.people.get(device)
        has_a_part = device in self.inside() and (
            there is self.host or self.held(self.member(device))
        )
        ticket = giver.post(f"{self.url}/seats/{seats[to % len(seats)]}/ticket")["ticket"]
        device.post("/api/tickets/redeem", ticket=ticket)
        if len(seats) == 1 and not has_a_part:
            if there:
                person.played |= there.played
                there.inside = False
            self.people[device] = person
        elif there is not person:
            self.people.setdefault(device, Person()).inside = True
            self.people[device].cancelled_code = None

    def free(self, pick):
        seat = pick % len(self.room()["seats"])
        self.attempt(self.hosts(), "POST", f"/seats/{seat}/free")
        self.forget_seat(seat)

    def take(self, pick, seat, name):
        device = self.inside()[pick % len(self.inside())]
        self.attempt(device, "POST", f"/seats/{seat % len(self.room()['seats'])}/take", name=name)

    def pass_the_host(self, pick):
        device = self.guests()[pick % len(self.guests())]
        self.hosts().post(f"{self.url}/host", member=self.member(device))
        self.host = self.people[device]

    def play(self, moves):
        self.attempt(self.hosts(), "POST", "/start")
        for _ in range(moves):
            for device in self.inside():
                match = device.get(self.url)["match"]
                if match["yours"]:
                    body = {"moves": match["moves"][-1:], "after": match["number"]}
                    self.attempt(device, "POST", f"/matches/{match['id']}/moves", **body)

    def abandon(self):
        if match := self.room()["match"]:
            path = f"/matches/{match['id']}/abandon"
            self.attempt(self.hosts(), "POST", path, after=match["number"])

    def rematch(self, way):
        self.attempt(self.hosts(), "POST", way)

    def restart(self):
        def people():
            room = self.room()
            return room["host"], {member["id"]: member["name"] for member in room["members"]}

        server, before = self.next_server(), people()
        server.restart()
        for device, page in self.pages.items():
            if page.server is server:
                page.close()
                self.pages[device] = Page(self.next_server(), device, self.made)
        assert people() == before

    def open_or_close_a_page(self, pick):
        device = self.inside()[pick % len(self.inside())]
        if page := self.pages.pop(device, None):
            page.close()
        else:
            self.pages[device] = Page(self.next_server(), device, self.made)

    def forget_seat(self, seat):
        for person in self.people.values():
            if seat in person.left_seats[1]:
                person.left_seats = (None, ())

    # What always holds

    @invariant()
    def a_person_is_one_member(self):
        room, ids = self.seen(self.hosts()), {}
        for device in self.inside():
            member = self.seen(device)["you"]
            assert ids.setdefault(self.people[device], member) == member
        assert sorted(ids.values()) == sorted(member["id"] for member in room["members"])
        assert room["host"] == ids[self.host]
        assert not {"Zoë", "Zoe\u0308"} <= {member["name"] for member in room["members"]}

    @invariant()
    def a_seat_has_one_holder(self):
        views = list(map(self.seen, self.inside()))
        members = {member["id"] for member in views[0]["members"]}
        for number, seat in enumerate(views[0]["seats"]):
            open_to_all = seat["bot"] or seat["absence"] == "vacant"
            assert seat["member"] is None if open_to_all else seat["member"] in members
            if seat["member"]:
                self.forget_seat(number)
        # A bot may have moved between two of these answers.
        asked = [view["match"]["number"] for view in views if (view["match"] or {}).get("yours")]
        assert len(asked) == len(set(asked))
        for device, view in zip(self.inside(), views, strict=True):
            if view["match"] and view["you"] in (s["member"] for s in view["match"]["seats"]):
                self.people[device].played.add(view["match"]["id"])

    @invariant()
    def a_finished_game_never_changes(self):
        match = self.seen(self.hosts())["match"]
        if match and match["status"] != "live":
            self.history.setdefault(match["id"], {})
        for number, seen in self.history.items():
            path = f"{self.url}/matches/{number}"
            for device in self.inside():
                now = device.get(path), device.get(f"{path}/record")
                assert seen.setdefault(self.people[device], now) == now

    @invariant()
    def those_outside_have_their_own_games_and_nothing_later(self):
        latest = self.seen(self.hosts())["match"]
        for device in self.outside():
            assert device.http.get(self.url).status_code == 404
            person = self.people.get(device, Person())
            for number in person.played & self.history.keys():
                assert device.get(f"{self.url}/matches/{number}/record")
            if latest and latest["id"] > person.left_after and latest["id"] not in person.played:
                path = f"{self.url}/matches/{latest['id']}"
                assert device.http.get(path).status_code == 404
            if person.cancelled_code:
                body = {"code": person.cancelled_code, "name": "Again"}
                assert device.http.post(f"{self.url}/members", json=body).status_code == 404

    @invariant()
    def the_pages_of_those_outside_are_closed(self):
        for device in self.pages.keys() - self.inside():
            with pytest.raises(ConnectionClosed) as closed:
                eventually(self.pages[device].read)
            assert closed.value.rcvd.code == GONE
            self.pages.pop(device).close()

    @invariant()
    def every_page_comes_to_show_the_room(self):
        for device in self.pages.keys() & self.inside():
            eventually(partial(self.pages[device].shows, self.seen(device)))

    @invariant()
    def whoever_has_a_page_open_counts_as_there(self):
        """Only the device that a person plays from counts, and the model does not know which."""
        with_page, without = (
            {self.seen(each)["you"] for each in self.inside() if (each in self.pages) == has}
            for has in (True, False)
        )

        def as_told():
            there = {member["id"] for member in self.room()["members"] if member["connected"]}
            return with_page - without <= there <= with_page

        eventually(as_told)

    @precondition(lambda self: self.game == "lockwork")
    @invariant()
    def a_career_keeps_its_runs(self):
        for device in self.devices:
            career = device.get("/api/lockwork/career")
            over = {run["page"]: run for run in career["latest"] if run["status"] != "live"}
            count, kept = self.runs.get(device, (0, {}))
            assert career["runs"] >= count
            assert kept.items() <= over.items()
            self.runs[device] = career["runs"], over
        assert self.runs[self.devices[0]][0] >= 1
        pages = [page for _, over in self.runs.values() for page in over]
        assert len(pages) == len(set(pages))


def run_sequences(servers, examples):
    seeded = settings(
        max_examples=examples,
        stateful_step_count=30,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Rooms(servers), settings=seeded)


def test_rooms_hold_through_any_sequence_of_comings_and_goings(home):
    with serving(UNLIMITED) as served:
        run_sequences([served], 20)


def test_they_hold_with_each_request_sent_to_either_of_two_processes(postgresql):
    with two_processes() as both:
        run_sequences(both, 12)
