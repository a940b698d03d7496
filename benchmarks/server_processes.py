"""The CPU time of a move on PostgreSQL, on one, two and four processes.

Each request and socket goes to a process drawn at random. The loads are light enough for two cores,
so this shows what sharing costs, and not what more cores would gain. The runs take turns.

A busier process does a move for less. So there are two comparisons: a server that grows with its
tables, and the same tables spread more thinly.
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

PROCESSES = 1, 2, 4


class Cost(NamedTuple):
    servers: float
    database: float
    """These two are milliseconds of CPU time a move."""
    slow: float
    """The 95th percentile, in milliseconds to the rival's page."""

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
        await asyncio.sleep(WARM_UP_SECONDS)
        took.clear()
        before = used()
        await asyncio.sleep(seconds)
        spent = [(now - then) / len(took) * 1000 for now, then in zip(used(), before, strict=True)]
        troubles["page dropped"] = sum(page.reading.done() for page in pages_of(tables))
        for task in playing:
            task.cancel()
    if +troubles:
        sys.exit(f"Play did not go on: {dict(+troubles)}")
    return Cost(*spent, quantiles(took, n=100)[94])


def run(processes, tables, seconds):
    with ExitStack() as stack:
        database, folder = stack.enter_context(cluster()), tempfile.TemporaryDirectory
        servers = [
            stack.enter_context(closing(Server(stack.enter_context(folder()), database.url)))
            for _ in range(processes)
        ]
        return asyncio.run(measure(servers, database, tables, seconds))


def report(label, runs, costs):
    """Each figure is the median over the rounds, and each ratio is taken within a round."""
    print(f"{label}\nprocesses  tables  95th ms  CPU ms/move: servers  PostgreSQL   all  ratio")
    for processes, tables in runs:
        rounds = costs[processes, tables]
        cost = Cost(*map(median, zip(*rounds, strict=True)))
        ratios = [it.whole / base.whole for it, base in zip(rounds, costs[runs[0]], strict=True)]
        print(
            f"{processes:>9}{tables:>8}{cost.slow:>9.0f}{cost.servers:>22.2f}{cost.database:>12.2f}"
            f"{cost.whole:>6.2f}{median(ratios):>7.2f}  from {min(ratios):.2f} to {max(ratios):.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100, help="On four processes.")
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    if not programs():
        print(NOT_INSTALLED)
        sys.exit()
    growing = [(count, given.tables * count // PROCESSES[-1]) for count in PROCESSES]
    spread = [(count, given.tables) for count in PROCESSES]
    costs = defaultdict(list)
    for each in sorted({*growing, *spread}) * given.rounds:
        costs[each].append(run(*each, given.seconds))
    report("The same tables for each process", growing, costs)
    report("The same tables in all", spread, costs)
