"""What one server process counts. Every label's value is a word from the source, not a request."""

import asyncio
import inspect
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import cache

from fastapi import FastAPI, Request
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pipsmith.store.matches import Entry
from pipsmith.web.guard import REFUSAL
from pipsmith.web.site import Site

_SAMPLE_SECONDS = 1.0
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.3, 0.5, 1, 2.5, 5, 10, 30)
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"})

_Handler = Callable[[Request, Exception], Response | Awaitable[Response]]


class Figures:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.registry = registry = CollectorRegistry()

        def gauge(name: str, words: str, *labels: str) -> Gauge:
            return Gauge(name, words, labels, registry=registry, multiprocess_mode="livesum")

        def histogram(name: str, words: str, *labels: str) -> Histogram:
            return Histogram(name, words, labels, registry=registry, buckets=_BUCKETS)

        requests = histogram("pipsmith_request_seconds", "Time to answer.", "method", "route")
        self._requests = cache(requests.labels)
        self._move_seconds = histogram("pipsmith_move_seconds", "Time to save and answer a move.")
        self._refusals = Counter(
            "pipsmith_refusals",
            "Answers of status 400 and above.",
            ["status", "reason"],
            registry=registry,
        )
        moves = Counter(
            "pipsmith_moves", "Moves saved, by who made them.", ["by"], registry=registry
        )
        self._moves = {by: moves.labels(by) for by in ("person", "bot", "table")}
        self._processes = gauge("pipsmith_processes", "Server processes that are serving.")
        self._rooms = gauge("pipsmith_rooms", "Rooms in memory, once for each process with a copy.")
        self._sockets = gauge("pipsmith_sockets", "Pages that are following a room.")
        self._waiting = gauge("pipsmith_waiting", "Work that waits for its turn.", "queue")

    def attach(self, app: FastAPI) -> None:
        """Once the app has its handlers and its other middleware."""
        self._site.database.on_entries = self._count_moves
        app.add_middleware(self._timing)
        for kind, handler in app.exception_handlers.items():
            app.exception_handlers[kind] = _naming_the_error(handler)

    async def keep_sampling(self) -> None:
        site = self._site
        self._processes.set(1)
        while True:
            rooms = site.live_rooms.rooms.values()
            self._rooms.set(len(rooms))
            self._sockets.set(sum(len(live.watchers) for live in rooms))
            self._waiting.labels("heavy_work").set(site.pool.waiting)
            self._waiting.labels("threads").set(site.threads.waiting)
            self._waiting.labels("writes").set(site.database.waiting)
            await asyncio.sleep(_SAMPLE_SECONDS)

    def _count_moves(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.kind in self._moves:
                self._moves[entry.kind].inc()

    def _timing(self, app: ASGIApp) -> ASGIApp:
        async def timed(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] != "http":
                return await app(scope, receive, send)
            # The answer to a bug is sent from further out.
            began, status = time.perf_counter(), 500

            async def sent(message: Message) -> None:
                nonlocal status
                status = message.get("status", status)
                await send(message)

            try:
                return await app(scope, receive, sent)
            finally:
                self._count(scope, status, time.perf_counter() - began)

        return timed

    def _count(self, scope: Scope, status: int, seconds: float) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "other"
        route = getattr(scope.get("route"), "path_format", "other")
        self._requests(method, route).observe(seconds)
        if status >= 400:
            reason = "Bug" if status == 500 else scope.get(REFUSAL, "other")
            self._refusals.labels(status, reason).inc()
        elif route.endswith("/moves"):
            self._move_seconds.observe(seconds)


def _naming_the_error(handler: _Handler) -> _Handler:
    async def answer(request: Request, error: Exception) -> Response:
        request.scope[REFUSAL] = type(error).__name__
        given = handler(request, error)
        return await given if inspect.isawaitable(given) else given

    return answer
