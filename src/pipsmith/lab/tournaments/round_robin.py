"""`tournament`: plays the deals, and withdraws any bot that fails."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pipsmith.lab.bots import Entrant, is_built_in
from pipsmith.lab.plan import CAP, GAMES, chosen_seed
from pipsmith.lab.running import Job, Progress, read_workers, share_out
from pipsmith.lab.tournaments.crashes import ProcessWatch, play_again
from pipsmith.lab.tournaments.deals import Withdrawal, play_deals
from pipsmith.lab.tournaments.results import Tournament
from pipsmith.lab.tournaments.schedule import MOVE_SECONDS, Schedule, scheduled
from pipsmith.lab.tournaments.sums import DealSums
from pipsmith.lab.watch import Watch
from pipsmith.lab.workers import HERE, WorkerDied

LOG = logging.getLogger(__name__)


def tournament(
    game: str,
    /,
    *,
    bots: str | Sequence[Entrant] | None = None,
    games: int = GAMES,
    seed: int | str | None = None,
    cap: int = CAP,
    move_seconds: float | None = MOVE_SECONDS,
    kernel: bool = True,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Tournament:
    """Have every pair of bots play `games` games, and rate them. In a solo game each bot does.

    A bot that raises, moves illegally or takes over `move_seconds` is withdrawn, and the others'
    games stand. Without `bots`, the game's own play. The rest is as for `simulate`.
    """
    how: dict[str, Any] = {"games": games, "cap": cap, "move_seconds": move_seconds}
    schedule = scheduled(game, options, bots=bots, seed=chosen_seed(seed), kernel=kernel, **how)
    cup = _RoundRobin(schedule, read_workers(workers, cluster), cluster, progress)
    began = time.perf_counter()
    try:
        cup.play()
    except KeyboardInterrupt:
        if not cup.job.tally.games:
            raise
    except WorkerDied as error:
        if not cup.job.tally.games:
            raise
        LOG.warning("%s These are the results so far.", error)
    seconds = time.perf_counter() - began
    return Tournament(cup.schedule, cup.job.tally, cup.withdrawn, cup.used, seconds)


class _RoundRobin:
    def __init__(
        self, schedule: Schedule, count: int | None, cluster: str | None, progress: Progress | None
    ) -> None:
        self.schedule, self.used = schedule, HERE.words
        self.withdrawn: list[Withdrawal] = []
        self.job = Job(
            partial(play_deals, schedule), schedule.deals, False, DealSums.empty(schedule.pairs)
        )
        self._count, self._cluster, self._progress = count, cluster, progress

    def play(self) -> None:
        """Chunks come back in order, so the failure that is met first is the earliest."""
        done = False
        while self.schedule.seatings and not done:
            try:
                done = self._play_on()
            except Withdrawal as withdrawal:
                LOG.warning("%s", withdrawal)
                self.withdrawn.append(withdrawal)
                self.schedule = self.schedule.without(withdrawal.bot)
                self.job.tally = self.job.tally.without(withdrawal.bot)

    def _play_on(self) -> bool:
        """False if it has got past a dead worker, and should be called again."""
        schedule, job, apart = self.schedule, self.job, self._keeps_apart()
        timer = ProcessWatch if apart and self._cluster is None else Watch
        job.play, job.sent = partial(play_deals, schedule, timer=timer), job.tally.games
        job.kernel = schedule.engines == ["kernel"]
        if apart and not job.sent:
            _compile_kernels(schedule)
        try:
            self.used = share_out([job], self._count, self._cluster, self._tell, apart=apart)
        except WorkerDied:
            job.take(*play_again(schedule, range(job.tally.games, job.sent)))
            if self._cluster is not None:
                # Dask has already tried these deals on several workers, and only they fail.
                raise
            return False
        return True

    def _keeps_apart(self) -> bool:
        """Bots that any process can import stay out of this one, which a crash would end."""
        own = [bot for bot in self.schedule.bots if not is_built_in(bot)]
        named = all(isinstance(bot, str) and not bot.startswith("__main__:") for bot in own)
        return bool(own) and named and self._count != 1

    def _tell(self, deals: int, of: int) -> None:
        if self._progress:
            games = len(self.schedule.seatings)
            if deals == 1 < games:
                # An estimate of the time left starts from the first game, which may have compiled.
                self._progress(1, of * games)
            self._progress(deals * games, of * games)


def _compile_kernels(schedule: Schedule) -> None:
    """Here, so that the workers do not each compile them."""
    built_in = tuple(bot for bot in schedule.playing if is_built_in(schedule.plan.bots[bot]))
    with suppress(Withdrawal):
        play_deals(replace(schedule, playing=built_in), range(1))
