"""A move's round trip on the server: sent, saved, drawn, and back on the page's socket.

Each game is timed at a new table and at one far into a long game. The two take turns, so whatever
else the machine does falls on both.
"""

import json
import tempfile
import time
from contextlib import closing
from functools import partial
from random import Random
from statistics import median, quantiles

from _server import Client, Server
from replay import endless_duel
from websockets.sync.client import connect

import pipsmith
from pipsmith.core.registry import find

MOVES = 300
ROLL = {"rank": 2, "target": 12}
ROLLS = 1000


def timed(client, page, path, body):
    """The answer, and the milliseconds until the page has the frame that follows."""
    began = time.perf_counter()
    status, answer = client.ask(path, body)
    assert status < 300, answer
    while not json.loads(page.recv()):
        pass
    return answer, (time.perf_counter() - began) * 1000


def trips(server, make_room):
    """Move for ever, at one table after another."""
    client = Client(server.port)
    while True:
        room = make_room(client)
        match, url = room["match"], f"/api/rooms/{room['id']}"
        live = f"ws://127.0.0.1:{server.port}{room['page']}/live"
        with connect(live, additional_headers=client.headers, proxy=None) as page:
            page.recv()
            while (playing := match and match["status"] == "live") or room["game"] == "crib":
                if playing:
                    body = {"moves": match["moves"][:1], "after": match["number"]}
                    match, took = timed(client, page, f"{url}/matches/{match['id']}/moves", body)
                else:
                    _, took = timed(client, page, f"{url}/rolls", ROLL)
                    match = client.ask(url)[1]["match"]
                yield took


def record(game, length, **options):
    match = pipsmith.Match(game, seed=1, **options)
    while len(match.moves) < length:
        match.play(match.state.legal_moves()[0])
    return {"format": 1, "game": game, "options": options, "moves": list(map(str, match.moves))}


def duel(length):
    return {"format": 1, "game": "lockdice", "moves": endless_duel(length)}


def last_job():
    """A Lockwork run that has reached its eighth vault."""
    casual = find("lockwork").bot("casual")
    for seed in range(1000):
        match = pipsmith.Match("lockwork", seed=seed)
        while match.state.actor is not None:
            if match.state.view()["job"] == 8 and match.state.view()["crack"]:
                return {"format": 1, "game": "lockwork", "moves": list(map(str, match.moves))}
            match.play(casual(match.state, Random(seed)))
    raise SystemExit("No run reached the last job.")


def uploaded(played, client):
    return client.ask("/api/records", played)[1]


def crib_room(rolls, client):
    room = client.ask("/api/rooms", {"game": "crib"})[1]
    for _ in range(rolls):
        client.ask(f"/api/rooms/{room['id']}/rolls", {})
    return room


def main(server):
    eight = {"players": 8, "rounds": 20}
    records = {
        "Lock In, 8 players": (record("lockin", 0, **eight), record("lockin", 2000, **eight)),
        "Lock Dice, 2 players": (duel(0), duel(10_000)),
        "Lockwork": (record("lockwork", 0), last_job()),
    }
    tables = {
        name: (f"{len(pair[1]['moves']):,} moves", [partial(uploaded, r) for r in pair])
        for name, pair in records.items()
    }
    tables["Cribbage Dice"] = (
        f"{ROLLS:,} rolls",
        [partial(crib_room, n) for n in (0, ROLLS)],
    )
    print(f"{'':<22}{'median ms':>10}{'95th':>6}{'after':>14}{'median ms':>11}{'ratio':>7}")
    for name, (length, makers) in tables.items():
        new, old = (trips(server, make) for make in makers)
        with closing(new), closing(old):
            pairs = [(next(new), next(old)) for _ in range(MOVES + 10)][10:]
        early, late = zip(*pairs, strict=True)
        print(
            f"{name:<22}{median(early):>10.1f}{quantiles(early, n=20)[-1]:>6.1f}{length:>14}"
            f"{median(late):>11.1f}{median(late) / median(early):>7.2f}"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as running:
        main(running)
