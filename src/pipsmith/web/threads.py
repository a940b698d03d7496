"""Work off the event loop, with few enough threads for each visitor that others have some."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from pipsmith.web.limits import THREADS

_T = TypeVar("_T")


class Threads:
    def __init__(self) -> None:
        self._shares: WeakValueDictionary[int | None, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting = 0

    @property
    def waiting(self) -> int:
        """How many calls wait for a place in their visitor's share."""
        return self._waiting

    async def run(self, visitor: int | None, work: Callable[[], _T]) -> _T:
        """All who are not yet visitors have one share between them."""
        share = self._shares.setdefault(visitor, asyncio.Semaphore(THREADS))
        self._waiting += 1
        try:
            await share.acquire()
        finally:
            self._waiting -= 1
        try:
            return await asyncio.to_thread(work)
        finally:
            share.release()
