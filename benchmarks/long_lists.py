"""CPU seconds to export 10,000 crib rolls, and for `history` to list 1,000 games.

Each is set beside a query and a replay for every roll or game, timed in the same run.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
from _server import Client, Server

from pipsmith import Match
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches
from pipsmith.store.schema import matches as match_rows
from pipsmith.tables.records import go_on_from
from pipsmith.tables.table import Table

ROLLS, GAMES = 10_000, 1000


def multiply(database, copies, also=None):
    """Copies of every match, since to commit each by itself would take minutes."""
    with database.writing() as connection:
        run = connection.exec_driver_sql
        count = run("SELECT max(id) FROM matches").scalar()
        keys = {"matches": "id", "seats": "match", "entries": "match"} | (also or {})
        for table, key in keys.items():
            rest = ", ".join(r[1] for r in run(f"PRAGMA table_info({table})") if r[1] != key)
            for copy in range(1, copies):
                run(
                    f"INSERT INTO {table} ({key}, {rest}) SELECT {key} + {copy * count}, {rest}"
                    f" FROM {table} WHERE {key} <= {count}"
                )


def one_by_one(database, count):
    began = time.process_time()
    for match in range(1, count + 1):
        Table(Matches(database), match)
    return time.process_time() - began


def report(label, seconds, plain):
    print(f"{label:<46}{seconds:>6.2f} CPU s {plain / seconds:>6.1f}× as fast", flush=True)


def cpu_of(server):
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:4]) for each in [process, *process.children(recursive=True)])


def at_rest(server):
    """Its CPU seconds so far, once it has finished warming up."""
    before, now = -1, cpu_of(server)
    while now - before > 0.02:
        time.sleep(2)
        before, now = now, cpu_of(server)
    return now


def make_rolls(client, count):
    room, random = client.ask("/api/rooms", {"game": "crib", "name": "Ada"})[1], Random(0)
    path = f"/api/rooms/{room['id']}"
    for number in range(count):
        asked = {"rank": number % 5, "target": random.randint(5, 25), "label": f"Door {number}"}
        client.ask(f"{path}/rolls", asked)
        while (match := client.ask(path)[1]["match"])["moves"]:
            # About one swap a roll.
            move = random.choice(match["moves"]) if random.random() < 0.6 else "keep"
            body = {"moves": [move], "after": match["number"]}
            client.ask(f"{path}/matches/{match['id']}/moves", body)
    return path


def export(home):
    with closing(Server(home)) as server, closing(Database(home / "pipsmith.db")) as database:
        client = Client(server.port)
        path = make_rolls(client, ROLLS // 20)
        multiply(database, 20)
        plain = one_by_one(database, ROLLS)
        for ending, when in [("csv", "a worker's first"), ("csv", "again"), ("txt", "after those")]:
            began = at_rest(server)
            with closing(Client(server.port, client)) as fresh:
                lines = fresh.ask(f"{path}/rolls.{ending}")[1].count(b"\n")
            assert lines == ROLLS + (ending == "csv")
            report(f"{ROLLS:,} rolls as {ending}, {when}", cpu_of(server) - began, plain)


def history(home):
    with closing(Database(home / "pipsmith.db")) as database:
        for seed in range(GAMES // 20):
            game = ("lockin", "lockdice", "lockwork")[seed % 3]
            match, random = Match(game, seed=seed), Random(0)
            bot = find(game).bot("casual")
            while match.state.actor is not None:
                match.play(bot(match.state, random))
            match.save(home / "game.json")
            go_on_from(Matches(database), Record.open(home / "game.json"))
        multiply(database, 20)
        plain = one_by_one(database, GAMES)
        report(f"history of {GAMES:,} games", listed(home), plain)
        with database.writing() as connection:
            connection.execute(match_rows.update().values(summary=None))
        report("the same as release 0.1 saved them, first", listed(home), plain)
        report("and again", listed(home), plain)


def listed(home):
    """The whole command, with its start."""
    command = [sys.executable, "-m", "pipsmith", "history", "--limit", str(GAMES)]
    began = sum(os.times()[2:4])
    lines = subprocess.check_output(command, env=os.environ | {"PIPSMITH_HOME": str(home)})
    assert lines.count(b"\n") == GAMES
    assert b"damaged" not in lines
    return sum(os.times()[2:4]) - began


if __name__ == "__main__":
    for measure in (export, history):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder))
