"""Visitors' latest trials. One is many short jobs, so others get turns between."""

import asyncio
import secrets
import time
from functools import partial

from pipsmith.core.game import Game
from pipsmith.store.errors import NotFound
from pipsmith.web.limits import TRIALS, Limiter
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import Share
from pipsmith.web.workshop import trial_jobs
from pipsmith.web.workshop.trial_jobs import Question, Stage, Verdict

KEPT_EACH, _KEPT_IN_ALL = 8, 500
UNWATCHED_SECONDS = 20
"""After which a trial whose page has gone is given up."""


class Trying:
    def __init__(self, question: Question, visitor: int, pool: Pool) -> None:
        self.question, self.visitor, self.seed = question, visitor, secrets.token_hex(4)
        """The seed also names it."""
        self.stage: Stage | None = None
        self.finished: tuple[Stage, Verdict] | None = None
        """The latest verdict, which stands while more games are played, or if those are stopped."""
        self._run = partial(pool.run, Share(visitor))
        self._start(partial(trial_jobs.begin, question, self.seed))

    @property
    def running(self) -> bool:
        return not self._task.done() and not self._task.cancelling()

    def go_on(self) -> None:
        if self.finished and not self.running:
            self._start(partial(trial_jobs.lengthen, self.finished[0]))

    def stop(self) -> None:
        self._task.cancel()

    async def wait(self, seconds: float) -> None:
        """For it to stop running. If that leaves no verdict, this raises the reason."""
        self._watched, task = time.monotonic(), self._task
        await asyncio.wait([task], timeout=seconds)
        if task.done() and not task.cancelled():
            task.result()
        if not self.running and not self.finished:
            raise _gone()

    async def report(self) -> str:
        if not self.finished:
            raise NotFound("That trial has not finished.")
        return await self._run(partial(trial_jobs.full_report, self.finished[0]))

    def _start(self, first: partial[Stage]) -> None:
        self._watched, self._task = time.monotonic(), asyncio.create_task(self._work(first))
        # Or asyncio would log the failure of one that nobody watches any more.
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def _work(self, first: partial[Stage]) -> None:
        self.stage = await self._run(first)
        while self.stage.progress < 1:
            if time.monotonic() - self._watched > UNWATCHED_SECONDS:
                return
            self.stage = await self._run(partial(trial_jobs.go_on, self.stage))
        self.finished = self.stage, await self._run(partial(trial_jobs.verdict, self.stage))


class Trials:
    def __init__(self, limiter: Limiter, pool: Pool) -> None:
        self._limiter, self._pool = limiter, pool
        self._kept: list[Trying] = []
        """The earliest first."""
        self._warmed: set[tuple[str, int]] = set()

    def warm(self, game: Game, edition: int) -> None:
        """While a designer types, a worker gets ready for their first trial."""
        if (game.id, edition) not in self._warmed:
            self._warmed.add((game.id, edition))
            self._pool.also_warm(partial(trial_jobs.warm_up, game.id, edition))

    def of(self, visitor: int | None) -> list[Trying]:
        """Those that are running or have a verdict, the latest first."""
        own = (each for each in reversed(self._kept) if each.visitor == visitor)
        return [each for each in own if each.running or each.finished]

    def start(self, visitor: int, question: Question) -> Trying:
        """To ask the same again, as by a second tap or after a reload, gives the same trial."""
        if same := [each for each in self.of(visitor) if each.question == question]:
            return same[0]
        self._make_room(visitor)
        new = Trying(question, visitor, self._pool)
        others = [each for each in self._kept if each.visitor != visitor]
        own = reversed(self.of(visitor)[: KEPT_EACH - 1])
        kept = [*others, *own, new][-_KEPT_IN_ALL:]
        for dropped in set(self._kept) - set(kept):
            dropped.stop()
        self._kept = kept
        return new

    def go_on(self, trying: Trying) -> None:
        if not trying.running:
            self._make_room(trying.visitor)
            trying.go_on()

    def find(self, visitor: int | None, seed: str) -> Trying:
        for each in self._kept:
            if (each.visitor, each.seed) == (visitor, seed):
                return each
        raise _gone()

    def close(self) -> None:
        for each in self._kept:
            each.stop()

    def _make_room(self, visitor: int) -> None:
        self._limiter.spend("trials", visitor)
        for older in [each for each in self.of(visitor) if each.running][TRIALS - 1 :]:
            older.stop()


def _gone() -> NotFound:
    return NotFound(
        "That trial is gone: later ones took its place, or the server restarted. Try it again."
    )
