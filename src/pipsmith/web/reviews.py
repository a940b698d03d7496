"""Reviews, worked out once each and a few at a time."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from pipsmith.coach.review import Review, review
from pipsmith.core.record import Record
from pipsmith.web.limits import Limiter, TooMany

AT_ONCE = 2
WAITING = 10
_KEPT = 32


class _Closing(Exception):
    """Ends a review's thread when the server stops."""


@dataclass
class Job:
    moves: int
    done: int = 0
    outcome: asyncio.Future[Review] = field(init=False)

    async def result(self, seconds: float | None = None) -> Review | None:
        """None if it takes longer than this. The work goes on, whoever waits for it."""
        await asyncio.wait([self.outcome], timeout=seconds)
        return self.outcome.result() if self.outcome.done() else None


class Reviews:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter = limiter
        self._threads = ThreadPoolExecutor(AT_ONCE, "review")
        self._jobs: dict[tuple[int, int], Job] = {}
        self._closing = False

    def of(self, match: int, number: int, record: Record, visitor: int) -> Job:
        if job := self._jobs.get((match, number)):
            return job
        finished = [key for key, job in self._jobs.items() if job.outcome.done()]
        if len(self._jobs) - len(finished) >= WAITING:
            raise TooMany(f"The coach is busy with {WAITING} reviews. Try again in a minute.")
        self._limiter.spend("reviews", visitor)
        for key in finished[:-_KEPT]:
            del self._jobs[key]
        new = self._jobs[match, number] = Job(len(record.moves))

        def progress(done: int) -> None:
            if self._closing:
                raise _Closing
            new.done = done

        loop = asyncio.get_running_loop()
        new.outcome = loop.run_in_executor(self._threads, review, record, progress)
        return new

    def close(self) -> None:
        self._closing = True
        for job in self._jobs.values():
            job.outcome.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)
