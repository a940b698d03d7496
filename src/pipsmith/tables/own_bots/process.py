"""One bot's process. It starts when it is first wanted, and again after it hangs or dies."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from functools import partial
from multiprocessing import Pipe
from random import Random
from typing import TYPE_CHECKING, TypeVar

from pipsmith.core.errors import blame
from pipsmith.core.state import State
from pipsmith.core.text import quoted
from pipsmith.tables.own_bots import inside
from pipsmith.tables.own_bots.inside import Answer, Loaded, Source

if TYPE_CHECKING:
    from pipsmith.processes import Processes

MOVE_SECONDS = 10.0
LOAD_SECONDS = 120.0
QUEUE_SECONDS = 20.0
"""A move that has waited so long behind other tables' is not asked for."""

_POLL_SECONDS = 0.05

_T = TypeVar("_T")


class BotProcess:
    """Any thread may ask. One of its own does the waiting, so that no other is held up."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._thread = ThreadPoolExecutor(1, "bot")
        self._closed = threading.Event()
        self._running: tuple[Processes, Loaded] | None = None
        self._compiling, self._their_end = Pipe(duplex=False)

    def load(self) -> Future[Loaded | Answer]:
        """An answer says why it is gone."""
        return self._thread.submit(self._load)

    def ask(self, state: State, random: Random) -> Future[Answer]:
        return self._thread.submit(self._ask, state, random, time.monotonic())

    def close(self) -> None:
        """At once, whatever the bot is doing."""
        self._closed.set()
        self._thread.shutdown(cancel_futures=True)
        self._stop()
        self._compiling.close()
        self._their_end.close()

    def _load(self) -> Loaded | Answer:
        if self._running:
            return self._running[1]
        # Most games have no such bot, and need not wait for loky to be imported.
        from pipsmith.processes import KEEPS_ITS_MEMORY, Processes

        bot = f"The bot {quoted(self.source.function)}"
        try:
            process = Processes(1, partial(inside.prepare, self._their_end), KEEPS_ITS_MEMORY)
        except OSError as error:
            return Answer(fault="gone", detail=f"{bot} cannot be started: {error.strerror}.")
        loaded = self._call(process, partial(inside.load, self.source), LOAD_SECONDS)
        if isinstance(loaded, Loaded):
            self._running = process, loaded
            return loaded
        process.kill(wait=True)
        why = {
            "hung": f"{bot} took over {LOAD_SECONDS:g} seconds to import.",
            "died": f"{bot} ended its process as it was imported.",
        }
        return Answer(fault="gone", detail=why.get(loaded.fault or "", loaded.detail))

    def _ask(self, state: State, random: Random, asked_at: float) -> Answer:
        if time.monotonic() - asked_at > QUEUE_SECONDS:
            return Answer(fault="busy")
        if isinstance(loaded := self._load(), Answer):
            return loaded
        assert self._running
        answer = self._call(self._running[0], partial(inside.choose, state, random), MOVE_SECONDS)
        if answer.fault in ("hung", "died"):
            self._stop()
        return answer

    def _call(self, process: "Processes", call: Callable[[], _T], seconds: float) -> _T | Answer:
        start = time.monotonic()
        deadline = start + seconds
        try:
            outcome: Future[_T] = process.executor.submit(call)
            while not wait([outcome], _POLL_SECONDS).done:
                # The time that our own kernels take to compile is not the bot's.
                while self._compiling.poll():
                    self._compiling.recv_bytes()
                    deadline = min(time.monotonic(), start + LOAD_SECONDS) + seconds
                if time.monotonic() > deadline or self._closed.is_set():
                    return Answer(fault="hung")
            return outcome.result()
        except BrokenExecutor:
            return Answer(fault="died")
        except Exception as error:  # The call itself catches all that the bot raises.
            return Answer(fault="raised", detail=blame(error))

    def _stop(self) -> None:
        if self._running:
            self._running[0].kill(wait=True)
        self._running = None
