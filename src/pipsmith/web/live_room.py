"""A room in memory. Changes run one at a time, and each is saved before any page is told."""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import NamedTuple, TypeVar

from pipsmith.core.errors import PipsmithError
from pipsmith.store.errors import StoreError
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.address import Address
from pipsmith.web.attendance import Attendance
from pipsmith.web.frames import Frame, Notices, Surround, draw
from pipsmith.web.guard import log
from pipsmith.web.keys import signed
from pipsmith.web.limits import TABS, TooMany
from pipsmith.web.own_turns import OwnTurns
from pipsmith.web.peers import Peers
from pipsmith.web.room_coach import RoomCoach
from pipsmith.web.room_note import RoomNote, by_wall_clock, topic_of
from pipsmith.web.room_view import view_of
from pipsmith.web.tasks import Tasks
from pipsmith.web.thinker import Thinker
from pipsmith.web.threads import Threads
from pipsmith.web.turn_runner import TurnRunner
from pipsmith.web.turns import BotTurn, TimedTurn, next_turn
from pipsmith.web.visitors import Visitor
from pipsmith.web.watcher import GONE, Watcher
from pipsmith.web.workers.pool import Pool

_SAVED_EVEN_SO = "the change was saved, but cannot be shown yet. Do not make it again"

_T = TypeVar("_T")
_Update = Callable[[], None]
"""Prepared on a thread, to be called on the event loop."""


class Services(NamedTuple):
    """What every live room shares."""

    address: Address
    key: str
    pool: Pool
    threads: Threads
    bots: OwnBots
    peers: Peers


