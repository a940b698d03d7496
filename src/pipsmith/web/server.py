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
_RESTARTING = 1012
_HAND_OVER_SECONDS = 1.0
_REQUEST_SECONDS, _HEAVY_WORK_SECONDS = 3, 2
"""How long a stopping process then waits for requests, and within that for hints and the like."""


class Server(uvicorn.Server):
    """Serves one site, on more sockets as the owner opens them."""

    def __init__(
        self,
        site: Site,
        ready: Callable[[], None] = lambda: None,
        *,
        measured: bool = False,
        clear_after: int | None = None,
        shares_port: bool = False,
    ) -> None:
        self._site, self._shares_port = site, shares_port
        self._app = make_app(site, measured=measured, clear_after=clear_after)
        super().__init__(self._settings())
        self._ready = ready
        self._others: dict[uvicorn.Server, asyncio.Task[None]] = {}
        site.address.serve_also = None if shares_port else self._serve_also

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
            timeout_graceful_shutdown=_REQUEST_SECONDS,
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
        self._site.address.closing = True
        for server in self.servers:
            server.close()
        for live in self._site.live_rooms.rooms.values():
            live.wake()  # A request that waits for a move is answered now.
        for other, task in self._others.items():
            other.should_exit = True
            await task
        handing_over = self._shares_port or self._site.peers.others
        if handing_over and self.server_state.connections:
            await self._hand_over()
        giving_up = asyncio.create_task(self._give_up(_HEAVY_WORK_SECONDS if handing_over else 0))
        await super().shutdown(sockets)
        giving_up.cancel()

    async def _hand_over(self) -> None:
        """Pages leave at once. Timers stay noted meanwhile, for the processes that they go to.

        Requests on open connections are still answered, and each answer ends its connection.
        """
        for live in self._site.live_rooms.rooms.values():
            for watcher in live.watchers:
                watcher.close(_RESTARTING)
        await asyncio.sleep(_HAND_OVER_SECONDS)

    async def _give_up(self, patience: float) -> None:
        """Requests that wait for heavy work are refused before Uvicorn would cut them off."""
        await asyncio.sleep(patience)
        await asyncio.shield(self._site.pool.close())


class _Follower(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()


def run(
    site: Site,
    listener: socket.socket,
    ready: Callable[[], None],
    *,
    measured: bool,
    clear_after: int | None,
    shares_port: bool,
) -> None:
    """Serve until interrupted or terminated."""

    def begin() -> None:
        ready()
        site.pool.start_warming()

    server = Server(
        site, begin, measured=measured, clear_after=clear_after, shares_port=shares_port
    )
    # A full collection stops every table, so it skips what was imported, and comes less often.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)
    with suppress(KeyboardInterrupt):
        server.run([listener])
