"""Runs the app under Uvicorn."""

import asyncio
import gc
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress

import uvicorn

from pipsmith.web.app import make_app
from pipsmith.web.site import Site

_YOUNG_OBJECTS = 20_000


class Server(uvicorn.Server):
    """Serves one site, on more sockets as the owner opens them."""

    def __init__(self, site: Site, ready: Callable[[], None] = lambda: None) -> None:
        self._app = make_app(site)
        super().__init__(self._settings())
        self._ready = ready
        self._others: dict[uvicorn.Server, asyncio.Task[None]] = {}
        site.address.serve_also = self._serve_also

    def _settings(self, *, first: bool = True) -> uvicorn.Config:
        return uvicorn.Config(
            self._app,
            lifespan="on" if first else "off",
            proxy_headers=first,
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
            ws_max_size=1024,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            # Compression would cost each page more memory than all the rest of it.
            ws_per_message_deflate=False,
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def _serve_also(self, listener: socket.socket) -> None:
        other = _Follower(self._settings(first=False))
        self._others[other] = asyncio.create_task(other.serve([listener]))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for other, task in self._others.items():
            other.should_exit = True
            await task
        # Uvicorn would wait for the requests that are waiting for a worker.
        await self._app.state.site.pool.close()
        await super().shutdown(sockets)


class _Follower(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


def run(site: Site, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted or terminated."""

    def begin() -> None:
        ready()
        site.pool.start_warming()

    server = Server(site, begin)
    # A full collection stops every table, so it skips what was imported, and comes less often.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    with suppress(KeyboardInterrupt):
        server.run([listener])
