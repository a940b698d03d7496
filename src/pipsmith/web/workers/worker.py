"""One worker process. It starts with its first job, and again with the first after it dies."""

import asyncio
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from typing import TypeVar

import loky
import psutil  # type: ignore[import-untyped,unused-ignore]
from loky.process_executor import ShutdownExecutorError

from pipsmith.core.errors import PipsmithError

NICENESS = 10
_YOUNG_OBJECTS = 20_000

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # The pool watches memory. Left to itself, loky would replace a process and print a warning.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",
}

_T = TypeVar("_T")


class WorkLost(PipsmithError):
    """A job that its worker did not finish."""


class Worker:
    """It has an executor to itself, as one death fails every job that an executor has."""

    def __init__(self) -> None:
        self.warm: set[str] = set()
        """The games whose coach has run in this process, and so has nothing left to compile."""
        self._executor: loky.ProcessPoolExecutor | None = None
        self._process: psutil.Process | None = None

    async def run(self, call: Callable[[], _T]) -> _T:
        try:
            executor = self._executor or await self._start()
            outcome: Future[_T] = executor.submit(call)
            return await asyncio.wrap_future(outcome)
        except (BrokenExecutor, ShutdownExecutorError) as error:
            self.stop()
            raise WorkLost(
                "The server could not finish working that out. It may need too much memory."
            ) from error
        except asyncio.CancelledError:
            self.stop()
            raise

    def memory(self) -> int:
        """In bytes."""
        with suppress(psutil.Error):
            return self._process.memory_info().rss if self._process else 0
        return 0

    def stop(self) -> None:
        """At once, whatever it is doing."""
        if self._executor:
            self._executor.shutdown(wait=False, kill_workers=True)
            self._lifeline.close()
        self._executor, self._process, self.warm = None, None, set()

    async def _start(self) -> loky.ProcessPoolExecutor:
        try:
            theirs, self._lifeline = Pipe(duplex=False)
            with theirs:
                self._executor = executor = loky.ProcessPoolExecutor(
                    1, initializer=_begin, initargs=(theirs,), env=_ENVIRONMENT
                )
                with _interrupts_blocked():
                    started = executor.submit(os.getpid)
            self._process = psutil.Process(await asyncio.wrap_future(started))
        except (OSError, psutil.Error) as error:
            self.stop()
            raise WorkLost("The server cannot start a worker just now. Try again soon.") from error
        return executor


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process started meanwhile cannot be reached by Ctrl-C before it has come to ignore it."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Loky would start it, and that lets interrupts through.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    # Numba leaves so many objects that collections at the usual rate would slow every job.
    gc.set_threshold(_YOUNG_OBJECTS)
    threading.Thread(target=_end_with_server, args=(lifeline,), daemon=True).start()


def _end_with_server(lifeline: Connection) -> None:
    """Nothing is ever sent. The system closes the server's end, however the server ends."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
