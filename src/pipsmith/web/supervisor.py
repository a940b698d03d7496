"""Keeps several server processes running, and replaces them one at a time on SIGHUP.

Uvicorn's own supervisor runs only its own `Server`, leaves its workers running when it is killed,
and stops them all if a replacement cannot start, as happens while the database restarts.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection

from pipsmith.core.errors import PipsmithError

STOP_SECONDS = 20.0
"""A process that takes longer to stop is killed."""

_LOOK_SECONDS = 0.1
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 1.0, 10.0

_log = logging.getLogger(__name__)

Serve = Callable[[Callable[[], None], bool], None]
"""Runs in a fresh interpreter until SIGTERM. It is given what to call once it is serving, and
whether it is the first, which runs alone until then."""


class _NoStart(PipsmithError):
    """A process that ended before it served."""


class _Process:
    def __init__(self, serve: Serve, first: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._line, theirs = context.Pipe()
        self._process = context.Process(target=_run, args=(serve, first, theirs))
        with theirs, _terminal_signals_blocked():
            self._process.start()
        assert self._process.pid
        self.pid = self._process.pid

    @property
    def exit_code(self) -> int | None:
        return self._process.exitcode

    def has_started(self) -> bool:
        """Waits a moment for its one message."""
        try:
            if not self._line.poll(_LOOK_SECONDS):
                return False
            objection = self._line.recv()
        except (EOFError, OSError):
            objection = "A server process ended as it started."
        if objection:
            raise _NoStart(objection)
        return True

    def ask_to_stop(self) -> None:
        self._line.close()

    def await_end(self) -> None:
        self._process.join(STOP_SECONDS)
        self._process.kill()
        self._process.join()


class Supervisor:
    def __init__(self, count: int, serve: Serve, ended: Callable[[int], None]) -> None:
        """`ended` is told the id of each process that has gone."""
        self._count, self._serve, self._ended = count, serve, ended
        self._processes: list[_Process] = []
        self._stopping = self._reloading = False

    def pids(self) -> list[int]:
        return [each.pid for each in self._processes]

    def run(self, ready: Callable[[], None], stopping: Callable[[], None]) -> None:
        """Until interrupted or terminated. If any cannot start at first, that is the error."""
        signal.signal(signal.SIGINT, self._stop)
        signal.signal(signal.SIGTERM, self._stop)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, self._reload)
        try:
            # The first migrates the database and makes the owner's key.
            if self._add(1, first=True) and self._add(self._count - 1):
                ready()
                self._keep_running()
        finally:
            stopping()
            self._end(self._processes)

    def _stop(self, *_: object) -> None:
        self._stopping = True

    def _reload(self, *_: object) -> None:
        self._reloading = True

    def _keep_running(self) -> None:
        retry_at, pause = 0.0, _FIRST_RETRY_SECONDS
        while not self._stopping:
            for dead in [each for each in self._processes if each.exit_code is not None]:
                _log.warning("Server process %d ended with %d.", dead.pid, dead.exit_code)
                self._end([dead])
            missing = self._count - len(self._processes)
            if missing and time.monotonic() >= retry_at:
                try:
                    self._add(missing)
                    pause = _FIRST_RETRY_SECONDS
                except _NoStart as error:
                    _log.warning("%s Trying again in %.0f s.", error, pause)
                    retry_at = time.monotonic() + pause
                    pause = min(pause * 2, _LONGEST_RETRY_SECONDS)
            elif self._reloading and not missing:
                self._reloading = False
                self._replace_each()
            time.sleep(_LOOK_SECONDS)

    def _replace_each(self) -> None:
        try:
            for old in list(self._processes):
                if not self._add(1):
                    return
                self._end([old])
        except _NoStart as error:
            _log.error("%s The processes that are running go on.", error)
        else:
            _log.info("Every server process has been replaced.")

    def _add(self, count: int, *, first: bool = False) -> bool:
        """All of them or none. False if the server is told to stop meanwhile."""
        kept = len(self._processes)
        try:
            self._processes.extend(_Process(self._serve, first) for _ in range(count))
            for each in self._processes[kept:]:
                while not (self._stopping or each.has_started()):
                    pass
        except (_NoStart, OSError) as error:
            self._end(self._processes[kept:])
            if isinstance(error, OSError):
                raise _NoStart(f"Cannot start a server process: {error.strerror}.") from None
            raise
        return not self._stopping

    def _end(self, processes: list[_Process]) -> None:
        for each in processes:
            each.ask_to_stop()
        for each in list(processes):
            each.await_end()
            self._processes.remove(each)
            self._ended(each.pid)


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """A process inherits the block, so what a terminal sends to them all is the supervisor's."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its start would undo the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(serve: Serve, first: bool, line: Connection) -> None:
    def tell(objection: str | None = None) -> None:
        with suppress(OSError):
            line.send(objection)

    def stop_when_the_line_closes() -> None:
        """Nothing is ever sent. The system closes it too, however the supervisor ends."""
        with suppress(EOFError, OSError):
            line.recv()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(STOP_SECONDS)
        os._exit(1)

    threading.Thread(target=stop_when_the_line_closes, daemon=True).start()
    try:
        serve(tell, first)
    except PipsmithError as error:
        tell(" ".join([str(error), *getattr(error, "__notes__", ())]))
