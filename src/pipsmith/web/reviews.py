"""Reviews, worked out once and kept. One is many short jobs, so that others get turns between."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from pipsmith.coach.review import Review, Reviewed, begin_review
from pipsmith.core.record import Record
from pipsmith.learning.reviews import packed, study_onward, unpacked
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.reviews import KeptReviews, ReviewKey
from pipsmith.web.limits import REVIEWS, Limiter, TooMany
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import Share

JOB_SECONDS = 0.25
_MOVES_KEPT = 20_000
"""In all the finished reviews that stay in memory."""
_REVIEWS_KEPT = 32
_FAILURE_SECONDS = 5
"""Long enough for a waiting page to come and see why. After that, to ask is to try again."""

Position = tuple[int, int]
"""A match, and the number of its latest entry."""


class Reviewing:
    def __init__(
        self,
        record: Record,
        visitor: int | None,
        pool: Pool,
        kept: KeptReviews,
        key: ReviewKey | None,
    ) -> None:
        self.visitor = visitor
        """Whose share it takes. None while only the backlog wants it."""
        self.moves, self.done = len(record.moves), 0
        self._record, self._pool = record, pool
        self.positions: set[Position] = set()
        """The ends of saved matches that are known to have this record."""
        self.outcome = asyncio.create_task(self._kept_or_new(kept, key) if key else self._work())

    async def result(self, seconds: float | None = None) -> Review | None:
        """None if it takes longer than this. The work goes on, whoever waits for it."""
        await asyncio.wait([self.outcome], timeout=seconds)
        return self.outcome.result() if self.outcome.done() else None

    async def _kept_or_new(self, kept: KeptReviews, key: ReviewKey) -> Review:
        if content := await asyncio.to_thread(kept.read, key):
            unpacking = partial(unpacked, self._record, content)
            if review := await self._pool.run(Share(self.visitor), unpacking):
                return review
        review = await self._work()
        content = await self._pool.run(Share(self.visitor), partial(packed, review))
        with suppress(StoreError):  # It is worth showing even if it cannot be kept.
            await asyncio.to_thread(kept.keep, key, content)
        return review

    async def _work(self) -> Review:
        record, pool, game = self._record, self._pool, self._record.setup.game
        place = await pool.run(Share(self.visitor), partial(begin_review, record), coach=game.id)
        reviewed: list[Reviewed] = []
        while place.done < self.moves:
            call = partial(study_onward, game, place, record.moves[place.done :], JOB_SECONDS)
            place, more = await pool.run(Share(self.visitor), call, coach=game.id)
            reviewed += more
            self.done = place.done
        return place.review(record.names, reviewed)


class Reviews:
    def __init__(self, limiter: Limiter, pool: Pool, database: Database) -> None:
        self._limiter, self._pool, self._kept = limiter, pool, KeptReviews(database)
        self._known: dict[Hashable, Reviewing] = {}

    def at(self, position: Position) -> Reviewing | None:
        return next((each for each in self._known.values() if position in each.positions), None)

    def of(self, record: Record, visitor: int | None, saved: ReviewKey | None = None) -> Reviewing:
        setup = record.setup
        key = (setup.game.id, setup.edition, str(setup.options), record.names, record.moves)
        if known := self._known.get(key):
            known.visitor = known.visitor or visitor
            return known
        if visitor is not None:
            self._count(visitor)
        new = self._known[key] = Reviewing(record, visitor, self._pool, self._kept, saved)
        new.outcome.add_done_callback(partial(self._finished, key))
        return new

    def _count(self, visitor: int) -> None:
        unfinished = (each for each in self._known.values() if not each.outcome.done())
        if sum(each.visitor == visitor for each in unfinished) >= REVIEWS:
            raise TooMany(
                f"The coach is going over {REVIEWS} of your games. Try again when one is done."
            )
        self._limiter.spend("reviews", visitor)

    def _finished(self, key: Hashable, outcome: asyncio.Task[Review]) -> None:
        if outcome.cancelled() or outcome.exception():
            outcome.get_loop().call_later(_FAILURE_SECONDS, self._known.pop, key, None)
            return
        self._known[key] = self._known.pop(key)
        latest = [(k, each) for k, each in reversed(self._known.items()) if each.outcome.done()]
        moves = 0
        for count, (older, each) in enumerate(latest, 1):
            moves += each.moves
            if moves > _MOVES_KEPT or count > _REVIEWS_KEPT:
                del self._known[older]

    def close(self) -> None:
        for each in self._known.values():
            each.outcome.cancel()
