"""Bots that take their whole process down with them, or freeze it."""

import faulthandler
import os
import pickle
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pipsmith.lab import workers
from pipsmith.lab.tournaments.deals import play_deals
from pipsmith.lab.tournaments.schedule import Schedule
from pipsmith.lab.tournaments.sums import DealSums
from pipsmith.lab.watch import Blame, Watch

FROZEN_SECONDS = 5
"""Beyond the limit for a move."""


class ProcessWatch(Watch):
    """For a worker process of our own, which ends itself if it is frozen.

    Compiled code that keeps the interpreter's lock stops the watcher too, but not this timer.
    """

    def _is_done(self, played: Future[Any], gap: float) -> bool:
        with Path(os.devnull).open("w") as nowhere:
            frozen = (self._seconds or 0) + FROZEN_SECONDS
            faulthandler.dump_traceback_later(frozen, exit=True, file=nowhere)
            try:
                return super()._is_done(played, gap)
            finally:
                faulthandler.cancel_dump_traceback_later()


class _NotingWatch(ProcessWatch):
    """Keeps in a file what to say if the move in hand is the last."""

    def __init__(self, note: Path, seconds: float | None) -> None:
        super().__init__(seconds)
        self._note = note

    def begin(self, blame: Blame) -> None:
        self._note.write_bytes(pickle.dumps(blame("ended or froze its process.")))
        super().begin(blame)

    def end(self) -> None:
        self._note.unlink()
        super().end()


def play_again(schedule: Schedule, deals: range) -> tuple[DealSums, float]:
    """The deals that were in hand when a worker died. If it dies again, the mover is withdrawn."""
    with TemporaryDirectory() as folder:
        note = Path(folder, "move")
        try:
            with workers.processes(1) as pool:
                timer = partial(_NotingWatch, note)
                future = pool.executor.submit(play_deals, schedule, deals, timer)
                # Windows cannot interrupt a wait that has no time limit.
                while not wait([future], 1).done:
                    pass
                return future.result()
        except workers.WorkerDied:
            if note.exists() and (noted := note.read_bytes()):
                raise pickle.loads(noted) from None
            raise
