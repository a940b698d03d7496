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
from dataclasses import dataclass, field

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


@dataclass
class _Job:
    plan: Plan
    tally: Tally = field(default_factory=Tally)
    sent: int = 0
    game_seconds: float = CHUNK_SECONDS

    @property
    def left(self) -> int:
        return self.plan.games - self.sent

    def cut(self, workers: int) -> range:
        fitting = min(CHUNK_SECONDS / self.game_seconds, GROWTH * self.tally.games)
        if self.plan.kernel and self.sent:
            fitting = max(fitting, min(KERNEL_CHUNK, LONGEST_CHUNK_SECONDS / self.game_seconds))
        size = max(1, int(min(fitting, self.left, self.plan.games / workers)))
        self.sent += size
        return range(self.sent - size, self.sent)

    def take(self, tally: Tally, seconds: float) -> None:
        self.game_seconds = max(seconds / tally.games, 1e-8)
        self.tally += tally


def run(
    plans: Sequence[Plan], count: int | None, cluster: str | None, progress: Progress | None
) -> list[Results]:
    """On Ctrl-C, or if the cluster goes away, the results so far."""
    if count is not None:
        count = within("workers", count, MOST_WORKERS)
        if cluster is not None:
            raise BadOption("A cluster has its own workers. Give workers or cluster, not both.")
    jobs, began, used = [_Job(plan) for plan in plans], time.perf_counter(), HERE
    try:
        # Playing here first finds a broken bot quickly, and fills Numba's cache for the workers.
        _work(
            jobs, HERE, progress, lambda job: not job.sent and (job.plan.kernel or job is jobs[0])
        )
        if count is None and cluster is None:
            _work(jobs, HERE, progress, lambda job: _is_brief(jobs, job))
        if cluster is not None or any(job.left for job in jobs):
            with _started(plans, count, cluster) as used:
                _work(jobs, used, progress, lambda job: True)
    except KeyboardInterrupt:
        if not any(job.tally.games for job in jobs):
            raise
    except OutOfReach as error:
        logging.getLogger(__name__).warning("%s These are the results so far.", error)
    seconds = time.perf_counter() - began
    return [Results(job.plan, job.tally, used.words, seconds) for job in jobs]


def _is_brief(jobs: Sequence[_Job], job: _Job) -> bool:
    """Whether to stay here: the work is small, or the first game has not shown its size."""
    if job.plan.kernel:
        return False
    seconds = sum(each.left * each.game_seconds for each in jobs if not each.plan.kernel)
    return seconds < WORTH_PROCESSES or (job.sent < GROWTH and job.game_seconds < CHUNK_SECONDS)


def _started(
    plans: Sequence[Plan], count: int | None, cluster: str | None
) -> AbstractContextManager[Workers]:
    if cluster is not None:
        return workers.cluster(cluster)
    count = min(count or workers.cores(), sum(plan.games for plan in plans))
    if count == 1:
        return nullcontext(HERE)
    return (workers.threads if all(plan.kernel for plan in plans) else workers.processes)(count)


def _work(
    jobs: Sequence[_Job], pool: Workers, progress: Progress | None, wanted: Callable[[_Job], bool]
) -> None:
    queue: deque[tuple[_Job, Future[tuple[Tally, float]]]] = deque()
    room = 1 if pool is HERE else QUEUED * pool.size
    while True:
        while len(queue) < room and (ready := [job for job in jobs if job.left and wanted(job)]):
            # The job furthest behind, so that an interrupted comparison has some of each.
            job = min(ready, key=lambda job: job.sent / job.plan.games)
            queue.append((job, pool.executor.submit(play_chunk, job.plan, job.cut(pool.size))))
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
            progress(sum(job.tally.games for job in jobs), sum(job.plan.games for job in jobs))
