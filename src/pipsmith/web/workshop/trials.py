"""Runs visitors' trials. One is many short jobs, so others get turns between.

Each stage is kept where all the server's processes see it. Whichever is asked about a trial that
nobody is working on goes on with it, so one outlasts the process that began it.
"""

import asyncio
import pickle
import time
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from pipsmith.core.errors import PipsmithError
from pipsmith.core.game import Game
from pipsmith.store.claims import Claim
from pipsmith.store.errors import NotFound, StoreError
from pipsmith.store.scratch import Scratch
from pipsmith.store.trials import KeptTrial, KeptTrials
from pipsmith.web.claims import holding
from pipsmith.web.guard import log
from pipsmith.web.keys import same_secret, signed
from pipsmith.web.limiter import Limiter
from pipsmith.web.limits import TRIALS, TooMany
from pipsmith.web.workers.pool import Pool, Stopping
from pipsmith.web.workers.shares import Share
from pipsmith.web.workers.worker import WorkLost
from pipsmith.web.workshop import trial_jobs
from pipsmith.web.workshop.trial_jobs import Question, Stage, Verdict

UNWATCHED_SECONDS = 20
"""After which a trial whose page has gone is given up."""
_BUG = "That trial has met a bug. The server's log has the details."


class Trying(NamedTuple):
    """A trial as it stood when it was read."""

    seed: str
    """It also names it."""
    question: Question
    running: bool
    stage: Stage | None
    finished: tuple[Stage, Verdict] | None
    """The latest verdict, which stands while more games are played, or if those are stopped."""


