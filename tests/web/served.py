"""A real server on a free loopback port, and programs that visit it."""

import asyncio
import ssl
import threading
import time
from contextlib import closing, contextmanager

import httpx
from websockets.sync.client import connect

from pipsmith.store.database import Database
from pipsmith.web.address import LOOPBACK, Address, listen
from pipsmith.web.limits import Rates
from pipsmith.web.server import Server
from pipsmith.web.site import Site
from pipsmith.web.workers.pool import WORKERS
from pipsmith.web.workers.worker import Worker
from tests.new_database import ensure_database

SHARED_WORKERS = [Worker() for _ in range(WORKERS)]
"""One after another the servers use the same processes, which take a second to start."""
SECOND_WORKERS = [Worker() for _ in range(WORKERS)]
"""For a server that runs beside another."""
DIRECT = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}
"""For httpx: no proxy, and no certificates, which take longer to load than most tests to run."""


class Visited:
    """A server that has a `url`, and can `stop`."""

    def __init__(self):
        self._clients = []

    def client(self, token=None):
        token = token or httpx.post(f"{self.url}/api/visitors", **DIRECT).json()["token"]
        self._clients.append(Client(self.url, token))
        return self._clients[-1]

    def close(self):
        for client in self._clients:
            client.http.close()
        self.stop()


class Served(Visited):
    """It runs in a thread, so a test can look inside `site`. A restart keeps its port."""

    def __init__(self, rates=None, workers=SHARED_WORKERS):
        super().__init__()
        self.bots, self._workers = None, workers
        self._rates, self._port = rates or Rates(), 0
        ensure_database()
        self.start()

    def start(self):
        listener, ready = listen(LOOPBACK, self._port), threading.Event()
        self._port = listener.getsockname()[1]
        # Its "network" is one more loopback address.
        address = Address(LOOPBACK, self._port, find_network=lambda: "127.0.0.2")
        self.site = Site(Database(lock_wait=0.5), address, self._rates, self._workers, self.bots)
        self.url = address.local

        def note_loop():
            self.loop = asyncio.get_running_loop()
            ready.set()

        self._server = Server(self.site, note_loop)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        assert ready.wait(60)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.site.database.close()

    def restart(self, bots=None):
        self.stop()
        self.bots = bots
        self.start()

    def owner(self):
        return self.client(self.site.key)


@contextmanager
def serving(rates=None):
    with closing(Served(rates)) as served:
        yield served


@contextmanager
def serving_twice(rates=None):
    """Two that share nothing but PostgreSQL, as two processes of one server do."""
    with serving(rates) as first, closing(Served(rates, SECOND_WORKERS)) as second:
        eventually(lambda: first.site.peers.others and second.site.peers.others)
        for each in (first, second):
            # FastAPI prepares its routes on first use, in a way that two threads must not share.
            httpx.get(f"{each.url}/nowhere", **DIRECT)
        yield first, second


def eventually(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not (outcome := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return outcome


class Client:
    """`http` gives raw answers. The other methods insist on success and give the JSON."""

    def __init__(self, url, token):
        self.token = token
        headers = {"authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=url, headers=headers, timeout=60, **DIRECT)

    def ask(self, method, path, body=None):
        answer = self.http.request(method, path, json=body)
        assert answer.is_success, (answer.status_code, answer.text)
        return answer.json() if answer.content else None

    def get(self, path):
        return self.ask("GET", path)

    def post(self, path, **body):
        return self.ask("POST", path, body)

    def room(self, game, **plan):
        return self.post("/api/rooms", game=game, **plan)

    def join(self, host, room, name, **how):
        code = host.get(f"/api/rooms/{room['id']}/invitation")["code"]
        return self.post(f"/api/rooms/{room['id']}/members", code=code, name=name, **how)

    def match(self, room):
        return self.get(f"/api/rooms/{room['id']}")["match"]

    def at_rest(self, room):
        """The match, once its bots have moved."""
        match = self.match(room)
        while match["status"] == "live" and not match["yours"]:
            match = self.get(f"{match_path(room, match)}?after={match['number']}")
        return match

    def follow(self, room, query="", headers=(), **how):
        """The socket that a page has."""
        url = f"ws://{self.http.base_url.netloc.decode()}/rooms/{room['id']}/live{query}"
        headers = {"authorization": f"Bearer {self.token}", **dict(headers)}
        return connect(url, additional_headers=headers, proxy=None, **how)

    def play(self, room, *moves):
        match = self.match(room)
        return self.post(f"{match_path(room, match)}/moves", moves=moves, after=match["number"])


def match_path(room, match=None):
    return f"/api/rooms/{room['id']}/matches/{(match or room['match'])['id']}"
