"""Has a worker think for a room's coach or bots, and says so to whoever is kept waiting."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Literal, TypeVar

from pipsmith.tables.room import Room
from pipsmith.web.room_note import BOT, RoomNote
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import Share

PATIENCE = 1.0
"""Seconds. A shorter wait is not announced."""

_T = TypeVar("_T")


def wait_words(thinker: Literal["coach", "bot"], *, warming: bool) -> str:
    if warming:
        return f"The {thinker} is warming up, which can take half a minute. Then it is quick."
    return f"The {thinker} is thinking…"


class Thinker:
    def __init__(self, room: Room, pool: Pool, redraw: Callable[[], Awaitable[None]]) -> None:
        self._room, self._pool, self._redraw = room, pool, redraw
        self.waits: dict[int, str] = {}
        """What to tell each visitor who waits for a hint, and under BOT all who wait for a bot."""
        self._elsewhere: dict[int, str] = {}

    def take_in(self, notes: Sequence[RoomNote]) -> None:
        self._elsewhere = {who: words for note in notes for who, words in note.waits.items()}

    def words_for(self, visitor: int) -> str:
        waits = self._elsewhere | self.waits
        return waits.get(visitor) or waits.get(BOT, "")

    async def think(self, thought: partial[_T], asker: int = BOT) -> _T:
        """A bot has no `asker`: it uses the host's share."""
        game, share = self._room.game.id, Share(asker or self._room.host, urgent=True)
        thinking = asyncio.create_task(self._pool.run(share, thought, coach=game))
        return await self._announced(thinking, asker, lambda: self._pool.warming(game))

    async def wait_for_bot(self, thinking: asyncio.Future[_T]) -> _T:
        """For one that needs no worker."""
        return await self._announced(thinking, BOT, lambda: False)

    async def _announced(
        self, thinking: asyncio.Future[_T], asker: int, warming: Callable[[], bool]
    ) -> _T:
        try:
            while not (await asyncio.wait([thinking], timeout=PATIENCE))[0]:
                words = wait_words("coach" if asker else "bot", warming=warming())
                if self.waits.get(asker) != words:
                    self.waits[asker] = words
                    await self._redraw()
        finally:
            thinking.cancel()
            shown = self.waits.pop(asker, None)
        if shown:
            await self._redraw()
        return thinking.result()
