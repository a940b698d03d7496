"""Seconds from Try it to its verdict, on a real server that has tried that game once.

Each is set beside `pipsmith compare` on the same house, bot and number of games, in the same run.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from _server import Client, Server

from pipsmith.core.registry import find

HOUSES = [
    ("lockin", 2, "sides", "6,10"),
    ("lockin", 8, "turn_order", "fixed,leader-first"),
    ("lockdice", 2, "sides", "6,8"),
    ("lockdice", 8, "xp.level", "6,4"),
    ("crib", None, "fifteen", "2,3"),
    ("lockwork", None, "limits.hand", "5,6"),
]
WARM_UP = {
    "lockin": {"chip_points": "3"},
    "lockdice": {"lost_turns": "2"},
    "crib": {"pair": "3"},
    "lockwork": {"limits.rail": "6"},
}


def tried(client, game, typed):
    """The seconds, the games of each house, and the bot."""
    began, body = time.perf_counter(), {"edition": find(game).edition, "typed": typed}
    status, answer = client.ask(f"/api/workshop/{game}/trials", body)
    while status == 200 and not answer["done"]:
        status, answer = client.ask(f"/api/trials/{answer['trial']}", {})
    assert status == 200, answer
    games, bot = re.search(r"([\d,]+) games of each, [^<]*<b>(\w+)", answer["html"]).groups()
    return time.perf_counter() - began, int(games.replace(",", "")), bot


def compared(game, *flags):
    began, command = time.perf_counter(), [sys.executable, "-m", "pipsmith", "compare", game]
    edition = f"--edition={find(game).edition}"
    subprocess.run([*command, edition, "--workers=1", *flags], check=True, capture_output=True)
    return time.perf_counter() - began


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(Path(folder))) as server,
        closing(Client(server.port)) as client,
    ):
        for game, typed in WARM_UP.items():
            tried(client, game, typed)
        for game, players, key, values in HOUSES:
            seats = {"options:players": str(players)} if players else {}
            seconds, games, bot = tried(client, game, {key: values.split(",")[1]} | seats)
            client.close()  # It would time out while the command runs.
            flags = [f"--vary={key}={values}", f"--games={games}", f"--bots={bot}"]
            command = compared(game, *flags, *([f"--players={players}"] if players else []))
            print(
                f"{game}, {players or 1} playing, {key}: {seconds:.1f} s for {games:,} games of "
                f"each by {bot}; {seconds / command:.2f} of the command's time"
            )


if __name__ == "__main__":
    main()
