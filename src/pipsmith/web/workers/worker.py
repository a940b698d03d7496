"""One worker process. It starts with its first job, and again with the first after it dies."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from typing import TypeVar

import psutil  # type: ignore[import-untyped,unused-ignore]
from loky.process_executor import ShutdownExecutorError

from pipsmith.core.errors import PipsmithError
from pipsmith.processes import KEEPS_ITS_MEMORY, Processes

NICENESS = 10
_YOUNG_OBJECTS = 20_000

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", **KEEPS_ITS_MEMORY}  # The pool watches memory.

_T = TypeVar("_T")


class WorkLost(PipsmithError):
    """A job that its worker did not finish."""


class Worker:
    """It has an executor to itself, as one death fails every job that an executor has."""

    def __init__(self) -> None:
        self.warm: set[str] = set()
        """The games whose coach has run in this process, and so has nothing left to compile."""
        self._started: Processes | None = None
        self._process: psutil.Process | None = None

    async def run(self, call: Callable[[], _T]) -> _T:
        try:
            started = self._started or await self._start()
            outcome: Future[_T] = started.executor.submit(call)
            return await _result(outcome)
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
        if self._started:
            self._started.kill(wait=False)
        self._started, self._process, self.warm = None, None, set()

    async def _start(self) -> Processes:
        try:
            self._started = started = Processes(1, _prepare, _ENVIRONMENT)
            self._process = psutil.Process(await _result(started.first_pid))
        except (OSError, psutil.Error) as error:
            self.stop()
            raise WorkLost("The server cannot start a worker just now. Try again soon.") from error
        return started


async def _result(outcome: Future[_T]) -> _T:
    """It is never cancelled: loky's own thread would fail on that as it kills the process."""
    waited = asyncio.wrap_future(outcome)
    waited.add_done_callback(asyncio.Future.exception)  # Or asyncio would log it, once given up.
    return await asyncio.shield(waited)


def _prepare() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    # Numba leaves so many objects that collections at the usual rate would slow every job.
    gc.set_threshold(_YOUNG_OBJECTS)
