"""Plays Lock In against a bot through the JSON API, by the coach's hints.

pipsmith serve
python examples/client.py http://127.0.0.1:7477
"""

import json
import sys
from urllib.request import ProxyHandler, Request, build_opener

SERVER = sys.argv[1]
HEADERS = {"Content-Type": "application/json"}


def ask(path, body=None):
    """GET, or with a body POST."""
    data = None if body is None else json.dumps(body).encode()
    with build_opener(ProxyHandler({})).open(Request(SERVER + path, data, HEADERS)) as answer:
        return json.load(answer)


HEADERS["Authorization"] = "Bearer " + ask("/api/visitors", {})["token"]
room = ask("/api/rooms", {"game": "lockin", "seats": [{"name": "Client"}, {"player": "casual"}]})
match = room["match"]
path = f"/api/rooms/{room['id']}/matches/{match['id']}"

while match["status"] == "live":
    if not match["yours"]:
        match = ask(f"{path}?after={match['number']}")  # Waits for the next move.
    else:
        forced = len(match["moves"]) == 1
        move = match["moves"][0] if forced else ask(f"{path}/hint", {})["moves"][0]["move"]
        match = ask(f"{path}/moves", {"moves": [move], "after": match["number"]})
    for event in match["events"]:
        print(event)

own = ask(f"{path}/review")["seats"][0]
print(f"Luck {own['luck']:+.1%}, error {own['error']:.1%}.")
