"""Many games of Lock In on a kernel, each with one agent."""

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.envs.batch import Batch, Flags, Ints, Stepped
from pipsmith.games.lockin.coach.coverage import SOLVERS, VECTOR
from pipsmith.games.lockin.env import LockInEncoding
from pipsmith.games.lockin.lab.arrays import BOTS, bots_of, rules_of
from pipsmith.games.lockin.vector.kernel import EPISODE, advance
from pipsmith.kernels import Tape

_NO_PRESSES = np.zeros(0, np.bool_)


class LockInBatch(Batch):
    tape: Tape = None
    """For a test: the rolls, and the bots' choices."""

    @staticmethod
    def takes(encoding: LockInEncoding, opponent: object) -> bool:
        alone = encoding.first.players == 1
        return (
            (alone or opponent in BOTS)
            and encoding.reward == ("points" if alone else "win")
            and covered(encoding.first, VECTOR, SOLVERS)
        )

    def __init__(self, encoding: LockInEncoding, opponent: str, size: int, max_steps: int) -> None:
        first = encoding.first
        self._rules, self._max_steps = rules_of(first), min(max_steps, np.iinfo(np.int64).max)
        self._bots = bots_of(first, [opponent] * first.players) if first.players > 1 else None
        self._episodes = np.zeros(size, EPISODE)
        self._scores, self._piles = np.zeros((2, size, first.players), np.int64)
        self._width = len(encoding.row(first, 0))

    def seed(self, which: Flags, keys: Ints) -> None:
        self._episodes["key"][which], self._episodes["number"][which] = keys[which], 0

    def seats(self) -> Ints:
        return self._episodes["seat"].astype(np.int64)

    def advance(self, beginning: Flags, actions: Ints | None) -> Stepped:
        size = len(self._episodes)
        stepped = Stepped(
            rows=np.empty((size, self._width), np.int32),
            masks=np.empty((size, 2), np.int8),
            rewards=np.empty(size),
            terminated=np.empty(size, np.bool_),
            truncated=np.empty(size, np.bool_),
        )
        games = self._episodes, self._scores, self._piles
        presses = _NO_PRESSES if actions is None else actions.astype(np.bool_)
        setup = self._rules, self._bots, self._max_steps
        # As a plain tuple: a kernel's cache must not depend on a class from a host.
        advance(*setup, *games, beginning, presses, stepped[:], self.tape)
        return stepped


BATCH = LockInBatch
