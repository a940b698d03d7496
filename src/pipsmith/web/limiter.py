"""Holds each visitor to the rates, whichever of the server's processes they ask."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

from pipsmith.store import counts
from pipsmith.store.errors import StoreError
from pipsmith.store.scratch import Scratch
from pipsmith.web.keys import signed
from pipsmith.web.limits import MINUTE, Rates, TooMany

STEPS = 20
"""`spend` tells the other processes each time that one part in this many has gone."""


@dataclass
class _Window:
    until: float
    spent: int = 0
    """In all processes, as far as this one knows."""
    untold: int = 0


class Limiter:
    """Counts in windows of time, each of which opens with someone's first request.

    It is for the event loop alone. While the database is away, each process counts by itself.
    """

    def __init__(self, rates: Rates, scratch: Scratch, key: str) -> None:
        self._rates, self._scratch, self._key = rates._asdict(), scratch, key
        self._windows: dict[tuple[str, object], _Window] = {}
        self._swept_at = time.time()
        self._telling: set[asyncio.Task[int]] = set()

    def spend(self, name: str, who: object) -> None:
        """It never waits, so with several processes each may be out by a step."""
        window = self._spend_here(name, who)
        if window.untold >= self._rates[name].most / STEPS:
            task = asyncio.create_task(self._tell(name, who, window, _take_untold(window)))
            self._telling.add(task)
            task.add_done_callback(self._telling.discard)

    async def spend_exactly(self, name: str, who: object) -> None:
        """For what is rare enough that each can wait to be counted."""
        window = self._spend_here(name, who)
        if await self._tell(name, who, window, _take_untold(window)) > self._rates[name].most:
            raise self._refusal(name, window)

    async def settle(self) -> None:
        """Wait until the other processes have been told all that they are going to be."""
        await asyncio.gather(*self._telling)

    def _spend_here(self, name: str, who: object) -> _Window:
        rate, now = self._rates[name], time.time()
        if now >= self._swept_at + MINUTE:
            self._windows = {key: each for key, each in self._windows.items() if each.until > now}
            self._swept_at = now
        window = self._windows.get((name, who))
        if window is None or window.until <= now:
            window = self._windows[name, who] = _Window(now + rate.seconds)
        if window.spent >= rate.most:
            raise self._refusal(name, window)
        window.spent += 1
        window.untold += 1
        return window

    async def _tell(self, name: str, who: object, window: _Window, more: int) -> int:
        """How much all processes have told of, or 0 if that cannot be known."""
        # An address is personal, and there are few enough that a plain hash could be undone.
        digest, told = signed(self._key, "limit", name, who), counts.Count(more, window.until)
        with suppress(StoreError):
            whole, window.until = await asyncio.to_thread(counts.add, self._scratch, digest, told)
            window.spent = max(window.spent, whole + window.untold)
            return whole
        return 0

    def _refusal(self, name: str, window: _Window) -> TooMany:
        things, seconds = name.partition("_")[0], math.ceil(window.until - time.time())
        words = f"Too many {things}: the limit is {self._rates[name]}. Try again soon."
        return TooMany(words, max(seconds, 1))


def _take_untold(window: _Window) -> int:
    untold, window.untold = window.untold, 0
    return untold
