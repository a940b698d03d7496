"""Milliseconds for the pages that read a player's reviews, when there are 1,000 of them.

Each is set beside making all of those reviews again, timed on a sample in the same run.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from _server import Client, Server
from long_lists import multiply

from pipsmith.store.database import Database
from pipsmith.store.matches import Matches
from pipsmith.web.keys import owner_key

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.learning.simulated import history, save_game

GAMES, REQUESTS = 1000, 20
SAMPLES = {"lockin": (50, {}), "lockwork": (2, {"edition": 2})}


def reviewed(home, name):
    """Seconds to review one game, once the coach is warm."""
    count, options = SAMPLES[name]
    with closing(Database(home / "pipsmith.db")) as database:
        matches = Matches(database)
        save_game(matches, name, 0, **options)
        history(matches, name)
        for seed in range(1, count):
            save_game(matches, name, seed, **options)
        began = time.process_time()
        history(matches, name)
        seconds = (time.process_time() - began) / (count - 1)
        multiply(database, GAMES // count, also={"reviews": "match", "assessments": "match"})
    return seconds


def milliseconds(client, path):
    began = time.perf_counter()
    status, page = client.ask(path)
    assert status == 200
    assert b'id="waiting"' not in page
    return 1000 * (time.perf_counter() - began)


def main():
    for name in SAMPLES:
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            afresh = reviewed(home, name) * GAMES
            size = (home / "pipsmith.db").stat().st_size
            print(
                f"{name}: {afresh:,.0f} s to review {GAMES:,} games; database {size / 1e6:.0f} MB"
            )
            with closing(Server(home)) as server, closing(Client(server.port)) as client:
                client.headers["Authorization"] = f"Bearer {owner_key(home)}"
                assert f"in {GAMES:,} games".encode() in client.ask(f"/progress/{name}")[1]
                for path in (f"/progress/{name}", "/drills", "/"):
                    client.ask(path)
                    times = [milliseconds(client, path) for _ in range(REQUESTS)]
                    median = statistics.median(times)
                    ratio = f"{1000 * afresh / median:,.0f} times as fast"
                    print(f"  {path}: median {median:.0f} ms, slowest {max(times):.0f}; {ratio}")


if __name__ == "__main__":
    main()
