"""Kills the server again and again during play, then checks every game against what was said.

A player who gets no answer sends the same move again, as a person would.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPException
from random import Random

from _server import Client, Server

import pipsmith

GAMES = ("lockin", "lockdice")
SEATS = [{"name": "Ada"}, {"name": "Ben"}]


@dataclass
class Game:
    id: str
    seed: str
    path: str
    sent: list = field(default_factory=list)
    told: dict = field(default_factory=dict)
    """Each answer's view and events, by its number."""


class Player:
    def __init__(self, port, number):
        self.client, self.number, self.random = Client(port), number, Random(number)
        self.games, self.counts = [], Counter()

    def insist(self, path, body=None):
        while True:
            try:
                return self.client.ask(path, body)
            except (OSError, HTTPException, ValueError):
                time.sleep(0.05)

    def play(self, stop):
        while not stop.is_set():
            name, seed = GAMES[self.number % 2], f"{self.number}-{len(self.games)}"
            _, room = self.insist("/api/rooms", {"game": name, "seats": SEATS, "seed": seed})
            match = room["match"]
            game = Game(name, seed, f"/api/rooms/{room['id']}/matches/{match['id']}")
            self.games.append(game)
            while match["status"] == "live" and not stop.is_set():
                match = self.move(game, match)

    def move(self, game, match):
        game.sent.append(self.random.choice(match["moves"]))
        body = {"moves": game.sent[-1:], "after": match["number"]}
        status, match = self.insist(f"{game.path}/moves", body)
        if status == 409:
            self.counts["saved, but the answer was lost"] += 1
            status, match = self.insist(game.path)
        else:
            self.counts["acknowledged"] += 1
        assert status == 200, match
        game.told[match["number"]] = match["view"], match["events"]
        return match

    def faults(self):
        """The record must be the game that its seed deals for the moves sent, each made once."""
        for game in self.games:
            moves = self.insist(f"{game.path}/record")[1]["moves"]
            match = pipsmith.Match(game.id, players=2, seed=game.seed)
            for move in game.sent:
                match.play(move)
            if moves != list(map(str, match.moves)):
                yield f"{game.path}: the record is not the moves that were sent"
            state = pipsmith.new(game.id, players=2)
            for number, move in enumerate(moves, 1):
                state = state.play(move)
                events = [event.tell(["Ada", "Ben"]) for event in state.events]
                if game.told.pop(number, None) not in (None, (state.view(), events)):
                    yield f"{game.path}: move {number} is not as it was acknowledged"
            if game.told:
                yield f"{game.path}: moves after {len(moves)} were acknowledged and lost"


def soak(kills, tables, home):
    random, stop = Random(1), threading.Event()
    with closing(Server(home)) as server, ThreadPoolExecutor(tables) as pool:
        players = [Player(server.port, number) for number in range(tables)]
        playing = [pool.submit(player.play, stop) for player in players]

        def answered():
            return sum(player.counts["acknowledged"] for player in players)

        try:
            for _ in range(kills):
                # Each kill falls during play, however slow the machine.
                enough = answered() + tables
                while answered() < enough and not any(each.done() for each in playing):
                    time.sleep(0.01)
                time.sleep(random.uniform(0, 0.5))
                server.close()
                server.start()
        finally:
            stop.set()
        for each in playing:
            each.result()
        faults = [fault for player in players for fault in player.faults()]
    counts = sum((player.counts for player in players), Counter())
    print(f"{kills} kills, {tables} tables, {sum(len(p.games) for p in players)} games")
    for name, count in counts.items():
        print(f"{count:>8,} moves {name}")
    print(f"{len(faults):>8} lost, doubled or re-rolled", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--tables", type=int, default=20)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(soak(given.kills, given.tables, folder))
