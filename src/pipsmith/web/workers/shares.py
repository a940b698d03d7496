"""Whose job is next. Visitors take turns, so nobody waits behind another's whole queue."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from pipsmith.web.limits import JOBS, LEAST_JOBS, TooMany

STRANGERS = -1
"""For all who are not yet visitors. In the server's own share they would wait for its warm-up."""


class Share(NamedTuple):
    """Names a queue. A visitor has two, so that their hint does not wait for their uploads."""

    visitor: int | None
    """None for the server's own work."""
    urgent: bool = False
    """Whether play waits for it, as for a hint or a bot's move."""


@dataclass(eq=False)
class Job:
    call: partial[Any]
    coach: str | None
    """The game whose coach it needs, if any."""
    outcome: asyncio.Future[Any] = field(default_factory=asyncio.Future)

    def __post_init__(self) -> None:
        # Or asyncio would log the failure of a job that nobody is waiting for any more.
        self.outcome.add_done_callback(asyncio.Future.exception)

    def does(self, call: partial[Any]) -> bool:
        own = self.call
        return (own.func, own.args, own.keywords) == (call.func, call.args, call.keywords)


class Shares:
    def __init__(self, most: int, processes: Callable[[], int] = lambda: 1) -> None:
        """`most` is how many jobs may run at once for one visitor, and how many not urgent."""
        self._most, self._processes = most, processes
        self._queues: dict[Share, list[Job]] = {}
        """In the order of their turns. A job that several ask for is in the queue of each."""
        self._running: dict[Job, Share] = {}

    @property
    def waiting(self) -> int:
        return len({job for queue in self._queues.values() for job in queue})

    def jobs(self) -> list[Job]:
        return [*self._running, *(job for queue in self._queues.values() for job in queue)]

    def add(self, share: Share, call: partial[Any], coach: str | None) -> Job:
        """A new job, or an equal one that is waiting or running."""
        equal = (job for job in self.jobs() if job.does(call))
        job, queue = next(equal, None) or Job(call, coach), self._queues.get(share, [])
        if job not in self._running and job not in queue:
            if len(queue) >= max(JOBS // self._processes(), LEAST_JOBS):
                raise TooMany(
                    f"The server has {len(queue)} of your requests to work through. Try again soon."
                )
            self._queues[share] = [*queue, job]
        return job

    def ready(self) -> Iterator[tuple[Share, Job]]:
        """The jobs that may start, in the order that they should."""
        running = list(self._running.values())
        unhurried = sum(not each.urgent for each in running)
        for share, queue in self._queues.items():
            held = sum(each.visitor == share.visitor for each in running)
            if held < self._most and (share.urgent or unhurried < self._most):
                yield from ((share, job) for job in queue)

    def start(self, share: Share, job: Job) -> None:
        self._running[job] = share
        rest = {each: [j for j in queue if j is not job] for each, queue in self._queues.items()}
        self._queues = {each: queue for each, queue in rest.items() if queue}

    def finish(self, job: Job) -> None:
        """Its share goes to the back, behind all who came while it ran."""
        share = self._running.pop(job)
        if share in self._queues:
            self._queues[share] = self._queues.pop(share)
