"""A room in memory. Changes run one at a time, and each is saved before any page is told."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any, NamedTuple, TypeVar

from pipsmith.coach.advice import Advice, advise
from pipsmith.core.errors import PipsmithError
from pipsmith.store.errors import StaleMove
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.address import Address
from pipsmith.web.attendance import Attendance
from pipsmith.web.frames import Frame, Notices, Surround, draw, scene_of
from pipsmith.web.guard import log
from pipsmith.web.keys import signed
from pipsmith.web.limits import TABS, TooMany
from pipsmith.web.own_turns import OwnTurns
from pipsmith.web.refusals import BUG, public_message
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


class _Hint(NamedTuple):
    match: int
    number: int
    advice: Advice
    asked_for: bool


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
        self._hints: dict[int, _Hint] = {}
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
        """Act on the room under its lock, off the event loop, and then tell every page."""
        async with self._lock:
            watchers = tuple(self.watchers)
            updates: list[_Update] = []

            def work() -> _T:
                try:
                    return act()
                finally:
                    # Even a refused move may have loaded ones made in the terminal.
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
        await self.change(lambda: None)

    async def refresh(self) -> None:
        """Show any moves that were made in the terminal."""
        if await self.read(self.room.refresh):
            await self.redraw()

    async def until(self, holds: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    changed = self._changed
                    if await asyncio.shield(self.read(holds)):
                        return
                    await changed.wait()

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
        return draw(self.room, view, around, self._advice_for(visitor, viewer), invite, zone)

    async def watch(self, watcher: Watcher) -> None:
        if sum(other.visitor is watcher.visitor for other in self.watchers) >= TABS:
            raise TooMany(f"This table is open in {TABS} of your tabs. Close some.")
        room, device = self.room, watcher.visitor.id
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
        if self.watchers:
            self._spawn(watcher, self.redraw)

    async def check_host(self) -> None:
        """A host comes to count as away by time alone, so no change would redraw the pages."""
        if self.room.shared and self.room.host_away != self._host_shown_away:
            self._host_shown_away = self.room.host_away
            await self.redraw()

    def _updates(self, watchers: tuple[Watcher, ...]) -> Iterator[_Update]:
        try:
            speeds = [each.visitor.preferences.speed for each in watchers]
            self._turn = next_turn(self.room, speeds or [self._host.preferences.speed], self._turn)
            frames: dict[tuple[Visitor, tzinfo | None], Frame] = {}
            for watcher in watchers:
                visitor = watcher.visitor
                if self.room.member_on(visitor.id) is None:
                    yield partial(watcher.close, GONE)
                    continue
                viewer = visitor, watcher.zone
                frame = frames[viewer] = frames.get(viewer) or self.frame(*viewer)
                if message := watcher.message(frame):
                    yield partial(watcher.post, message)
                if frame.scene and frame.scene.awaits_advice:
                    yield partial(self._spawn, visitor, partial(self._advise_unasked, visitor))
        except PipsmithError as error:
            log.warning("Table %d cannot be drawn: %s", self.room.id, error)
        except Exception:
            # The change is saved by now, so whoever made it must still be told so.
            log.exception("Table %d cannot be drawn", self.room.id)

    def _publish(self, updates: list[_Update]) -> None:
        for update in updates:
            update()
        self.attendance.find_host()
        self._changed.set()
        self._changed = asyncio.Event()
        if self._turn:
            self._spawn("turns", self._run_bots_and_timer)

    # Bots and the timer

    async def _run_bots_and_timer(self) -> None:
        while turn := self._turn:
            try:
                if isinstance(turn, BotTurn):
                    run = self._thinker.think if turn.heavy else self._on_thread
                    move = await self._own_turns.move(turn.own) if turn.own else None
                    move = move or await run(turn.think)
                    await asyncio.sleep(turn.due - time.monotonic())
                    await self.change(partial(self._clearing_trouble, partial(turn.play, move)))
                elif turn.seconds_left:
                    await self._next_change(turn.seconds_left)
                else:
                    await self.change(partial(self._clearing_trouble, turn.expire))
            except StaleMove:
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

    async def _next_change(self, most_seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), most_seconds)

    def _clearing_trouble(self, act: Callable[[], None]) -> None:
        act()
        self._trouble = ""

    # The coach

    async def hint(
        self, visitor: Visitor, member: int, match: int, *, asked_for: bool = True
    ) -> Advice:
        """The room goes on while the coach thinks."""

        def position() -> tuple[int, int, partial[Advice]]:
            table = self.room.table(member, match)
            self.room.require_hint(member, table)
            return table.number, len(table.steps), partial(advise, self.room.game, table.state)

        def give() -> None:
            self.room.table(member, match).note_hint(moves)
            self._hints[visitor.id] = _Hint(match, number, advice, asked_for)

        number, moves, thought = await self.read(position)
        advice = await self._thinker.think(thought, visitor.id)
        await self.change(give)
        return advice

    async def _advise_unasked(self, visitor: Visitor) -> None:
        if (member := self.room.member_on(visitor.id)) is None:
            return

        def undecided() -> Table | None:
            table = self.room.shown_to(member) if self.room.plays_on(visitor.id) else None
            if table is None:
                return None
            coach, advice = visitor.preferences.coach, self._advice_for(visitor, member)
            scene = scene_of(self.room, table, member, coach, advice)
            return table if scene.awaits_advice else None

        with suppress(PipsmithError):
            while table := await self.read(undecided):
                await self.hint(visitor, member, table.id, asked_for=False)

    def _advice_for(self, visitor: Visitor, member: int) -> Advice | None:
        hint, table = self._hints.get(visitor.id), self.room.shown_to(member)
        if not hint or not table or (hint.match, hint.number) != (table.id, table.number):
            return None
        coach = visitor.preferences.coach if self.room.settings.coach else "off"
        return hint.advice if coach == "always" or (coach == "ask" and hint.asked_for) else None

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
        async with self._lock:
            for task in self._tasks.values():
                task.cancel()
