"""Other tables' moves, and the memory of the server with its workers, through heavy work.

Twenty tables with open pages each make two moves a second. One server takes every load in turn, so
later loads meet whatever earlier ones left in memory.
"""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from statistics import quantiles

import aiohttp
import psutil
from _load import Table
from _server import Client, Server
from replay import endless_duel

import pipsmith

TABLES, EVERY = 20, 0.5
LEAST_SECONDS = 10


def at_once(port, client, requests):
    """Each of a visitor's requests on a connection of its own."""

    def ask(request):
        with closing(Client(port, client)) as connection:
            return connection.ask(*request)

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(ask, requests))


def statuses(answers):
    counts = Counter(status for status, _ in answers)
    return ", ".join(f"{count} × {status}" for status, count in sorted(counts.items()))


def path_of(room):
    return f"/api/rooms/{room['id']}/matches/{room['match']['id']}"


def quiet(port):
    return ""


def uploads(port):
    """No two are equal, so that none is spared its work."""
    client = Client(port)
    records = [{"format": 1, "game": "lockdice", "moves": LONG[:-n]} for n in range(1, 31)]
    return statuses(at_once(port, client, [("/api/records", record) for record in records]))


def opening(port):
    """Ten long games' pages at once, and the lists that they are in."""
    client, record = Client(port), {"format": 1, "game": "lockdice", "moves": LONG}
    rooms = at_once(port, client, [("/api/records", record)] * 10)
    pages = [*(room["page"] for _, room in rooms), "/", "/games"]
    return statuses(at_once(port, client, [(page,) for page in pages]))


def hints(port, rounds=(20,)):
    """Each table has other dice, so only the solve is common to them."""
    client, paths = Client(port), []
    for seed in range(40):
        options = {"rounds": rounds[seed % len(rounds)]}
        room = client.ask("/api/rooms", {"game": "lockin", "options": options, "seed": seed})[1]
        client.ask(f"{path_of(room)}/moves", {"moves": ["roll"], "after": 0})
        paths.append(f"{path_of(room)}/hint")
    return statuses(at_once(port, client, [(path, {}) for path in paths]))


def varied_hints(port):
    return hints(port, rounds=range(13, 21))


def finished(game, seed, **options):
    match, random = pipsmith.Match(game, seed=seed, **options), Random(seed)
    while match.state.actor is not None:
        match.play(random.choice(match.state.legal_moves()))
    return {"format": 1, "game": game, "options": options, "moves": list(map(str, match.moves))}


def reviews(port):
    """A second visitor asks for a review and a hint while the first one's are under way."""
    first, second = Client(port), Client(port)
    *many, own = (
        f"{path_of(client.ask('/api/records', record)[1])}/review"
        for client, record in [*((first, each) for each in SLOW_GAMES), (second, QUICK_GAME)]
    )
    hint = f"{path_of(second.ask('/api/rooms', {'game': 'lockin'})[1])}/hint"
    with ThreadPoolExecutor(1) as thread:
        answers, served = thread.submit(at_once, port, first, [(path,) for path in many]), []
        time.sleep(2)
        for name, request in {"review": (own,), "hint": (hint, {})}.items():
            began, status = time.perf_counter(), second.ask(*request)[0]
            served.append(f"{name} {status} in {time.perf_counter() - began:.1f} s")
        order = "after them" if answers.done() else "meanwhile"
        return f"{statuses(answers.result())}; {order}, another's {' and '.join(served)}"


def memory(server):
    """Resident sizes, which count a library once for each process that has it."""
    process, total = psutil.Process(server.process.pid), 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            total += each.memory_info().rss
    return total


def peak_memory(server, work, seconds):
    peak, end = 0, time.perf_counter() + seconds
    while not work.done() or time.perf_counter() < end:
        peak = max(peak, memory(server))
        time.sleep(0.05)
    return peak


def timed(load, port):
    began = time.perf_counter()
    return load(port), time.perf_counter() - began


async def run(server, loads):
    took, troubles, baseline = [], Counter(), None
    async with aiohttp.ClientSession() as session:
        tables = []
        for number in range(TABLES):
            visitors = [Client(server.port).headers for _ in range(2)]
            tables.append(Table(session, [server.url], number, visitors))
            await tables[-1].open(watched=True)
        playing = [asyncio.create_task(table.play(EVERY, took, troubles)) for table in tables]
        print(f"{'':<32} median  95th ms  × quiet  longest    MB  seconds  answers")
        for label, load in loads:
            took.clear()
            work = asyncio.create_task(asyncio.to_thread(timed, load, server.port))
            # A short load must not be hidden among the quiet moves after it.
            least = LEAST_SECONDS if load is quiet else 0
            peak = await asyncio.to_thread(peak_memory, server, work, least)
            (answers, seconds), cuts = work.result(), quantiles(took, n=20, method="inclusive")
            baseline = baseline or cuts[18]
            print(
                f"{label:<32}{cuts[9]:>7.0f}{cuts[18]:>9.0f}{cuts[18] / baseline:>9.1f}"
                f"{max(took):>9.0f}{peak / 1e6:>6.0f}{max(seconds, least):>9.1f}  {answers}",
                flush=True,
            )
        for task in playing + [page.reading for each in tables for page in each.pages.values()]:
            task.cancel()
    print(f"Faults at the other tables: {dict(troubles) or 'none'}")


def warmed(server):
    """Once every coach has answered, the warm-up is over."""
    client = Client(server.port)
    for game in ("lockin", "lockdice", "lockwork"):
        client.ask(f"{path_of(client.ask('/api/rooms', {'game': game})[1])}/hint", {})
    return server


LOADS = {
    "uploads": ("30 uploads of 18,000 moves", uploads),
    "opening": ("Opening and listing 10 of those", opening),
    "hints": ("40 hints, 20-round Lock In", hints),
    "varied": ("40 hints, 13 to 20 rounds", varied_hints),
    "reviews": ("12 reviews for one visitor", reviews),
}
LONG = endless_duel(18_000)
SLOW_GAMES = [finished("lockin", seed, players=8, rounds=20) for seed in range(12)]
QUICK_GAME = finished("lockin", 0)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LOADS)
    only = parser.parse_args().only
    chosen = [("Quiet", quiet), *([LOADS[only]] if only else LOADS.values())]
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as running:
        asyncio.run(run(warmed(running), chosen))
