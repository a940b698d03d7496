"""Goes over visitors' old games in the background, one at a time in each process.

All of it takes one turn among the workers' shares, so nobody's own review waits behind it. Of one
visitor's games, only one is gone over at a time, however many processes they have asked.
"""

import asyncio
from contextlib import suppress
from functools import partial

from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.registry import shelf
from pipsmith.learning.assessment import Assessment, assessed
from pipsmith.learning.saved_games import fetch, keep_assessments, unassessed
from pipsmith.store.claims import Claim
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.matches import Matches
from pipsmith.store.played import Unassessed
from pipsmith.store.scratch import Scratch
from pipsmith.web.claims import LOOK_SECONDS, holding
from pipsmith.web.guard import log
from pipsmith.web.limits import TooMany
from pipsmith.web.reviews import Reviews
from pipsmith.web.workers.pool import Pool, Stopping
from pipsmith.web.workers.shares import Share
from pipsmith.web.workers.worker import WorkLost

_SHARE = Share(None)


class Backlog:
    def __init__(self, database: Database, reviews: Reviews, pool: Pool, scratch: Scratch) -> None:
        self._database, self._reviews, self._pool = database, reviews, pool
        self._scratch = scratch
        self._turns: dict[int, Game | None] = {}
        """The profiles in the order of their turns, each with the game that it is looking at."""
        self._failed: set[int] = set()
        """Matches that are not tried again until a restart."""
        self._task: asyncio.Task[None] | None = None

    def want(self, profile: int, first: Game | None = None) -> None:
        self._turns[profile] = first or self._turns.get(profile)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    def waiting(self, profile: int, game: Game) -> int:
        """How many matches have yet to be assessed for the first time. It reads the database."""
        left = unassessed(self._database, profile, [game], tuple(self._failed))
        return sum(not each.renewal for each in left)

    async def settle(self, seconds: float) -> None:
        """Wait until all is done, or for this long."""
        if self._task:
            await asyncio.wait([self._task], timeout=seconds)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _work(self) -> None:
        while self._turns:
            profile = next(iter(self._turns))
            first = self._turns.pop(profile)
            # After these the work stops, until this visitor next opens a page.
            with suppress(StoreError, Stopping, TooMany):
                if await asyncio.to_thread(self._next, profile, first):
                    await self._take_turn(profile, first)
                    self._turns[profile] = self._turns.pop(profile, None) or first

    async def _take_turn(self, profile: int, first: Game | None) -> None:
        claim = Claim(self._scratch, f"backlog {profile}")
        if not await asyncio.to_thread(claim.take):
            await asyncio.sleep(LOOK_SECONDS)
            return
        async with holding(claim):
            # Whoever had the claim may just have done the match that was next.
            if match := await asyncio.to_thread(self._next, profile, first):
                try:
                    await self._assess(match)
                except StoreError:
                    if not await self._is_deleted(match.key.match):
                        raise

    async def _is_deleted(self, match: int) -> bool:
        return not await asyncio.to_thread(Matches(self._database).marks, [match])

    def _next(self, profile: int, first: Game | None) -> Unassessed | None:
        for games in ([first], shelf()) if first else (shelf(),):
            for match in unassessed(self._database, profile, games, tuple(self._failed), limit=1):
                return match
        return None

    async def _assess(self, match: Unassessed) -> None:
        key, seats = match.key, list[Assessment]()
        try:
            replaying = await asyncio.to_thread(fetch, self._database, key.match)
            record, counted = await self._pool.run(_SHARE, replaying)
            if counted.moves:
                review = await (await self._reviews.of(record, None, key)).result()
                assert review
                seats = await self._pool.run(_SHARE, partial(assessed, record, review, counted))
        except (StoreError, Stopping, TooMany):
            raise
        except Exception as error:
            if await self._is_deleted(key.match):
                return
            # One that is damaged, or past the coach's limits, is left to a later coach.
            if isinstance(error, WorkLost | BrokenGame) or not isinstance(error, PipsmithError):
                log.exception("Saved game %d cannot be reviewed", key.match)
                self._failed.add(key.match)
                return
        await asyncio.to_thread(keep_assessments, self._database, key, seats)
