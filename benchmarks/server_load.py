"""One process on SQLite, at its usual load, flat out, and offered ten times too much."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from contextlib import closing
from statistics import quantiles
from typing import NamedTuple

import psutil
from _load import USUAL_TABLES, WARM_UP_SECONDS, open_all, pages_of, tables_at
from _server import Server


class Load(NamedTuple):
    label: str
    tables: int
    every: float
    """Seconds between a table's moves. With none, it plays flat out and has no pages."""
    arriving: bool = False
    """Whether tables come evenly throughout, and play at once. Otherwise all sit down first."""


LOADS = {
    "usual": Load("200 tables, pages drawn", USUAL_TABLES, 1),
    "saturated": Load("50 tables, JSON, flat out", 50, 0),
    "tenfold": Load("2,000 offered at once", 10 * USUAL_TABLES, 1),
    "arriving": Load("2,000 offered during play", 10 * USUAL_TABLES, 1, arriving=True),
}


async def arrive(table, after, *play):
    await asyncio.sleep(after)
    await table.open(watched=True)
    if table.match:
        await table.play(*play)


async def run(server, load, seconds):
    process, took, troubles = psutil.Process(server.process.pid), [], Counter()
    play = load.every, took, troubles
    async with tables_at([server], load.tables) as tables:
        if load.arriving:
            gap = (WARM_UP_SECONDS + seconds) / len(tables)
            games = [arrive(table, number * gap, *play) for number, table in enumerate(tables)]
        else:
            games = [table.play(*play) for table in await open_all(tables, watched=load.every > 0)]
        playing = list(map(asyncio.create_task, games))
        await asyncio.sleep(WARM_UP_SECONDS)
        took.clear()
        began, cpu, memory = time.perf_counter(), sum(process.cpu_times()[:2]), 0
        while time.perf_counter() - began < seconds:
            await asyncio.sleep(1)
            memory = max(memory, process.memory_info().rss)
        spent, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
        troubles["page dropped"] = sum(page.reading.done() for page in pages_of(tables))
        troubles["not opened"] = sum(bool(task.done() and task.exception()) for task in playing)
        for task in playing:
            task.cancel()
    cuts, admitted = quantiles(took, n=100), sum(table.match is not None for table in tables)
    print(
        f"{load.label:<28}{admitted:>7}{len(took) / spent:>8.0f}"
        f"{cuts[49]:>9.0f}{cuts[94]:>9.0f}{cuts[98]:>9.0f}"
        f"{cpu / len(took) * 1000:>12.1f}{memory / 1e6:>6.0f}  {dict(+troubles) or 'none'}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LOADS)
    parser.add_argument("--seconds", type=int, default=30)
    given = parser.parse_args()
    print(f"{'':<28} let in moves/s   median  95th ms  99th ms CPU ms/move    MB  faults")
    for name in [given.only] if given.only else LOADS:
        with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as running:
            asyncio.run(run(running, LOADS[name], given.seconds))
