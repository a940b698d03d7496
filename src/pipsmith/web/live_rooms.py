"""The rooms that are in memory. One comes in when it is asked for, and leaves when idle."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from pipsmith.core.errors import PipsmithError
from pipsmith.store.database import Database
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.store.schema import OWNER
from pipsmith.tables.rooms import open_room
from pipsmith.tables.table import Table
from pipsmith.web.guard import log
from pipsmith.web.live_room import LiveRoom, Services
from pipsmith.web.visitors import Visitors

IDLE_SECONDS = 300.0
CHECK_SECONDS = 2.0
STEPS_KEPT = 60_000
"""Of all the games in memory that are long or at rest. A step takes about 500 bytes."""
LONG_STEPS = 2000
REST_SECONDS = 15.0


class LiveRooms:
    def __init__(self, database: Database, visitors: Visitors, services: Services) -> None:
        self._database, self._visitors, self._services = database, visitors, services
        self.rooms: dict[int, LiveRoom] = {}

    async def enter(self, room: int, admits: Callable[[LiveRoom], bool]) -> LiveRoom:
        """A room, for someone whom it admits. To anyone else there is no such room."""
        live = self.rooms.get(room) or await self._open(room)
        if not admits(live):
            raise NoSuchRoom
        return await self._use(live)

    async def add_room_of(self, table: Table) -> None:
        """The room of a new table, which then need not be replayed from the database."""
        live = await self._open(table.room)
        live.room.keep(table)
        await self._use(live)

    async def _open(self, room: int) -> LiveRoom:
        saved = await asyncio.to_thread(open_room, self._database, room)
        return LiveRoom(saved, await self._visitors.numbered(saved.host), self._services)

    async def _use(self, live: LiveRoom) -> LiveRoom:
        live.used_at, room = time.monotonic(), live.room.id
        if room not in self.rooms:
            self.rooms[room] = live
            await live.redraw()  # Sets going a bot whose turn it was.
        return self.rooms[room]

    async def maintain(self) -> None:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            self.trim()
            await self.check_rooms()

    def trim(self) -> None:
        """Past the limit, the games that were used least lately forget their steps."""
        steps = 0
        for live in sorted(self.rooms.values(), key=lambda live: -live.used_at):
            at_rest = time.monotonic() - live.used_at > REST_SECONDS
            for table in live.room.tables_in_memory():
                if table.steps_in_memory >= (1 if at_rest else LONG_STEPS):
                    steps += table.steps_in_memory
                    if steps > STEPS_KEPT:
                        live.forget_steps(table)

    async def check_rooms(self) -> None:
        for room, live in list(self.rooms.items()):
            if not live.watchers and time.monotonic() - live.used_at > IDLE_SECONDS:
                del self.rooms[room]
                await live.close()
                continue
            await live.check_host()
            if live.attendance.has_device(OWNER):
                # The terminal may be playing the same match.
                try:
                    with suppress(PipsmithError):
                        await live.refresh()
                except Exception:
                    log.exception("Table %d cannot be refreshed", room)

    async def redraw_for(self, profile: int) -> None:
        await asyncio.gather(
            *(r.redraw() for r in self.rooms.values() if r.attendance.has_device(profile))
        )

    async def close(self) -> None:
        await asyncio.gather(*(live.close() for live in self.rooms.values()))
