"""What limits a server of many processes: each hears of every move, and such commits take turns.

The notices are for rooms that the process does not have, as nearly all are on a large server.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import psycopg
from _server import NOT_INSTALLED, Server, cluster, programs

from pipsmith.store.dialects import CHANNEL

SECONDS = 5
NOTICES_A_COMMIT, COMMITS_A_SECOND = 10, 500
WRITERS = 16

NOTICES = "SELECT pg_notify(%s, 'other room ' || n || ' 1') FROM generate_series(1, %s) n"
WRITE = "UPDATE counts SET count = count + 1 WHERE id = %s"


def hearing(database, server):
    """Microseconds of CPU time for each notice: in the process, and in its PostgreSQL backend."""
    with psycopg.connect(database.url, autocommit=True) as connection:
        listener = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        while not (found := connection.execute(listener).fetchone()):
            time.sleep(0.1)
        both = psutil.Process(server.process.pid), psutil.Process(found[0])
        connection.execute("SET synchronous_commit = off")
        before, began = [sum(each.cpu_times()[:2]) for each in both], time.perf_counter()
        commits = SECONDS * COMMITS_A_SECOND
        for number in range(commits):
            time.sleep(max(0, began + number / COMMITS_A_SECOND - time.perf_counter()))
            connection.execute(NOTICES, (CHANNEL, NOTICES_A_COMMIT))
        time.sleep(1)
    spent = (sum(each.cpu_times()[:2]) - then for each, then in zip(both, before, strict=True))
    return [seconds / (commits * NOTICES_A_COMMIT) * 1e6 for seconds in spent]


def commits_a_second(database, *, notifying):
    """Each writer has its own row, so only the notice makes one wait for another."""
    statement = WRITE + " RETURNING pg_notify('unheard', '')" * notifying

    def write(row):
        with psycopg.connect(database.url, autocommit=True) as connection:
            count, until = 0, time.perf_counter() + SECONDS
            while time.perf_counter() < until:
                connection.execute(statement, (row,))
                count += 1
        return count

    with ThreadPoolExecutor(WRITERS) as threads:
        return sum(threads.map(write, range(WRITERS))) / SECONDS


if __name__ == "__main__":
    if not programs():
        print(NOT_INSTALLED)
        sys.exit()
    with cluster() as running:
        with psycopg.connect(running.url) as setting_up:
            rows = f"SELECT id, 0 AS count FROM generate_series(0, {WRITERS}) id"
            setting_up.execute(f"CREATE TABLE counts AS {rows}")
        plain, notifying = (commits_a_second(running, notifying=each) for each in (False, True))
        print(f"{WRITERS} writers commit {plain:,.0f} times a second, or with a notice", end=" ")
        print(f"{notifying:,.0f}: {notifying / plain:.2f} as often.")
        with tempfile.TemporaryDirectory() as home, closing(Server(home, running.url)) as one:
            process, backend = hearing(running, one)
        print(f"A notice costs each process {process:.0f} µs, and PostgreSQL {backend:.0f} more.")
