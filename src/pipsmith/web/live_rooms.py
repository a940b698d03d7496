"""The rooms that are in memory. One comes in when it is asked for, and leaves when idle."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.store.scratch import NOTE_NOTICE
from pipsmith.store.versions import ROOM_NOTICE, version_of, versions_of
from pipsmith.tables.rooms import open_room
from pipsmith.tables.table import Table
from pipsmith.web.live_room import LiveRoom, Services
from pipsmith.web.room_note import TOPIC, read_notes, topic_of
from pipsmith.web.tasks import Tasks
from pipsmith.web.visitors import VISITOR_NOTICE, Visitors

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
        self._unread: set[int] = set()
        """The rooms whose notes from other processes are yet to be read."""
        self._reading = asyncio.Lock()
        self._tasks = Tasks("Following the other processes")
        peers = services.peers
        peers.on(ROOM_NOTICE, self._room_changed)
        peers.on(NOTE_NOTICE, self._note_changed)
        peers.on(VISITOR_NOTICE, lambda who: self._soon(partial(self._visitor_changed, int(who))))
        peers.on_doubt(self._look_again)

    async def enter(
        self, room: int, admits: Callable[[LiveRoom], bool], *, trusting: bool = False
    ) -> LiveRoom:
        """A room, for someone whom it admits. To anyone else there is no such room.

        It is as the database has it, unless the caller is `trusting` and memory admits them.
        """
        if (live := self.rooms.get(room)) is None:
            live = await self._open(room)
        elif not (trusting and admits(live)):
            seen = live.room.version.seen
            version = await asyncio.to_thread(version_of, self._database, room)
            await live.catch_up(_unless_put_back(version, seen))
            if self.rooms.get(room) is not live:  # It has been closed meanwhile, as idle.
                return await self.enter(room, admits)
        if live.room.deleted or not admits(live):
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
        if (kept := self.rooms.get(room)) is None:
            self.rooms[room] = live
            self._unread.add(room)
            await self._read_unread()
            if self._services.peers.others:
                # No notice reached it while it was being opened.
                live.hear(await asyncio.to_thread(version_of, self._database, room))
            await live.redraw()  # Sets going a bot whose turn it was.
        elif kept is not live:
            await kept.catch_up(live.room.version.seen)
        return kept or live

    # Notices

    def _room_changed(self, words: str) -> None:
        room, version = map(int, words.split())
        if live := self.rooms.get(room):
            live.hear(version)

    def _note_changed(self, topic: str) -> None:
        kind, _, room = topic.partition(" ")
        if kind == TOPIC and int(room) in self.rooms:
            if not self._unread:
                self._soon(self._read_unread)
            self._unread.add(int(room))

    async def _visitor_changed(self, profile: int) -> None:
        await self._visitors.read_again(profile)
        await self.redraw_for(profile)

    async def _read_unread(self) -> None:
        # One at a time, or an earlier answer could come last.
        async with self._reading:
            rooms, self._unread = self._unread, set()
            if not rooms:
                return
            try:
                noted = await self._services.peers.noted([topic_of(room) for room in rooms])
            except StoreError:
                self._unread |= rooms
                raise
            for room in rooms:
                if live := self.rooms.get(room):
                    live.take_in(read_notes(noted[topic_of(room)]))

    async def _look_again(self) -> None:
        self._unread |= self.rooms.keys()
        await self._read_unread()
        await self._check_versions()

    def _soon(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            # When the database is back, everything is looked at again.
            with suppress(StoreError):
                await job()

        self._tasks.start(run)

    # Upkeep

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
        with suppress(StoreError):
            await self._check_versions()
            await self._read_unread()
        for room, live in list(self.rooms.items()):
            idle = live.room.deleted or time.monotonic() - live.used_at > IDLE_SECONDS
            if idle and not live.watchers:
                del self.rooms[room]
                await live.close()
            else:
                live.check_pages()

    async def _check_versions(self) -> None:
        """SQLite sends no notice of a terminal's moves, and PostgreSQL's can be lost."""
        followed = {room: live for room, live in self.rooms.items() if live.followed}
        if followed:
            seen = {room: live.room.version.seen for room, live in followed.items()}
            versions = await asyncio.to_thread(versions_of, self._database, followed)
            for room, live in followed.items():
                live.hear(_unless_put_back(versions.get(room), seen[room]))

    async def redraw_for(self, profile: int) -> None:
        await asyncio.gather(
            *(r.redraw() for r in self.rooms.values() if r.attendance.has_device(profile))
        )

    async def close(self) -> None:
        self._tasks.close()
        await asyncio.gather(*(live.close() for live in self.rooms.values()))


def _unless_put_back(version: int | None, seen_before: int | None) -> int | None:
    """A database goes back when it is restored, or when a standby that lagged takes its place."""
    return None if version is None or version < (seen_before or 0) else version
