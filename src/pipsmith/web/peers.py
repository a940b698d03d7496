"""The server's other processes, if it has any: what they have noted, and what they announce."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from pipsmith.core.state import Json
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.scratch import PROCESS_NOTICE, Scratch
from pipsmith.web.guard import log

BEAT_SECONDS = 2.0
SWEEP_SECONDS = 60.0
_GATHER_SECONDS = 0.02
"""Notes that change at about the same time are written together."""

Handler = Callable[[str], None]
"""Called on the event loop, with the words of a notice after its first."""


class Peers:
    """A notice can be lost, so whatever follows one must also be done by `on_doubt`."""

    def __init__(self, database: Database) -> None:
        self.scratch = Scratch(database)
        self.others: frozenset[str] = frozenset()
        self._backend = database.backend
        self._handlers: dict[str, list[Handler]] = {PROCESS_NOTICE: [lambda _: self._look_now()]}
        self._doubters: list[Callable[[], Awaitable[None]]] = []
        self._notes: dict[str, Json] = {}
        self._unwritten: set[str] = set()
        self._changed, self._beat_now = asyncio.Event(), asyncio.Event()
        self._in_doubt = False

    def on(self, first_word: str, handler: Handler) -> None:
        self._handlers.setdefault(first_word, []).append(handler)

    def on_doubt(self, look_again: Callable[[], Awaitable[None]]) -> None:
        """For when notices may have been missed, or a process has come or gone."""
        self._doubters.append(look_again)

    def note(self, topic: str, note: Json | None) -> None:
        """Keep a note up while this process lives, or with None take it down. It does not wait."""
        if note != self._notes.get(topic):
            if note is None:
                del self._notes[topic]
            else:
                self._notes[topic] = note
            self._unwritten.add(topic)
            self._changed.set()

    async def noted(self, topics: Collection[str]) -> dict[str, list[Json]]:
        """By the others."""
        if not self.others:
            return {topic: [] for topic in topics}
        return await asyncio.to_thread(self.scratch.read, topics)

    async def tell(self, words: str) -> None:
        if self.others:
            with suppress(StoreError):
                await asyncio.to_thread(self.scratch.tell, words)

    async def join(self) -> None:
        """Before the first request is served."""
        _, self.others = await asyncio.to_thread(self.scratch.beat)

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def heard(words: str | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._hear, words)

        with self._backend.listening(heard):
            await asyncio.gather(self._beat(), self._write_notes(), self._sweep())

    async def leave(self) -> None:
        with suppress(StoreError):
            await asyncio.to_thread(self.scratch.leave)
        if self.scratch.backend is not self._backend:
            self.scratch.backend.close()

    def _hear(self, words: str | None) -> None:
        if words is None:
            self._look_now()
            return
        first, _, rest = words.partition(" ")
        for handler in self._handlers.get(first, ()):
            handler(rest)

    def _look_now(self) -> None:
        self._in_doubt = True
        self._beat_now.set()

    async def _beat(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._beat_now.wait(), BEAT_SECONDS)
            self._beat_now.clear()
            try:
                await self._look_round()
            except StoreError:
                self._in_doubt = True
            except Exception:
                log.exception("The server's other processes cannot be followed")

    async def _look_round(self) -> None:
        in_doubt, self._in_doubt = self._in_doubt, False
        known, others = await asyncio.to_thread(self.scratch.beat)
        if not known:
            self._unwritten |= self._notes.keys()
            self._changed.set()
        in_doubt, self.others = in_doubt or others != self.others, others
        for look_again in self._doubters if in_doubt else ():
            await look_again()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(StoreError):
                await asyncio.to_thread(self.scratch.sweep)

    async def _write_notes(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            changed = {topic: self._notes.get(topic) for topic in self._unwritten}
            self._unwritten = set()
            try:
                await asyncio.to_thread(self.scratch.write, changed)
                await asyncio.sleep(_GATHER_SECONDS)
            except StoreError:
                self._unwritten |= changed.keys()
                self._changed.set()
                await asyncio.sleep(BEAT_SECONDS)
