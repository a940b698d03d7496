"""Shares games out in chunks and adds up what comes back.

A game's luck follows from the seed and its number, so chunks may be of any size: each is cut to
take a moment, by the speed seen so far. They are added in order, so an interrupted run is exactly
a shorter one, and is not biased towards quick games.
"""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Protocol, Self, TypeVar

from pipsmith.core.errors import BadOption
from pipsmith.lab import workers
from pipsmith.lab.chunks import play_chunk
from pipsmith.lab.plan import Plan, within
from pipsmith.lab.results import Results
from pipsmith.lab.tally import Tally
from pipsmith.lab.workers import HERE, MOST_WORKERS, OutOfReach, Workers

CHUNK_SECONDS = 0.2
GROWTH = 8
"""How many times the games played so far a chunk may hold."""
KERNEL_CHUNK = 1000
"""The fewest games for a kernel. Below this a chunk's fixed costs would pass for slow games."""
LONGEST_CHUNK_SECONDS = 2
"""Even for a kernel, since Ctrl-C waits for the chunk in hand."""
QUEUED = 3
"""Chunks for each worker, so that one slow game does not leave the others idle."""
WORTH_PROCESSES = 2.0
"""Seconds of work, below which starting processes would take longer than it saves."""

Progress = Callable[[int, int], object]
"""Told the games played, and the games in all."""


class _Sums(Protocol):
    @property
    def games(self) -> int: ...

    def __add__(self, other: Self, /) -> Self: ...


_S = TypeVar("_S", bound=_Sums)


@dataclass
class Job(Generic[_S]):
    play: Callable[[range], tuple[_S, float]]
    """Is sent to the workers, and gives the sums of some games and their seconds."""
    games: int
    kernel: bool
    tally: _S
    sent: int = 0
    game_seconds: float = CHUNK_SECONDS

    @property
    def left(self) -> int:
        return self.games - self.sent

    def cut(self, workers: int) -> range:
        fitting = min(CHUNK_SECONDS / self.game_seconds, GROWTH * self.tally.games)
        if self.kernel and self.sent:
            fitting = max(fitting, min(KERNEL_CHUNK, LONGEST_CHUNK_SECONDS / self.game_seconds))
        size = max(1, int(min(fitting, self.left, self.games / workers)))
        self.sent += size
        return range(self.sent - size, self.sent)

    def take(self, tally: _S, seconds: float) -> None:
        self.game_seconds = max(seconds / tally.games, 1e-8)
        self.tally += tally


Jobs = Sequence[Job[Any]]


def run(
    plans: Sequence[Plan], count: int | None, cluster: str | None, progress: Progress | None
) -> list[Results]:
    jobs = [Job(partial(play_chunk, plan), plan.games, plan.kernel, Tally()) for plan in plans]
    count, began = read_workers(count, cluster), time.perf_counter()
    used = share_out(jobs, count, cluster, progress)
    seconds = time.perf_counter() - began
    return [Results(plan, job.tally, used, seconds) for plan, job in zip(plans, jobs, strict=True)]


def read_workers(count: int | None, cluster: str | None) -> int | None:
    if count is not None:
        count = within("workers", count, MOST_WORKERS)
        if cluster is not None:
            raise BadOption("A cluster has its own workers. Give workers or cluster, not both.")
    return count


def share_out(
    jobs: Jobs,
    count: int | None,
    cluster: str | None,
    progress: Progress | None,
    *,
    apart: bool = False,
) -> str:
    """Says where they ran. On Ctrl-C, or if the cluster goes away, the jobs keep their sums so far.

    With `apart`, nothing is played in this process.
    """
    used = HERE
    try:
        if not apart:
            # Playing here first finds a broken bot quickly, and fills Numba's cache for workers.
            _work(jobs, HERE, progress, lambda job: not job.sent and (job.kernel or job is jobs[0]))
            if count is None and cluster is None:
                _work(jobs, HERE, progress, lambda job: _is_brief(jobs, job))
        if cluster is not None or any(job.left for job in jobs):
            with _started(jobs, count, cluster, apart=apart) as used:
                _work(jobs, used, progress, lambda job: True)
    except KeyboardInterrupt:
        if not any(job.tally.games for job in jobs):
            raise
    except OutOfReach as error:
        logging.getLogger(__name__).warning("%s These are the results so far.", error)
    return used.words


def _is_brief(jobs: Jobs, job: Job[Any]) -> bool:
    """Whether to stay here: the work is small, or the first game has not shown its size."""
    if job.kernel:
        return False
    seconds = sum(each.left * each.game_seconds for each in jobs if not each.kernel)
    return seconds < WORTH_PROCESSES or (job.sent < GROWTH and job.game_seconds < CHUNK_SECONDS)


def _started(
    jobs: Jobs, count: int | None, cluster: str | None, *, apart: bool
) -> AbstractContextManager[Workers]:
    if cluster is not None:
        return workers.cluster(cluster)
    count = min(count or workers.cores(), sum(job.games for job in jobs))
    if count == 1 and not apart:
        return nullcontext(HERE)
    return (workers.threads if all(job.kernel for job in jobs) else workers.processes)(count)


def _work(
    jobs: Jobs, pool: Workers, progress: Progress | None, wanted: Callable[[Job[Any]], bool]
) -> None:
    queue: deque[tuple[Job[Any], Future[Any]]] = deque()
    room = 1 if pool is HERE else QUEUED * pool.size
    while True:
        while len(queue) < room and (ready := [job for job in jobs if job.left and wanted(job)]):
            # The job furthest behind, so that an interrupted comparison has some of each.
            job = min(ready, key=lambda job: job.sent / job.games)
            queue.append((job, pool.executor.submit(job.play, job.cut(pool.size))))
        if not queue:
            return
        job, future = queue.popleft()
        # Windows cannot interrupt a wait that has no time limit.
        while not future.done():
            wait([future], CHUNK_SECONDS)
            if not pool.reachable():
                raise OutOfReach
        job.take(*future.result())
        if progress:
            progress(sum(job.tally.games for job in jobs), sum(job.games for job in jobs))
