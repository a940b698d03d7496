"""Whether this process has room for another table. Games in play come before new ones."""

import asyncio
import random
import time
from collections.abc import Mapping
from typing import NamedTuple

from pipsmith.web.live_room import LiveRoom
from pipsmith.web.refusals import Overloaded

MOST_CPU = 0.7
"""Of the one core that a process can use. The rest is for the tables' busier moments."""
MOST_DELAY = 0.05
"""Seconds for a thread to take up a job. It shows a slow database, or a core that is shared."""
FEW_TABLES = 64
"""With fewer in play, refusing a table would not help whatever has made the process busy."""
MOST_STARTING = 200
"""New tables whose people have come but have yet to play. So many could take all of the core."""
RETRY_SECONDS = range(15, 31)
"""One is drawn, so that those who are refused together do not come back together."""

_OPENING_WRITES = 4
"""A table is under way once it has been written to more often."""
_STARTING_SECONDS, _PLAYING_SECONDS = 120.0, 10.0
_PAGE_SECONDS = 1.0
"""A new table counts for this long with no page, as one may be on its way."""
_LOOK_SECONDS = 0.25
_LATEST_WEIGHT = 0.25
_BUSY_TABLES = 32
_BUSY_GAP_SECONDS, _QUIET_GAP_SECONDS = 0.1, 0.01
"""Between two new tables, so that a rush of them is felt before all are let in."""


class Strain(NamedTuple):
    cpu: float = 0.0
    delay: float = 0.0
    playing: int = 0
    starting: int = 0

    @property
    def busy(self) -> bool:
        """Opening a table costs as much as several moves, so new ones then come in slowly."""
        return self.playing + self.starting >= _BUSY_TABLES

    @property
    def too_much(self) -> bool:
        used = max(self.cpu / MOST_CPU, self.delay / MOST_DELAY)
        used_by_tables = used if self.playing >= FEW_TABLES else 0
        return used_by_tables + self.starting / MOST_STARTING >= 1


class _Seen(NamedTuple):
    version: int
    since: float
    """When the room was first seen to have it."""
    changed: bool


class Load:
    """A load balancer spreads every table over the processes, so each can judge by itself."""

    def __init__(self, rooms: Mapping[int, LiveRoom]) -> None:
        self.strain = Strain()
        self._rooms = rooms
        self._seen: dict[int, _Seen] = {}
        self._door = asyncio.Lock()
        self._next_at = 0.0

    def require_room(self) -> None:
        if self.strain.too_much:
            raise Overloaded(random.choice(RETRY_SECONDS))

    async def admit(self) -> None:
        async with self._door:
            self.require_room()
            await asyncio.sleep(self._next_at - time.monotonic())
            gap = _BUSY_GAP_SECONDS if self.strain.busy else _QUIET_GAP_SECONDS
            self._next_at = time.monotonic() + gap
            self.strain = self.strain._replace(starting=self.strain.starting + 1)

    async def watch(self) -> None:
        while True:
            began, used = time.monotonic(), time.process_time()
            await asyncio.sleep(_LOOK_SECONDS)
            now = await asyncio.to_thread(time.monotonic)
            self.look(
                now, (time.process_time() - used) / (now - began), now - began - _LOOK_SECONDS
            )

    def look(self, now: float, cpu: float, delay: float) -> None:
        self._seen = {room: self._sight(room, live, now) for room, live in self._rooms.items()}
        playing = starting = 0
        for room, (version, since, changed) in self._seen.items():
            if version > _OPENING_WRITES:
                playing += changed and now - since < _PLAYING_SECONDS
            else:
                watched = self._rooms[room].watchers
                starting += now - since < (_STARTING_SECONDS if watched else _PAGE_SECONDS)
        cpu, delay = _smoothed(self.strain.cpu, cpu), _smoothed(self.strain.delay, delay)
        self.strain = Strain(cpu, delay, playing, starting)

    def _sight(self, room: int, live: LiveRoom, now: float) -> _Seen:
        version, before = live.room.version.seen or 0, self._seen.get(room)
        return before if before and before.version == version else _Seen(version, now, bool(before))


def _smoothed(before: float, latest: float) -> float:
    return before + (latest - before) * _LATEST_WEIGHT
