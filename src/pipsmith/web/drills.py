"""Has the workers find and vary drills. Each is worked out once, however often it is asked for.

A drill follows from its name, so each of the server's processes that is asked finds the same.
"""

import asyncio
from collections.abc import Hashable
from functools import partial

from pipsmith.core.game import Game
from pipsmith.learning.drill_words import NONE_FOUND
from pipsmith.learning.drills import Drill, Posed, Search, pose
from pipsmith.store.errors import NotFound
from pipsmith.web.reviews import JOB_SECONDS
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import STRANGERS, Share

_KEPT = 256
_FAILURE_SECONDS = 5
"""Long enough for a waiting page to come and see why. After that, to ask is to try again."""


class NoneFound(NotFound):
    """A search for a fresh drill that came to its end."""


class Drills:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._known: dict[Hashable, asyncio.Task[Posed]] = {}
        """The latest used last."""

    def known(self, key: Hashable) -> asyncio.Task[Posed] | None:
        if task := self._known.pop(key, None):
            self._known[key] = task
        return task

    def begin(
        self,
        key: Hashable,
        game: Game,
        way: partial[Drill] | Search,
        showing: int,
        visitor: int | None,
    ) -> asyncio.Task[Posed]:
        if task := self.known(key):
            return task
        work = self._work(game, way, showing, Share(visitor or STRANGERS, urgent=True))
        task = self._known[key] = asyncio.create_task(work)
        task.add_done_callback(partial(self._finished, key))
        return task

    async def _work(
        self, game: Game, way: partial[Drill] | Search, showing: int, share: Share
    ) -> Posed:
        while isinstance(way, Search) and not (way.found or way.exhausted):
            way = await self._pool.run(
                share, partial(Search.onward, way, JOB_SECONDS), coach=game.id
            )
        drill = way.found if isinstance(way, Search) else await self._pool.run(share, way)
        if drill is None:
            raise NoneFound(NONE_FOUND)
        return await self._pool.run(share, partial(pose, drill, showing), coach=game.id)

    def _finished(self, key: Hashable, task: asyncio.Task[Posed]) -> None:
        # A search would find nothing again, and its page may be slow to come back to this process.
        if task.cancelled() or not isinstance(task.exception(), NoneFound | None):
            task.get_loop().call_later(_FAILURE_SECONDS, self._known.pop, key, None)
        done = [older for older, each in self._known.items() if each.done()]
        for older in done[:-_KEPT]:
            del self._known[older]

    def close(self) -> None:
        for task in self._known.values():
            task.cancel()
