"""Where chunks run: here, on threads, in processes or on a Dask cluster."""

import logging
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import loky

from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.extras import needing
from pipsmith.core.text import counted, harmless, quoted
from pipsmith.processes import Processes

MOST_WORKERS = 1024
CONNECT_SECONDS = 10

_T = TypeVar("_T")


class Workers(NamedTuple):
    executor: Executor
    size: int
    words: str
    reachable: Callable[[], bool] = lambda: True


class OutOfReach(PipsmithError):
    """The cluster's scheduler has gone. Its executor's futures would wait for ever."""

    def __init__(self) -> None:
        super().__init__("The cluster's scheduler stopped answering.")


class WorkerDied(PipsmithError):
    """A worker ended in the middle of a chunk."""


class _Here(Executor):
    def submit(self, function: Callable[..., _T], /, *values: Any, **named: Any) -> Future[_T]:
        future: Future[_T] = Future()
        future.set_result(function(*values, **named))
        return future


HERE = Workers(_Here(), 1, "one core")


def cores() -> int:
    """Those that this process may use, which in a container are not all."""
    return int(loky.cpu_count())


@contextmanager
def threads(count: int) -> Iterator[Workers]:
    """Enough for kernels, which let go of the interpreter's lock."""
    executor = ThreadPoolExecutor(count)
    try:
        yield Workers(executor, count, counted(count, "thread"))
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    started = Processes(count, _keep_results_clean)
    try:
        yield Workers(started.executor, count, counted(count, "process", "processes"))
    except BrokenExecutor as error:
        raise WorkerDied(
            "A worker process died, or could not load a bot. Try again with one worker."
        ) from error
    finally:
        started.kill(wait=True)


def _keep_results_clean() -> None:
    """What a user's bot prints must not land among the results."""
    sys.stdout = sys.stderr


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """A Dask scheduler's workers. It reruns whatever a lost worker was doing."""
    with needing("cluster", "A cluster needs Dask."):
        from distributed import Client, KilledWorker
    # Given no address, Dask would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise BadOption("Give the address of a Dask scheduler, as in tcp://127.0.0.1:8786.")
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise BadOption(f"No Dask scheduler answers at {quoted(address)}: {error}.") from error
    with _without_tracebacks(), client:
        try:
            client.wait_for_workers(1, CONNECT_SECONDS)
        except TimeoutError:
            raise BadOption(f"The cluster at {quoted(address)} has no workers.") from None
        count = sum(client.nthreads().values())
        words = f"a cluster of {counted(count, 'thread')}"
        executor = client.get_executor(pure=False)
        try:
            yield Workers(executor, count, words, lambda: client.status == "running")
        except Exception as error:
            if client.status != "running":
                raise OutOfReach from error
            if not isinstance(error, KilledWorker | CancelledError | ImportError):
                raise
            raise (WorkerDied if isinstance(error, KilledWorker) else PipsmithError)(
                harmless(f"The cluster failed ({type(error).__name__}: {str(error)[:200]}). ")
                + "Each worker needs this pipsmith, and any bot's module."
            ) from error


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask logs one for each chunk that is on its way when the connection closes."""
    logs = [logging.getLogger(name) for name in ("tornado.application", "distributed.client")]
    logs = [log for log in logs if not log.disabled]
    for log in logs:
        log.disabled = True
    try:
        yield
    finally:
        for log in logs:
            log.disabled = False
