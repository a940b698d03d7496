"""Trials in progress, one for each visitor. One is many short jobs, so others get turns between."""

import asyncio
import secrets
import time
from functools import partial

from pipsmith.core.game import Game
from pipsmith.store.errors import NotFound
from pipsmith.web.limits import Limiter
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import Share
from pipsmith.web.workshop import trial_jobs
from pipsmith.web.workshop.trial_jobs import Question, Stage, Verdict

_TRIALS_KEPT = 200
UNWATCHED_SECONDS = 20
"""After which a trial whose page has gone is given up."""


class Trying:
    def __init__(self, question: Question, share: Share, pool: Pool) -> None:
        self.question, self.seed = question, secrets.token_hex(4)
        """The seed also names it."""
        self.stage: Stage | None = None
        self._share, self._pool, self._watched = share, pool, time.monotonic()
        self.outcome = asyncio.create_task(self._work())
        # Or asyncio would log the failure of one that nobody watches any more.
        self.outcome.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def verdict(self, seconds: float) -> Verdict | None:
        """None if it takes longer than this."""
        self._watched = time.monotonic()
        await asyncio.wait([self.outcome], timeout=seconds)
        if self.outcome.cancelled():
            raise _gone()
        return self.outcome.result() if self.outcome.done() else None

    async def report(self) -> str:
        if self.stage is None or not await self.verdict(0):
            raise NotFound("That trial has not finished.")
        return await self._pool.run(self._share, partial(trial_jobs.full_report, self.stage))

    @property
    def failed(self) -> bool:
        return self.outcome.done() and (self.outcome.cancelled() or bool(self.outcome.exception()))

    async def _work(self) -> Verdict:
        pool, share = self._pool, self._share
        self.stage = await pool.run(share, partial(trial_jobs.begin, self.question, self.seed))
        while self.stage.progress < 1:
            if time.monotonic() - self._watched > UNWATCHED_SECONDS:
                raise _gone()
            self.stage = await pool.run(share, partial(trial_jobs.go_on, self.stage))
        return await pool.run(share, partial(trial_jobs.verdict, self.stage))


class Trials:
    def __init__(self, limiter: Limiter, pool: Pool) -> None:
        self._limiter, self._pool = limiter, pool
        self._latest: dict[int, Trying] = {}
        self._warmed: set[tuple[str, int]] = set()

    def warm(self, game: Game, edition: int) -> None:
        """While a designer types, a worker gets ready for their first trial."""
        if (game.id, edition) not in self._warmed:
            self._warmed.add((game.id, edition))
            self._pool.also_warm(partial(trial_jobs.warm_up, game.id, edition))

    def start(self, visitor: int, question: Question) -> Trying:
        """To ask the same again, as by a second tap, gives the same trial."""
        earlier = self._latest.get(visitor)
        if earlier and earlier.question == question and not earlier.failed:
            return earlier
        self._limiter.spend("trials", visitor)
        self._forget(visitor)
        new = self._latest[visitor] = Trying(question, Share(visitor), self._pool)
        finished = [each for each, trying in self._latest.items() if trying.outcome.done()]
        for oldest in finished[:-_TRIALS_KEPT]:
            self._forget(oldest)
        return new

    def find(self, visitor: int | None, seed: str) -> Trying:
        trying = self._latest.get(visitor or 0)
        if trying is None or trying.seed != seed:
            raise _gone()
        return trying

    def cancel(self, visitor: int, seed: str) -> None:
        trying = self._latest.get(visitor)
        if trying and trying.seed == seed and not trying.outcome.done():
            self._forget(visitor)

    def close(self) -> None:
        for visitor in list(self._latest):
            self._forget(visitor)

    def _forget(self, visitor: int) -> None:
        if trying := self._latest.pop(visitor, None):
            trying.outcome.cancel()


def _gone() -> NotFound:
    return NotFound(
        "That trial is gone: a later one took its place, or the server restarted. Try it again."
    )
