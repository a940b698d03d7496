"""What a game gives for a native vector environment: many episodes, stepped by one call."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsmith.envs.encoding import Rows

Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]


class Stepped(NamedTuple):
    """New arrays, with an entry for each environment."""

    rows: Rows
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


class Batch(ABC):
    """Episodes as `SoloEnv` plays them, in a game where no action is ever illegal.

    A game's `vector/batch.py` names a subclass `BATCH`. It is made from the game's encoding, the
    opponent, the number of environments and `max_steps`.
    """

    @staticmethod
    @abstractmethod
    def takes(encoding: Any, opponent: object) -> bool:
        """Whether it covers this game, this reward and this opponent."""

    @abstractmethod
    def seed(self, which: Flags, keys: Ints) -> None:
        """All later luck in each of these environments follows from its own key."""

    @abstractmethod
    def seats(self) -> Ints:
        """Each agent's, in a new array."""

    @abstractmethod
    def advance(self, beginning: Flags, actions: Ints | None) -> Stepped:
        """Start the episodes that are `beginning`. The rest take their actions, or else wait."""