class Trials:
    def __init__(self, limiter: Limiter, pool: Pool, scratch: Scratch, key: str) -> None:
        self._limiter, self._pool, self._scratch = limiter, pool, scratch
        self._sign = partial(signed, key, "trial", version("pipsmith"))
        self._runs: dict[tuple[str, str | None], asyncio.Task[None]] = {}
        self._warmed: set[tuple[str, int]] = set()

    def warm(self, game: Game, edition: int) -> None:
        """While a designer types, a worker gets ready for their first trial."""
        if (game.id, edition) not in self._warmed:
            self._warmed.add((game.id, edition))
            self._pool.also_warm(partial(trial_jobs.warm_up, game.id, edition))

    def of(self, visitor: int | None) -> list[Trying]:
        """Those that are running or have a verdict, the latest first. It reads the database."""
        own = map(self._read, self._kept(visitor).all() if visitor else ())
        return [each for each in own if each.running or each.finished]

    async def start(self, visitor: int, question: Question) -> Trying:
        """To ask the same again, as by a second tap or after a reload, gives the same trial."""
        kept, asked = self._kept(visitor), question._asdict()
        if all(each.question != asked for each in await asyncio.to_thread(kept.all)):
            await self._limiter.spend_exactly("trials", visitor)
        trial = await asyncio.to_thread(kept.start, asked)
        if not (trial.run or self._read(trial).finished):  # Its verdict is another release's.
            await asyncio.to_thread(kept.run_again, trial.seed)
        return self._read(await self._attend(visitor, trial.seed))

    async def watch(self, visitor: int, seed: str, seconds: float) -> Trying:
        """After this long, if it is running. If it has failed, this raises the reason."""
        trial = await self._attend(visitor, seed)
        if trial.run:
            await asyncio.sleep(seconds)
            trial = await self._find(visitor, seed)
        if trial.failure:
            raise (WorkLost if trial.failure["lost"] else PipsmithError)(trial.failure["words"])
        if not ((trying := self._read(trial)).running or trying.finished):
            raise _gone()
        return trying

    async def go_on(self, visitor: int, seed: str) -> Trying:
        if not (await self._find(visitor, seed)).run:
            await self._limiter.spend_exactly("trials", visitor)
            await asyncio.to_thread(self._kept(visitor).run_again, seed)
        return await self.watch(visitor, seed, 0)

    async def stop(self, visitor: int, seed: str) -> None:
        """Whichever process is working on it finds out when its job is done."""
        if not await asyncio.to_thread(self._kept(visitor).stop, seed):
            raise _gone()

    async def report(self, visitor: int | None, seed: str) -> str:
        if visitor is None:
            raise _gone()
        if not (finished := self._read(await self._find(visitor, seed)).finished):
            raise NotFound("That trial has not finished.")
        await self._limiter.spend_exactly("exports", visitor)
        return await self._pool.run(Share(visitor), partial(trial_jobs.full_report, finished[0]))

    async def forget(self, visitor: int) -> None:
        """For when they are erased."""
        await asyncio.to_thread(self._kept(visitor).forget)

    async def close(self) -> None:
        for task in self._runs.values():
            task.cancel()
        await asyncio.gather(*self._runs.values(), return_exceptions=True)

    def _kept(self, visitor: int) -> KeptTrials:
        return KeptTrials(self._scratch, visitor, TRIALS)

    async def _find(self, visitor: int, seed: str) -> KeptTrial:
        if trial := await asyncio.to_thread(self._kept(visitor).watch, seed):
            return trial
        raise _gone()

    async def _attend(self, visitor: int, seed: str) -> KeptTrial:
        """Find it, and work on it unless another process is."""
        trial = await self._find(visitor, seed)
        if trial.run and (key := (seed, trial.run)) not in self._runs:
            self._runs[key] = asyncio.create_task(self._run(visitor, trial))
            self._runs[key].add_done_callback(lambda _: self._runs.pop(key))
        return trial

    async def _run(self, visitor: int, asked: KeptTrial) -> None:
        kept, claim = self._kept(visitor), Claim(self._scratch, f"trial {asked.seed} {asked.run}")
        # After these it waits to be watched again, here or elsewhere.
        with suppress(StoreError, Stopping, TooMany):
            if await asyncio.to_thread(claim.take):
                async with holding(claim):
                    # Whoever had the claim may have gone further since it was read.
                    trial = await asyncio.to_thread(kept.watch, asked.seed)
                    if trial and trial.run == asked.run:
                        outcome = await self._outcome(visitor, trial)
                        await asyncio.to_thread(kept.end, trial, **outcome)

    async def _outcome(self, visitor: int, trial: KeptTrial) -> dict[str, Any]:
        try:
            finished = await self._play(visitor, trial)
        except (StoreError, Stopping, TooMany):
            raise
        except PipsmithError as error:
            return {"failure": {"words": str(error), "lost": isinstance(error, WorkLost)}}
        except Exception:
            log.exception("A trial cannot be played")
            return {"failure": {"words": _BUG, "lost": True}}
        return {"finished": self._packed(finished)} if finished else {}

    async def _play(self, visitor: int, trial: KeptTrial) -> tuple[Stage, Verdict] | None:
        """None if it is stopped, or nobody watches it."""
        pool, share = self._pool, Share(visitor)
        kept, trying = self._kept(visitor), self._read(trial)
        if trying.stage:
            stage = trying.stage
        elif trying.finished:
            stage = await pool.run(share, partial(trial_jobs.lengthen, trying.finished[0]))
        else:
            stage = await pool.run(share, partial(trial_jobs.begin, trying.question, trial.seed))
        while watched_at := await asyncio.to_thread(kept.advance, trial, self._packed(stage)):
            if stage.progress >= 1:
                return stage, await pool.run(share, partial(trial_jobs.verdict, stage))
            if time.time() - watched_at > UNWATCHED_SECONDS:
                break
            stage = await pool.run(share, partial(trial_jobs.go_on, stage))
        return None

    def _read(self, trial: KeptTrial) -> Trying:
        question = Question(**trial.question)
        stage, finished = self._unpacked(trial.stage), self._unpacked(trial.finished)
        return Trying(trial.seed, question, bool(trial.run), stage, finished)

    def _packed(self, value: object) -> bytes:
        content = pickle.dumps(value)
        return self._sign(content).encode() + b" " + content

    def _unpacked(self, packed: bytes | None) -> Any:
        """A pickle can run code, so one is read only if this release wrote it with our key."""
        signature, _, content = (packed or b"").partition(b" ")
        ours = same_secret(signature.decode(errors="replace"), self._sign(content))
        return pickle.loads(content) if ours else None


def _gone() -> NotFound:
    return NotFound(
        "That trial is gone: later ones took its place, or the server restarted. Try it again."
    )
