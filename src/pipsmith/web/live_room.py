"""A room in memory. Changes run one at a time, and each is saved before any page is told."""

import asyncio
import sys
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pipsmith.core.errors import PipsmithError
from pipsmith.store.errors import StaleMove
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
from pipsmith.web.refusals import BUG, public_message
from pipsmith.web.room_coach import RoomCoach
from pipsmith.web.room_note import RoomNote, by_wall_clock, topic_of
from pipsmith.web.room_view import view_of
from pipsmith.web.thinker import Thinker
from pipsmith.web.threads import Threads
from pipsmith.web.turns import BotTurn, TimedTurn, next_turn
from pipsmith.web.visitors import Visitor
from pipsmith.web.watcher import GONE, Watcher
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.worker import WorkLost

RETRY_SECONDS = 1.0
LOST_WORK_SECONDS = 15.0
"""Before a bot tries again what a worker could not finish, unless the table changes first."""
TAKE_OVER_SECONDS = 3.0
"""Bots are left to whoever wrote to the room last, for this long. That process may have gone."""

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
        self._trouble = ""
        self._host_shown_away = False
        self._thinker = Thinker(room, services.pool, self.redraw)
        self._own_turns = OwnTurns(room, services.bots, self._thinker, self.redraw)
        self._surround = Surround()
        self.coach = RoomCoach(self, self._thinker)
        self._notes: tuple[RoomNote, ...] = ()
        """The other processes'."""
        self._latest = self._led_at = room.version.seen or 0
        """The highest version that has been heard of, and the last whose bots were ours to move."""
        self._waiting = 0
        self._noted, self._closed = RoomNote(), False
        self._tasks: dict[object, asyncio.Task[None]] = {}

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
                return room.up_to_date(act)
            finally:
                if room.version.saves != saves:
                    self._led_at = room.version.seen or 0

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

        self._spawn(table, under_lock)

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
                        if await asyncio.shield(self.read(holds)):
                            return
                        await changed.wait()
        finally:
            self._waiting -= 1

    # Other processes, and the terminal

    @property
    def _behind(self) -> bool:
        return not self.room.deleted and self._latest > (self.room.version.seen or 0)

    @property
    def followed(self) -> bool:
        """Whether anything waits on it. Otherwise it catches up only when it is next asked for."""
        return bool(self.watchers or self._waiting or isinstance(self._turn, TimedTurn))

    async def catch_up(self, version: int | None) -> None:
        """To a version that the database has had, or with None to the room's deletion."""
        self._hear(version)
        if self._behind:
            await self._then_draw(self._refresh_if_behind)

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
            self._spawn("following", while_behind)

    def take_in(self, notes: tuple[RoomNote, ...], *, first: bool = False) -> None:
        """What the other processes have noted."""
        if notes != self._notes:
            self._notes = notes
            self.attendance.take_in(notes, first=first)
            for part in (self.coach, self._thinker, self._own_turns):
                part.take_in(notes)
            if not first and (self.watchers or self._turn):
                self._spawn(object(), self.redraw)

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
        notices = Notices(self._trouble, waiting, seconds_left, self._own_turns.words(view))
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
            self._spawn(watcher, self.redraw)

    async def check_host(self) -> None:
        """A host comes to count as away by time alone, so no change would redraw the pages."""
        if self.room.shared and self.room.host_away != self._host_shown_away:
            self._host_shown_away = self.room.host_away
            await self.redraw()

    def _updates(self, watchers: tuple[Watcher, ...]) -> Iterator[_Update]:
        try:
            speeds = [page.speed for page in self.attendance.pages]
            speeds = speeds or [self._host.preferences.speed]
            self._turn = next_turn(self.room, speeds, self._turn, self._notes)
            frames: dict[tuple[Visitor, tzinfo | None], Frame] = {}
            for watcher in watchers:
                visitor = watcher.visitor
                if (member := self.room.member_on(visitor.id)) is None:
                    yield partial(watcher.close, GONE)
                    continue
                viewer = visitor, watcher.zone
                frame = frames[viewer] = frames.get(viewer) or self.frame(*viewer)
                if message := watcher.message(frame):
                    yield partial(watcher.post, message)
                if frame.scene and (frame.scene.awaits_advice or self.coach.owed(visitor, member)):
                    yield partial(self._spawn, visitor, partial(self.coach.advise_page, visitor))
        except PipsmithError as error:
            log.warning("Table %d cannot be drawn: %s", self.room.id, error)
        except Exception:
            # The change is saved by now, so whoever made it must still be told so.
            log.exception("Table %d cannot be drawn", self.room.id)

    def _publish(self, updates: list[_Update]) -> None:
        for update in updates:
            update()
        self.attendance.find_host()
        self._note()
        self._changed.set()
        self._changed = asyncio.Event()
        if self._turn:
            self._spawn("turns", self._run_bots_and_timer)

    # Bots and the timer

    async def _run_bots_and_timer(self) -> None:
        while turn := self._turn:
            try:
                if isinstance(turn, BotTurn) and self._led_at != self.room.version.seen:
                    await self._take_over_unless_played()
                elif isinstance(turn, BotTurn):
                    run = self._thinker.think if turn.heavy else self._on_thread
                    move = await self._own_turns.move(turn.own) if turn.own else None
                    move = move or await run(turn.think)
                    await asyncio.sleep(turn.due - time.monotonic())
                    await self.change(partial(self._clearing_trouble, partial(turn.play, move)))
                elif turn.seconds_left:
                    await self._next_change(turn.seconds_left)
                else:
                    await self.change(partial(self._clearing_trouble, turn.expire))
            except (StaleMove, NoSuchRoom):
                continue
            except PipsmithError as error:
                if self._trouble != public_message(error):
                    log.warning("Table %d is held up: %s", self.room.id, error)
                    self._trouble = public_message(error)
                    await self.redraw()
                if isinstance(error, WorkLost):
                    await self._next_change(LOST_WORK_SECONDS)
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                self._trouble = BUG
                await self.redraw()
                raise

    async def _take_over_unless_played(self) -> None:
        seen, until = self.room.version.seen or 0, time.monotonic() + TAKE_OVER_SECONDS
        while self.room.version.seen == seen and (left := until - time.monotonic()) > 0:
            await self._next_change(left)
        if self.room.version.seen == seen and not await self._then_draw(self.room.refresh):
            self._led_at = seen

    async def _next_change(self, most_seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), most_seconds)

    def _clearing_trouble(self, act: Callable[[], None]) -> None:
        act()
        self._trouble = ""

    # Tasks

    def _spawn(self, key: object, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """At most one task runs under each key."""

        async def run() -> None:
            try:
                await job()
            except Exception:
                log.exception("Table %d has stopped", self.room.id)
            finally:
                del self._tasks[key]

        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(run())

    async def close(self) -> None:
        self._closed = True
        self._services.peers.note(topic_of(self.room.id), None)
        async with self._lock:
            for task in self._tasks.values():
                task.cancel()