class LiveRoom:
    def __init__(self, room: Room, host: Visitor, services: Services) -> None:
        self.room = room
        self.attendance = Attendance(room)
        self.used_at = time.monotonic()
        self._host, self._services = host, services
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._turn: BotTurn | TimedTurn | None = None
        self._host_shown_away = False
        self._drawn = False
        """Whether its pages and its turn have been worked out since it last changed."""
        self._thinker = Thinker(room, services.pool, self.redraw)
        self._own_turns = OwnTurns(room, services.bots, self._thinker, self.redraw)
        self._runner = TurnRunner(self, self._thinker, self._own_turns, self._on_thread)
        self._surround = Surround()
        self.coach = RoomCoach(self, self._thinker)
        self._notes: tuple[RoomNote, ...] | None = None
        """The other processes', once they have been read."""
        self._latest = room.version.seen or 0
        """The highest version that has been heard of."""
        self._waiting = 0
        self._noted, self._closed = RoomNote(), False
        self._tasks = Tasks(f"Table {room.id}")

    @property
    def code(self) -> str:
        """What an invitation's link carries. It is worked out, and so is stored nowhere."""
        return signed(self._services.key, "invite", self.room.id, self.room.settings.invite)

    @property
    def link(self) -> str:
        return f"{self._services.address.shared}/join/{self.room.id}/{self.code}"

    @property
    def watchers(self) -> set[Watcher]:
        return self.attendance.watchers

    async def read(self, look: Callable[[], _T]) -> _T:
        async with self._lock:
            if self.room.deleted:
                raise NoSuchRoom
            return await self._on_thread(look)

    async def change(self, act: Callable[[], _T]) -> _T:
        """Act on the room under its lock, off the event loop, and then tell every page.

        If another process gets ahead of an act, it is called again, so it must check all that it
        relies on, and change nothing in memory before it has saved.
        """

        def up_to_date() -> _T:
            room, saves = self.room, self.room.version.saves
            self._refresh_if_behind()
            try:
                outcome = room.up_to_date(act)
            except Exception as error:
                if room.version.saves != saves:
                    room.version.forget()  # Memory may lack some of what was saved.
                    if isinstance(error, StoreError):
                        raise StoreError(room.database.backend.place, _SAVED_EVEN_SO) from error
                raise
            if room.version.saves != saves:
                self._runner.lead()
            return outcome

        return await self._then_draw(up_to_date)

    async def _then_draw(self, act: Callable[[], _T]) -> _T:
        async with self._lock:
            watchers = tuple(self.watchers)
            updates: list[_Update] = []

            def work() -> _T:
                try:
                    return act()
                finally:
                    # Even a refused move may have loaded ones that were made elsewhere.
                    updates.extend(self._updates(watchers))

            try:
                return await self._on_thread(work)
            finally:
                self._publish(updates)

    async def _on_thread(self, work: Callable[[], _T]) -> _T:
        return await self._services.threads.run(self.room.host, work)

    def forget_steps(self, table: Table) -> None:
        async def under_lock() -> None:
            async with self._lock:
                table.forget_steps()

        self._tasks.start(under_lock, table)

    async def redraw(self) -> None:
        await self._then_draw(lambda: None)

    async def until(self, holds: Callable[[], bool], seconds: float) -> None:
        self._waiting += 1
        self._follow()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while True:
                        changed = self._changed
                        if await asyncio.shield(self.read(holds)) or self._services.address.closing:
                            return
                        await changed.wait()
        finally:
            self._waiting -= 1

    def wake(self) -> None:
        """Whatever waits for a change looks again."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def next_change(self, most_seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), most_seconds)

    async def close(self) -> None:
        self._closed = True
        self._services.peers.note(topic_of(self.room.id), None)
        async with self._lock:
            self._tasks.close()

    # Other processes, and the terminal

    @property
    def _behind(self) -> bool:
        return not self.room.deleted and self._latest > (self.room.version.seen or 0)

    @property
    def followed(self) -> bool:
        """Whether anything waits on it. Otherwise it catches up only when it is next asked for."""
        return bool(self.watchers or self._waiting or isinstance(self._turn, TimedTurn))

    async def catch_up(self, version: int | None) -> None:
        """To a version that the database has had. With None, as when it is deleted, it looks."""
        self._hear(version)
        if self._behind:
            await self._then_draw(self._refresh_if_behind)

    async def refresh(self) -> bool:
        """Look, though nothing has been heard, and say whether the database was ahead."""
        return await self._then_draw(self.room.refresh)

    def _refresh_if_behind(self) -> None:
        heard = self._latest
        if self._behind and not self.room.refresh() and self._latest == heard:
            self._latest = 0  # The database has been put back to before that version.

    def hear(self, version: int | None) -> None:
        self._hear(version)
        self._follow()

    def _hear(self, version: int | None) -> None:
        self._latest = max(self._latest, sys.maxsize if version is None else version)

    def _follow(self) -> None:
        async def while_behind() -> None:
            # The next look at the rooms tries again.
            with suppress(PipsmithError):
                while self._behind and self.followed:
                    await self.catch_up(self._latest)

        if self._behind and self.followed:
            self._tasks.start(while_behind, "following")

    def take_in(self, notes: tuple[RoomNote, ...]) -> None:
        """What the other processes have noted."""
        if notes != self._notes:
            self.attendance.take_in(notes, first=self._notes is None)
            self._notes = notes
            for part in (self.coach, self._thinker, self._own_turns):
                part.take_in(notes)
            if self.watchers or self._turn:
                self._tasks.start(self.redraw)

    def heard_from(self, member: int) -> None:
        if self.attendance.heard_from(member):
            self._note()

    def _note(self) -> None:
        turn = self._turn if isinstance(self._turn, TimedTurn) else None
        note = RoomNote.model_construct(
            pages=self.attendance.here(),
            host_left=self.attendance.host_left(),
            timer=turn and (turn.position, by_wall_clock(turn.deadline)),
            hints=self.coach.asked(),
            waits=dict(self._thinker.waits),
            fault=self._own_turns.fault(),
        )
        if note != self._noted and not self._closed:
            self._noted = note
            self._services.peers.note(topic_of(self.room.id), note.written())

    # Pages

    def frame(self, visitor: Visitor, zone: tzinfo | None = None) -> Frame:
        """Call it only within `read` or `change`."""
        turn, viewer = self._turn, self.room.member_on(visitor.id)
        if viewer is None:
            raise NoSuchRoom
        online, reachable = self.attendance.online | {viewer}, self._services.address.reachable
        view = view_of(self.room, viewer, visitor, online, reachable, self._services.bots)
        seconds_left = round(turn.seconds_left, 1) if isinstance(turn, TimedTurn) else None
        waiting = self._thinker.words_for(visitor.id)
        notices = Notices(self._runner.trouble, waiting, seconds_left, self._own_turns.words(view))
        around = self._surround.regions(self.room, view, notices)
        invite = self.link if view.hosting and view.match is None else ""
        return draw(self.room, view, around, self.coach.advice_for(visitor, viewer), invite, zone)

    async def watch(self, watcher: Watcher) -> None:
        room, device = self.room, watcher.visitor.id
        if sum(page.device == device for page in self.attendance.pages) >= TABS:
            raise TooMany(f"This table is open in {TABS} of your tabs. Close some.")
        returning = not watcher.aside and device not in self.attendance.at_table()
        self.attendance.add(watcher)

        def arrive() -> None:
            member = room.member_on(device)
            if isinstance(room, GameRoom) and returning and member and room.plays_on(device):
                room.come_back(member)

        # The page is worth drawing even if the return cannot be saved just now.
        with suppress(PipsmithError):
            await self.change(arrive)

    def unwatch(self, watcher: Watcher) -> None:
        self.attendance.discard(watcher)
        self.used_at = time.monotonic()
        self._note()
        if self.watchers:
            self._tasks.start(self.redraw)

    def check_pages(self) -> None:
        """No change says that a host has come to count as away, or that the database is back."""
        host_away = self.room.shared and self.room.host_away
        if host_away != self._host_shown_away or not self._drawn:
            self._host_shown_away = host_away
            self._tasks.start(self.redraw)

    def _updates(self, watchers: tuple[Watcher, ...]) -> Iterator[_Update]:
        members = {watcher: self.room.member_on(watcher.visitor.id) for watcher in watchers}
        yield from (partial(page.close, GONE) for page in watchers if members[page] is None)
        drawn = True
        try:
            speeds = [page.speed for page in self.attendance.pages]
            speeds = speeds or [self._host.preferences.speed]
            self._turn = next_turn(self.room, speeds, self._turn, self._notes or ())
            frames: dict[tuple[Visitor, tzinfo | None], Frame] = {}
            for watcher, member in members.items():
                if member is None:
                    continue
                viewer = visitor, _ = watcher.visitor, watcher.zone
                frame = frames[viewer] = frames.get(viewer) or self.frame(*viewer)
                if message := watcher.message(frame):
                    yield partial(watcher.post, message)
                if frame.scene and (frame.scene.awaits_advice or self.coach.owed(visitor, member)):
                    advise = partial(self.coach.advise_page, visitor)
                    yield partial(self._tasks.start, advise, visitor)
        except PipsmithError as error:
            drawn = not isinstance(error, StoreError)
            log.warning("Table %d cannot be drawn: %s", self.room.id, error)
        except Exception:
            # The change is saved by now, so whoever made it must still be told so.
            log.exception("Table %d cannot be drawn", self.room.id)
        self._drawn = drawn

    def _publish(self, updates: list[_Update]) -> None:
        for update in updates:
            update()
        self.attendance.find_host()
        self._note()
        self.wake()
        if self._turn:
            self._tasks.start(partial(self._runner.run, lambda: self._turn), "turns")
