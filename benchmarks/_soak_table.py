"""One table of the soak: a player who notes all that they are told, and their open pages."""

import json
import time
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random
from threading import Condition

from _server import Client
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import pipsmith
from pipsmith.store.matches import Matches
from pipsmith.store.rooms import Rooms

GAMES = ("lockin", "lockdice")
RIVALS = ({"name": "Ben"}, {"player": "casual"})
PATIENCE = 90
"""Seconds, after which whatever is awaited counts as never coming."""


class Fault(Exception):
    pass


@dataclass
class Game:
    sent: list = field(default_factory=list)
    told: list = field(default_factory=list)
    """Each answer's number, view and events."""


class Page:
    """It keeps to one process, and comes back whenever that has been killed."""

    def __init__(self, server, path, token):
        self.server, self.url, self.token = server, f"ws://127.0.0.1:{server.port}{path}", token
        self.position, self.connected, self.changed = (0, 0), False, Condition()

    def follow(self, done):
        while not done.wait(0.1):
            if (life := self.server.life) is None:
                continue
            headers = {"Authorization": self.token}
            with (
                suppress(OSError, WebSocketException),
                connect(self.url, additional_headers=headers, proxy=None) as socket,
            ):
                while not done.is_set():
                    with suppress(TimeoutError):
                        self._show(json.loads(socket.recv(1)))
            with self.changed:
                was_connected, self.connected = self.connected, False
                self.changed.notify_all()
            if was_connected and self.server.life == life and not done.is_set():
                raise Fault(f"{self.url} was closed, though its process lived")

    def _show(self, frame):
        if "number" in frame:
            if (position := (frame["match"], frame["number"])) < self.position:
                raise Fault(f"{self.url} went back from {self.position} to {position}")
            with self.changed:
                self.position, self.connected = position, True
                self.changed.notify_all()

    def comes_to(self, holds):
        with self.changed:
            return self.changed.wait_for(holds, PATIENCE)

    def shown(self, position):
        """False if its process is down."""
        if not self.comes_to(lambda: self.position >= position or not self.connected):
            raise Fault(f"{self.url} was never shown {position}")
        return self.position >= position


class Table:
    def __init__(self, servers, number):
        self.random, self.counts, self.games = Random(number), Counter(), defaultdict(Game)
        first = Client(servers[0].port)
        self.clients = [first, *(Client(each.port, first) for each in servers[1:])]
        self.game, seats = GAMES[number % 2], [{"name": "Ada"}, RIVALS[number // 2 % 2]]
        room = self.ask("/api/rooms", {"game": self.game, "seats": seats, "seed": number})
        self.room, self.path, self.position = room["id"], f"/api/rooms/{room['id']}", (0, 0)
        token = first.headers["Authorization"]
        self.pages = [Page(each, f"{room['page']}/live", token) for each in servers]

    def ask(self, path, body=None):
        """Of any process, again and again. None if an unanswered try turns out to have worked."""
        deadline, in_doubt = time.monotonic() + PATIENCE, False
        while time.monotonic() < deadline:
            with suppress(OSError, HTTPException, ValueError):
                status, answer = self.random.choice(self.clients).ask(path, body)
                if status < 300:
                    return answer
                if status == 409 and in_doubt:
                    return None
                if status not in (429, 503):
                    raise Fault(f"{path} was answered with {status}: {answer}")
            in_doubt = True
            time.sleep(0.05)
        raise Fault(f"{path} was never answered")

    def play(self, stop):
        """It stops only where no bot is to move."""
        match = self.look()
        while (bots := match["status"] == "live" and not match["yours"]) or not stop.is_set():
            path = f"{self.path}/matches/{match['id']}"
            if bots:
                match = self.wait_for_bot(path, match)
            elif match["yours"]:
                match = self.move(path, match)
            else:
                self.ask(f"{self.path}/rematch", {})
                match = self.look(beyond=True)

    def look(self, *, beyond=False):
        return self.note(self.ask(self.path)["match"], beyond=beyond)

    def note(self, match, *, beyond):
        position = match["id"], match["number"]
        if position < self.position or (beyond and position == self.position):
            raise Fault(f"{self.path} is at {position}, which cannot follow {self.position}")
        self.position = position
        self.games[match["id"]].told.append((match["number"], match["view"], match["events"]))
        return match

    def move(self, path, match):
        self.games[match["id"]].sent.append(move := self.random.choice(match["moves"]))
        if answer := self.ask(f"{path}/moves", {"moves": [move], "after": match["number"]}):
            self.counts["moves acknowledged"] += 1
            self.note(answer, beyond=True)
        else:
            self.counts["moves saved, but the answer was lost"] += 1
            self.look(beyond=True)
        for page in self.pages:
            self.counts["times that an open page showed one"] += page.shown(self.position)
        return self.look()

    def wait_for_bot(self, path, match):
        deadline = time.monotonic() + PATIENCE
        while (later := self.ask(f"{path}?after={match['number']}"))["number"] == match["number"]:
            if time.monotonic() > deadline:
                raise Fault(f"{path}: the bot has stopped")
        return self.note(later, beyond=True)

    def faults(self, database):
        matches, saved = Matches(database), Rooms(database).matches(self.room)
        if sorted(saved) != list(self.games):
            yield f"{self.path} has the games {sorted(saved)}, not {list(self.games)}"
        for match in self.games.keys() & saved:
            for fault in self._faults_in(self.games[match], matches.read(match)):
                yield f"{self.path}/matches/{match}: {fault}"
        last = saved[0], matches.last_number(saved[0])
        for page in self.pages:
            if not page.comes_to(lambda page=page: page.position >= last) or page.position > last:
                yield f"{page.url} ended on {page.position}, not {last}"

    def _faults_in(self, game, saved):
        """What is saved must be what its seed deals for the moves sent, each made once."""
        self.counts["moves by bots"] += sum(entry.kind == "bot" for entry in saved.entries)
        if [entry.move for entry in saved.entries if entry.kind == "person"] != game.sent:
            yield "the moves that are saved are not those that were sent"
        dealt = pipsmith.Match(self.game, players=2, seed=saved.settings.seed)
        for entry in saved.entries:
            if entry.kind != "dealer":
                dealt.play(entry.move)
        if list(map(str, dealt.moves)) != [entry.move for entry in saved.entries]:
            yield "its dice are not its seed's"
        states, names = [pipsmith.new(self.game, players=2)], [seat.name for seat in saved.seats]
        for entry in saved.entries:
            states.append(states[-1].play(entry.move))
        for number, *told in game.told:
            if number >= len(states):
                yield f"move {number} was acknowledged and lost"
            elif told != [states[number].view(), [e.tell(names) for e in states[number].events]]:
                yield f"move {number} is not as it was acknowledged"
