"""The CPU time of a move on PostgreSQL, with the same tables on one, two and four processes.

Every request and socket goes to a process drawn at random. The load is light enough for two cores,
so this shows what sharing costs, and not what more cores would gain. The counts take turns.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import ExitStack, closing
from statistics import median, quantiles
from typing import NamedTuple

import psutil
from _load import WARM_UP_SECONDS, cpu_seconds, open_all, pages_of, tables_at
from _server import NOT_INSTALLED, Server, cluster, programs


class Cost(NamedTuple):
    servers: float
    database: float
    """These two are milliseconds of CPU time a move."""
    slow: float
    """The 95th percentile, in milliseconds to the rival's page."""
    rate: float

    @property
    def whole(self):
        return self.servers + self.database


async def until_idle(processes):
    """Each warms up its coaches as it starts, which is no part of a move."""
    before = 0
    while (now := sum(map(cpu_seconds, processes))) - before > 0.2:
        before = now
        await asyncio.sleep(2)


async def measure(servers, database, count, seconds):
    processes = [psutil.Process(server.process.pid) for server in servers]
    took, troubles = [], Counter()

    def used():
        return sum(map(cpu_seconds, processes)), cpu_seconds(psutil.Process(database.process_id))

    await until_idle(processes)
    async with tables_at(servers, count) as tables:
        if len(await open_all(tables, watched=True)) < count:
            sys.exit("The server did not let every table in.")
        playing = [asyncio.create_task(table.play(1, took, troubles)) for table in tables]
        await asyncio.sleep(2 * WARM_UP_SECONDS)
        took.clear()
        before = used()
        await asyncio.sleep(seconds)
        spent = [(now - then) / len(took) * 1000 for now, then in zip(used(), before, strict=True)]
        troubles["page dropped"] = sum(page.reading.done() for page in pages_of(tables))
        for task in playing:
            task.cancel()
    if +troubles:
        sys.exit(f"Play did not go on: {dict(+troubles)}")
    return Cost(*spent, quantiles(took, n=100)[94], len(took) / seconds)


def run(processes, tables, seconds):
    with ExitStack() as stack:
        database, folder = stack.enter_context(cluster()), tempfile.TemporaryDirectory
        servers = [
            stack.enter_context(closing(Server(stack.enter_context(folder()), database.url)))
            for _ in range(processes)
        ]
        return asyncio.run(measure(servers, database, tables, seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    if not programs():
        print(NOT_INSTALLED)
        sys.exit()
    costs = defaultdict(list)
    for processes in given.processes * given.rounds:
        costs[processes].append(run(processes, given.tables, given.seconds))
    print(
        "processes  moves/s  95th ms  CPU ms/move: servers  PostgreSQL   all  ratio  in each round"
    )
    for processes, rounds in costs.items():
        cost = Cost(*map(median, zip(*rounds, strict=True)))
        first = costs[given.processes[0]]
        ratios = [each.whole / base.whole for each, base in zip(rounds, first, strict=True)]
        print(
            f"{processes:>9}{cost.rate:>9.0f}{cost.slow:>9.0f}{cost.servers:>22.2f}"
            f"{cost.database:>12.2f}{cost.whole:>6.2f}{median(ratios):>7.2f}  "
            + " ".join(f"{each:.2f}" for each in ratios)
        )
