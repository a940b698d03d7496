"""Many tables at once, on loopback. This process plays every seat, so it takes a core too.

Half of the tables play Lock In and half Lock Dice, each for two visitors, with random moves.
"""

import asyncio
import re
import time
from contextlib import asynccontextmanager, suppress
from random import Random

import aiohttp
import psutil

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
    """Each request and each page's socket goes to any of the `urls`, drawn anew."""

    def __init__(self, session, urls, number, visitors):
        self.session, self.random, self.visitors = session, Random(number), visitors
        self.game, self.pages, self.match = ("lockin", "lockdice")[number % 2], {}, None
        self.urls, self.routing = urls, Random(f"routing {number}")

    def anywhere(self, path):
        return self.routing.choice(self.urls) + path

    async def ask(self, visitor, path, body=None):
        method, url = "GET" if body is None else "POST", self.anywhere(path)
        async with self.session.request(method, url, json=body, headers=visitor) as answer:
            answer.raise_for_status()
            return await answer.json()

    async def open(self, watched):
        """It has no match afterwards if the server is full."""
        host, guest = self.visitors
        seats = [{"name": "Ada"}, {"player": "open"}]
        try:
            room = await self.ask(host, "/api/rooms", {"game": self.game, "seats": seats})
        except aiohttp.ClientResponseError as refusal:
            if refusal.status == 503 and "Retry-After" in refusal.headers:
                return
            raise
        self.url = f"/api/rooms/{room['id']}"
        code = (await self.ask(host, f"{self.url}/invitation"))["code"]
        await self.ask(guest, f"{self.url}/members", {"code": code, "name": "Ben"})
        self.match = (await self.ask(host, f"{self.url}/start", {}))["match"]
        self.by_name = {"Ada": host, "Ben": guest}
        for name, visitor in self.by_name.items() if watched else ():
            url = self.anywhere(f"{room['page']}/live")
            self.pages[name] = Page(await self.session.ws_connect(url, headers=visitor))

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


@asynccontextmanager
async def tables_at(servers, count):
    """They are yet to be opened."""
    with suppress(AttributeError):  # Not every system has the limit.
        files = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1]
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (files, files))
    urls = [server.url for server in servers]
    connector = aiohttp.TCPConnector(limit=0, keepalive_timeout=60)
    async with aiohttp.ClientSession(connector=connector) as session:
        # Past the usual load a visitor sits at several tables: an address may make only so many.
        visitors = []
        for _ in range(2 * min(count, USUAL_TABLES)):
            async with session.post(f"{urls[0]}/api/visitors") as answer:
                visitors.append({"Authorization": f"Bearer {(await answer.json())['token']}"})
        pairs = list(zip(visitors[::2], visitors[1::2], strict=True))
        tables = [Table(session, urls, n, pairs[n % len(pairs)]) for n in range(count)]
        yield tables
        for page in pages_of(tables):
            page.reading.cancel()


def pages_of(tables):
    return [page for table in tables for page in table.pages.values()]


async def open_all(tables, *, watched):
    """Before any of them plays. It gives those that were let in."""
    for start in range(0, len(tables), 20):
        await asyncio.gather(*(table.open(watched) for table in tables[start : start + 20]))
    return [table for table in tables if table.match]


def cpu_seconds(process):
    """With that of its children, which PostgreSQL has one of for each connection."""
    seconds = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds
