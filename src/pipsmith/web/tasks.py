"""Work that goes on in the background until it is done, or its owner closes."""

import asyncio
from collections.abc import Awaitable, Callable

from pipsmith.web.guard import log


class Tasks:
    def __init__(self, owner: str) -> None:
        self._owner, self._closed = owner, False
        self._running: dict[object, asyncio.Task[None]] = {}

    def start(self, job: Callable[[], Awaitable[object]], key: object = None) -> None:
        """At most one runs under each key."""
        key = object() if key is None else key

        async def run() -> None:
            try:
                await job()
            except Exception:
                log.exception("%s has stopped", self._owner)
            finally:
                del self._running[key]

        if key not in self._running and not self._closed:
            self._running[key] = asyncio.create_task(run())

    def close(self) -> None:
        self._closed = True
        for task in self._running.values():
            task.cancel()
