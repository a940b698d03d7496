"""Gives jobs to a few workers, and keeps them within their memory and time."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import psutil  # type: ignore[import-untyped,unused-ignore]

from pipsmith.core.parts import has_part
from pipsmith.core.registry import shelf
from pipsmith.web.workers.shares import Job, Share, Shares
from pipsmith.web.workers.warm_up import load_tables, warm_up
from pipsmith.web.workers.worker import Worker, WorkLost

WORKERS = 2
MEMORY_BYTES = 710_000_000
"""For the server and its workers. Loky's trackers and growth between looks add up to 90 MB."""
LEAST_WORKER_BYTES = 400_000_000
"""However large the server is. A worker that has compiled takes 250 MB, before any solve."""
JOB_SECONDS = 300

_WATCH_SECONDS = 0.02
_IDLE_WATCH_SECONDS = 0.5
"""The server may grow while its workers are idle."""
# Urgent only so that it does not take the one place for visitors' reviews and uploads.
_WARMING = Share(None, urgent=True)

_T = TypeVar("_T")


class Stopping(WorkLost):
    def __init__(self) -> None:
        super().__init__("The server is stopping. Ask again when it is back.")


class _Busy(NamedTuple):
    job: Job
    task: asyncio.Task[None]


class Pool:
    """No visitor holds every worker, and one is always left for urgent jobs.

    A job is never interrupted for another, so long work should come as many short jobs.
    """

    def __init__(
        self, workers: Sequence[Worker] = (), processes: Callable[[], int] = lambda: 1
    ) -> None:
        """Workers that are given outlive the pool, so that the next can use them.

        `processes` is how many the server has just now, each with a pool of its own.
        """
        self._own = [] if workers else [Worker() for _ in range(WORKERS)]
        self._workers = workers or self._own
        self._shares = Shares(len(self._workers) - 1, processes)
        self._busy: dict[Worker, _Busy] = {}
        self._by_rollouts: set[str] = set()
        self._closed = self._warms = False

    @property
    def waiting(self) -> int:
        """How many jobs wait for a worker."""
        return self._shares.waiting

    async def run(self, share: Share, call: partial[_T], *, coach: str | None = None) -> _T:
        """`coach` is the game whose coach the call needs.

        A call must have no side effect: equal ones are made once, and a lost one is made again.
        """
        if self._closed:
            raise Stopping
        job = self._shares.add(share, call, coach)
        self._hand_out()
        return cast(_T, await asyncio.shield(job.outcome))

    def start_warming(self) -> None:
        """Compile each game's kernels before they are wanted. A coach of rollouts has none."""
        self._warms = True
        self._by_rollouts = {game.id for game in shelf() if not has_part(game.package, "evaluator")}
        for game in (game for game in shelf() if game.id not in self._by_rollouts):
            # Nobody waits for it. A failure shows when someone first wants that coach.
            self._shares.add(_WARMING, partial(warm_up, game), game.id)
        self._shares.add(_WARMING, partial(load_tables), None)
        self._hand_out()

    def also_warm(self, call: partial[None]) -> None:
        """Make a call that will save someone time, if this pool warms up at all."""
        if self._warms:
            self._shares.add(_WARMING, call, None)
            self._hand_out()

    def warming(self, game: str) -> bool:
        """Whether someone who waits for this game's coach is waiting for it to warm up."""
        cold = self._being_warmed(game) or not any(game in each.warm for each in self._workers)
        return cold and game not in self._by_rollouts

    async def close(self) -> None:
        """Whoever is waiting is told so at once."""
        self._closed = True
        tasks = [busy.task for busy in self._busy.values()]
        for task in tasks:
            task.cancel()
        for job in self._shares.jobs():
            if not job.outcome.done():
                job.outcome.set_exception(Stopping())
        await asyncio.gather(*tasks, return_exceptions=True)
        for worker in self._own:
            worker.stop()

    def _being_warmed(self, game: str) -> bool:
        return any(job.coach == game and game not in w.warm for w, (job, _) in self._busy.items())

    def _hand_out(self) -> None:
        while not self._closed and (chosen := self._next()):
            share, job, worker = chosen
            self._shares.start(share, job)
            self._busy[worker] = _Busy(job, asyncio.create_task(self._work(worker, job)))

    def _next(self) -> tuple[Share, Job, Worker] | None:
        idle = [worker for worker in self._workers if worker not in self._busy]
        for share, job in self._shares.ready() if idle else ():
            if warm := [worker for worker in idle if job.coach in worker.warm]:
                return share, job, warm[0]
            # To compile the same kernels twice would take both workers and save no time.
            if job.coach is None or not self._being_warmed(job.coach):
                return share, job, idle[0]
        return None

    async def _work(self, worker: Worker, job: Job) -> None:
        try:
            async with asyncio.timeout(JOB_SECONDS):
                job.outcome.set_result(await self._run_with_one_retry(worker, job))
            if job.coach:
                worker.warm.add(job.coach)
        except TimeoutError:
            job.outcome.set_exception(
                WorkLost(f"The server gave up working that out after {JOB_SECONDS} seconds.")
            )
        except Exception as error:
            job.outcome.set_exception(error)
        finally:
            del self._busy[worker]
            self._shares.finish(job)
            self._hand_out()

    async def _run_with_one_retry(self, worker: Worker, job: Job) -> Any:
        """The process may have died while idle, or been stopped for what earlier jobs cached."""
        watching = asyncio.create_task(self.watch_memory(_WATCH_SECONDS))
        try:
            with suppress(WorkLost):
                return await worker.run(job.call)
            return await worker.run(job.call)
        finally:
            watching.cancel()

    async def watch_memory(self, seconds: float = _IDLE_WATCH_SECONDS) -> None:
        """Games cache their solves for as long as a process lives, so only its end frees them."""
        server = psutil.Process()
        while True:
            await asyncio.sleep(seconds)
            sizes = {worker: size for worker in self._workers if (size := worker.memory())}
            allowed = max(MEMORY_BYTES - server.memory_info().rss, LEAST_WORKER_BYTES)
            if sum(sizes.values()) > allowed:
                idle = [worker for worker in sizes if worker not in self._busy]
                max(idle or sizes, key=sizes.__getitem__).stop()
