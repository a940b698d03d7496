"""Moves a room's bots, and lets its timer run out.

Any process may do either, as the database takes only the first of two such writes. To spare the
others the thinking, bots are led by whichever process wrote to the room last.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

from pipsmith.core.errors import PipsmithError
from pipsmith.core.move import Move
from pipsmith.store.errors import StaleMove
from pipsmith.store.rooms import NoSuchRoom
from pipsmith.tables.room import Room
from pipsmith.web.guard import log
from pipsmith.web.own_turns import OwnTurns
from pipsmith.web.refusals import BUG, public_message
from pipsmith.web.thinker import Thinker
from pipsmith.web.turns import BotTurn, TimedTurn
from pipsmith.web.workers.worker import WorkLost

RETRY_SECONDS = 1.0
LOST_WORK_SECONDS = 15.0
"""Before a bot tries again what a worker could not finish, unless the table changes first."""
TAKE_OVER_SECONDS = 3.0
"""How long bots are left to the process that leads them, which may have died or frozen."""

_T = TypeVar("_T")


class _Live(Protocol):
    room: Room

    async def change(self, act: Callable[[], _T]) -> _T: ...

    async def refresh(self) -> bool: ...

    async def redraw(self) -> None: ...

    async def next_change(self, most_seconds: float) -> None: ...


class TurnRunner:
    def __init__(
        self,
        live: _Live,
        thinker: Thinker,
        own_turns: OwnTurns,
        on_thread: Callable[[Callable[[], Move]], Awaitable[Move]],
    ) -> None:
        self._live, self._version = live, live.room.version
        self._thinker, self._own_turns, self._on_thread = thinker, own_turns, on_thread
        self._led_at = self._trouble_at = self._version.seen
        self._trouble = ""

    @property
    def trouble(self) -> str:
        """What holds play up. It is over once the room goes on, whichever process sees to that."""
        return self._trouble if self._trouble_at == self._version.seen else ""

    def lead(self) -> None:
        """Until another process writes to the room."""
        self._led_at = self._version.seen

    async def run(self, next_turn: Callable[[], BotTurn | TimedTurn | None]) -> None:
        while turn := next_turn():
            try:
                await (self._bot(turn) if isinstance(turn, BotTurn) else self._timer(turn))
            except (StaleMove, NoSuchRoom):
                continue
            except PipsmithError as error:
                if self.trouble != public_message(error):
                    log.warning("Table %d is held up: %s", self._live.room.id, error)
                    await self._show(public_message(error))
                if isinstance(error, WorkLost):
                    await self._live.next_change(LOST_WORK_SECONDS)
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                await self._show(BUG)
                raise

    async def _bot(self, turn: BotTurn) -> None:
        if self._led_at != self._version.seen:
            return await self._take_over_unless_played()
        run = self._thinker.think if turn.heavy else self._on_thread
        move = await self._own_turns.move(turn.own) if turn.own else None
        move = move or await run(turn.think)
        await asyncio.sleep(turn.due - time.monotonic())
        return await self._live.change(partial(turn.play, move))

    async def _take_over_unless_played(self) -> None:
        seen, until = self._version.seen, time.monotonic() + TAKE_OVER_SECONDS
        while self._version.seen == seen and (left := until - time.monotonic()) > 0:
            await self._live.next_change(left)
        if self._version.seen == seen and not await self._live.refresh():
            self._led_at = seen

    async def _timer(self, turn: TimedTurn) -> None:
        if turn.seconds_left:
            await self._live.next_change(turn.seconds_left)
        else:
            await self._live.change(turn.expire)

    async def _show(self, trouble: str) -> None:
        self._trouble, self._trouble_at = trouble, self._version.seen
        await self._live.redraw()
