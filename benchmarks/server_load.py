"""Many tables at once, on loopback. This process plays every seat, so it takes a core too.

Half of the tables play Lock In and half Lock Dice, each for two visitors, with random moves.
"""

import argparse
import asyncio
import re
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from random import Random
from statistics import quantiles

import aiohttp
import psutil
from _server import Server

USUAL_TABLES = 200
WARM_UP_SECONDS = 5
HEAD = re.compile(r'\{"match":(\d+),"number":(\d+)')


class Page:
    """An open page, which notes when it is first shown each position."""

    def __init__(self, socket):
        self.socket, self.position, self.at = socket, (0, 0), 0.0
        self.changed = asyncio.Event()
        self.reading = asyncio.create_task(self.read())

    async def read(self):
        async for message in self.socket:
            head = isinstance(message.data, str) and HEAD.match(message.data)
            if head and (position := (int(head[1]), int(head[2]))) > self.position:
                self.position, self.at = position, time.perf_counter()
                self.changed.set()

    async def shown(self, position):
        while self.position < position:
            self.changed.clear()
            await self.changed.wait()
        return self.at


class Table:
    def __init__(self, session, number, visitors):
        self.session, self.random, self.visitors = session, Random(number), visitors
        self.game, self.pages = ("lockin", "lockdice")[number % 2], {}

    async def ask(self, visitor, path, body=None):
        method = "GET" if body is None else "POST"
        async with self.session.request(method, path, json=body, headers=visitor) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def open(self, watched):
        host, guest = self.visitors
        seats = [{"name": "Ada"}, {"player": "open"}]
        room = await self.ask(host, "/api/rooms", {"game": self.game, "seats": seats})
        self.url = f"/api/rooms/{room['id']}"
        code = (await self.ask(host, f"{self.url}/invitation"))["code"]
        await self.ask(guest, f"{self.url}/members", {"code": code, "name": "Ben"})
        self.match = (await self.ask(host, f"{self.url}/start", {}))["match"]
        self.by_name = {"Ada": host, "Ben": guest}
        for name, visitor in self.by_name.items() if watched else ():
            socket = await self.session.ws_connect(f"{room['page']}/live", headers=visitor)
            self.pages[name] = Page(socket)

    async def move(self):
        """Milliseconds to the rival's page or, with no pages, to the answer."""
        if self.match["status"] != "live":
            self.match = (await self.ask(self.visitors[0], f"{self.url}/rematch", {}))["match"]
        match = self.match
        mover, rival = (match["seats"][n]["name"] for n in (match["actor"], 1 - match["actor"]))
        body = {"moves": [self.random.choice(match["moves"])], "after": match["number"]}
        path, began = f"{self.url}/matches/{match['id']}/moves", time.perf_counter()
        self.match = await self.ask(self.by_name[mover], path, body)
        position = match["id"], self.match["number"]
        ended = await self.pages[rival].shown(position) if self.pages else time.perf_counter()
        return (ended - began) * 1000

    async def play(self, every, took, troubles):
        """A move at each beat, or at once if the last one overran."""
        beat = time.perf_counter() + self.random.random() * every
        try:
            while True:
                await asyncio.sleep(beat - time.perf_counter())
                took.append(await self.move())
                beat += every
        except aiohttp.ClientError as error:
            troubles[f"table stopped by {getattr(error, 'status', type(error).__name__)}"] += 1


async def run(server, label, count, every, seconds):
    process, took, troubles = psutil.Process(server.process.pid), [], Counter()
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=60)
    async with aiohttp.ClientSession(server.url, connector=connector) as session:
        # Past the usual load a visitor sits at several tables: an address may make only so many.
        visitors = []
        for _ in range(2 * min(count, USUAL_TABLES)):
            async with session.post("/api/visitors") as answer:
                visitors.append({"Authorization": f"Bearer {(await answer.json())['token']}"})
        pairs = list(zip(visitors[::2], visitors[1::2], strict=True))
        tables = [Table(session, n, pairs[n % len(pairs)]) for n in range(count)]
        for start in range(0, count, 20):
            await asyncio.gather(*(table.open(every > 0) for table in tables[start : start + 20]))
        playing = [asyncio.create_task(table.play(every, took, troubles)) for table in tables]
        await asyncio.sleep(WARM_UP_SECONDS)
        took.clear()
        began, cpu, memory = time.perf_counter(), sum(process.cpu_times()[:2]), 0
        while time.perf_counter() - began < seconds:
            await asyncio.sleep(1)
            memory = max(memory, process.memory_info().rss)
        spent, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
        pages = [page for table in tables for page in table.pages.values()]
        troubles["page dropped"] = sum(page.reading.done() for page in pages)
        for task in playing + [page.reading for page in pages]:
            task.cancel()
    cuts = quantiles(took, n=100)
    print(
        f"{label:<28}{len(took) / spent:>8.0f}{cuts[49]:>9.0f}{cuts[94]:>9.0f}{cuts[98]:>9.0f}"
        f"{cpu / len(took) * 1000:>12.1f}{memory / 1e6:>6.0f}  {dict(+troubles) or 'none'}"
    )


LOADS = {
    "usual": ("200 tables, pages drawn", USUAL_TABLES, 1),
    "saturated": ("50 tables, JSON, flat out", 50, 0),
    "tenfold": ("2,000 tables, pages drawn", 10 * USUAL_TABLES, 1),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=LOADS)
    parser.add_argument("--seconds", type=int, default=30)
    given = parser.parse_args()
    with suppress(AttributeError):  # Not every system has the limit.
        files = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1]
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (files, files))
    print(f"{'':<28} moves/s   median  95th ms  99th ms CPU ms/move    MB  faults")
    for name in [given.only] if given.only else LOADS:
        with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as running:
            asyncio.run(run(running, *LOADS[name], given.seconds))
