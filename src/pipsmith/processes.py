"""Worker processes that Ctrl-C cannot reach, and that end when their parent does."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection

import loky

KEEPS_ITS_MEMORY = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e12"}
"""An environment. Left to itself, loky would replace a process that grows, and print a warning."""


class Processes:
    """Fresh interpreters. Loky's take bots from a notebook, and never run a user's script again."""

    def __init__(
        self, count: int, prepare: Callable[[], None], environment: dict[str, str] | None = None
    ) -> None:
        """Each calls `prepare` before its first task."""
        self._their_end, self._lifeline = Pipe(duplex=False)
        self.executor = loky.ProcessPoolExecutor(
            count, initializer=_begin, initargs=(self._their_end, prepare), env=environment
        )
        try:
            # On the main thread, Ctrl-C could break a start midway.
            with ThreadPoolExecutor(1) as starter:
                self.first_pid = starter.submit(self._start).result()
        except BaseException:
            self.kill(wait=True)
            raise

    def kill(self, *, wait: bool) -> None:
        # Loky does this with psutil. Without it, it would need `pgrep`, which slim systems lack.
        self.executor.shutdown(wait=wait, kill_workers=True)
        self._lifeline.close()
        self._their_end.close()

    def _start(self) -> Future[int]:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # Loky would start it, and so undo the block.
            # They inherit the block, which protects them until they have come to ignore Ctrl-C.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        first_pid: Future[int] = self.executor.submit(os.getpid)  # The first task starts them all.
        return first_pid


def _begin(lifeline: Connection, prepare: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare()
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: Connection) -> None:
    """Nothing is ever sent. The system closes the parent's end, however the parent ends."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
