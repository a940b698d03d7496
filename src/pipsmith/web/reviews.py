"""Reviews, worked out once and kept. One is many short jobs, so that others get turns between.

The process that has the claim to one works it out. Any other that is asked shows how far that has
got, and goes on itself if the claim lapses.
"""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from pipsmith.coach.review import Review, Reviewed, begin_review
from pipsmith.core.record import Record
from pipsmith.learning.reviews import packed, study_onward, unpacked
from pipsmith.store.claims import Claim, ShareTaken
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.reviews import KeptReviews, ReviewKey
from pipsmith.store.scratch import Scratch
from pipsmith.web.claims import LOOK_SECONDS, holding, release
from pipsmith.web.limiter import Limiter
from pipsmith.web.limits import REVIEWS, TooMany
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
    """Its review has numbers for names, so that it holds none that has since been changed."""

    def __init__(
        self,
        record: Record,
        visitor: int | None,
        pool: Pool,
        kept: KeptReviews,
        key: ReviewKey,
        claim: Claim,
    ) -> None:
        self.visitor = visitor
        """Whose share it takes. None while only the backlog wants it."""
        self.moves, self.done = len(record.moves), 0
        numbers = tuple(str(seat) for seat, _ in enumerate(record.names, 1))
        self._record = Record(record.setup, numbers, record.moves)
        self._pool, self._kept, self._key = pool, kept, key
        self.positions: set[Position] = set()
        """The ends of saved matches that are known to have this record."""
        self.outcome = asyncio.create_task(self._kept_or_new(claim))

    async def result(self, seconds: float | None = None) -> Review | None:
        """None if it takes longer than this. The work goes on, whoever waits for it."""
        await asyncio.wait([self.outcome], timeout=seconds)
        return self.outcome.result() if self.outcome.done() else None

    async def _kept_or_new(self, claim: Claim) -> Review:
        while not await asyncio.to_thread(claim.take):
            self.done = max(self.done, await asyncio.to_thread(claim.done))
            await asyncio.sleep(LOOK_SECONDS)
        async with holding(claim, lambda: self.done):
            content = await asyncio.to_thread(self._kept.read, self._key)
            return await self._unpacked(content) or await self._new()

    async def _unpacked(self, content: bytes | None) -> Review | None:
        if content is None:
            return None
        return await self._pool.run(Share(self.visitor), partial(unpacked, self._record, content))

    async def _new(self) -> Review:
        review = await self._work()
        content = await self._pool.run(Share(self.visitor), partial(packed, review))
        with suppress(StoreError):  # It is worth showing even if it cannot be kept.
            await asyncio.to_thread(self._kept.keep, self._key, content)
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
    def __init__(self, limiter: Limiter, pool: Pool, database: Database, scratch: Scratch) -> None:
        self._limiter, self._pool, self._kept = limiter, pool, KeptReviews(database)
        self._scratch = scratch
        self._known: dict[Hashable, Reviewing] = {}
        self._starting: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def at(self, position: Position) -> Reviewing | None:
        return next((each for each in self._known.values() if position in each.positions), None)

    async def of(self, record: Record, visitor: int | None, saved: ReviewKey) -> Reviewing:
        setup = record.setup
        key = (setup.game.id, setup.edition, str(setup.options), record.moves)
        # All at a table ask at once, as their game ends.
        async with self._starting.setdefault(key, asyncio.Lock()):
            if known := self._known.get(key):
                known.visitor = known.visitor or visitor
                return known
            claim = Claim(self._scratch, f"review {saved.match} {saved.number} {saved.coach}")
            if visitor is not None:
                await self._count(visitor, saved, claim)
            new = Reviewing(record, visitor, self._pool, self._kept, saved, claim)
            new.outcome.add_done_callback(partial(self._finished, key))
            self._known[key] = new
            return new

    async def _count(self, visitor: int, saved: ReviewKey, claim: Claim) -> None:
        """One that is kept, or is under way elsewhere, has been counted against the rate."""
        try:
            taken = await asyncio.to_thread(claim.take_for, visitor, REVIEWS)
        except ShareTaken:
            raise TooMany(
                f"The coach is going over {REVIEWS} of your games. Try again when one is done."
            ) from None
        try:
            if taken and not await asyncio.to_thread(self._kept.read, saved):
                await self._limiter.spend_exactly("reviews", visitor)
        except (StoreError, TooMany):
            await release(claim)
            raise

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

    async def close(self) -> None:
        outcomes = [each.outcome for each in self._known.values()]
        for outcome in outcomes:
            outcome.cancel()
        await asyncio.gather(*outcomes, return_exceptions=True)
