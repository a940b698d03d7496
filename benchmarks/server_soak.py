"""Kills the server again and again during play, then checks every game against what was said.

It runs on SQLite, and then on two processes and a PostgreSQL, which it also restarts. Each request
goes to either process. A player who gets no answer sends the same move again, as a person would.
Half of the tables have a bot, and each has a page open on each process.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count, cycle
from pathlib import Path
from random import Random
from threading import Event
from unittest.mock import patch

from _server import NOT_INSTALLED, Server, cluster, programs
from _soak_table import Fault, Table

from pipsmith.store.database import Database


class Mortal(Server):
    """Its `life` is None while it is down, and a new number each time that it is up."""

    _lives = count()

    def start(self):
        super().start()
        self.life = next(self._lives)

    def close(self):
        self.life = None
        super().close()


def do_harm(servers, postgresql, given, play_on):
    random, modes = Random(1), cycle(["immediate", "fast"])
    harms = ["kill"] * given.kills + ["restart"] * (given.restarts if postgresql else 0)
    random.shuffle(harms)
    for harm in harms:
        if not play_on():
            return
        time.sleep(random.uniform(0, 0.5))
        if harm == "restart":
            postgresql.stop(next(modes))
            postgresql.start()
        else:
            (server := random.choice(servers)).close()
            if len(servers) > 1:
                play_on()
            server.start()
    play_on()


def play_through_harm(servers, postgresql, given, database):
    tables = [Table(servers, number) for number in range(given.tables)]
    pages, stop, done = [page for table in tables for page in table.pages], Event(), Event()
    with ThreadPoolExecutor(len(tables) + len(pages)) as pool, ExitStack() as ending:
        ending.callback(done.set)
        ending.callback(stop.set)
        following = [pool.submit(page.follow, done) for page in pages]
        playing = [pool.submit(table.play, stop) for table in tables]

        def answered():
            return sum(table.counts["moves acknowledged"] for table in tables)

        def play_on():
            """So that each harm falls during play, however slow the machine. False at a fault."""
            enough = answered() + 2 * len(tables)
            while not any(each.done() for each in playing + following):
                if answered() >= enough:
                    return True
                time.sleep(0.01)
            return False

        do_harm(servers, postgresql, given, play_on)
        stop.set()
        errors = [each.exception() for each in playing]
        with closing(database()) as opened:
            faults = [fault for table in tables for fault in table.faults(opened)]
        done.set()
    for error in filter(None, errors + [each.exception() for each in following]):
        if not isinstance(error, Fault):
            raise error
        faults.append(error)
    return tables, faults


def soak(given, postgresql=None):
    """Says whether it found a fault."""
    url = postgresql and postgresql.url
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        homes = [Path(folder, name) for name in (["first", "second"] if url else ["only"])]
        servers = [running.enter_context(closing(Mortal(home, url))) for home in homes]

        def database():
            with patch.dict(
                os.environ, PIPSMITH_HOME=str(homes[0]), PIPSMITH_DATABASE_URL=url or ""
            ):
                return Database()

        tables, faults = play_through_harm(servers, postgresql, given, database)
    where = f"PostgreSQL, two processes, {given.restarts} restarts" if url else "SQLite"
    games = sum(len(table.games) for table in tables)
    print(f"{where}: {given.kills} kills, {given.tables} tables, {games} games")
    for name, number in sum((table.counts for table in tables), Counter()).items():
        print(f"{number:>8,} {name}")
    print(f"{len(faults):>8} lost, doubled, re-rolled or not shown", *faults, sep="\n", flush=True)
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--restarts", type=int, help="Of PostgreSQL. One for ten kills if absent.")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    given = parser.parse_args()
    if given.tables < 1:
        parser.error("--tables must be at least 1")
    if given.restarts is None:
        given.restarts = -(-given.kills // 10)
    failed = given.only != "postgresql" and soak(given)
    if not given.only and not programs():
        print(f"Only SQLite was tried. {NOT_INSTALLED}")
    elif given.only != "sqlite":
        with cluster(durable=True) as running:
            failed |= soak(given, running)
    sys.exit(int(failed))
