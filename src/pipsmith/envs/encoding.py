"""How a game looks to a learner: numbered actions, and a position as a row of whole numbers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from pipsmith.core.errors import BadOption, BrokenGame
from pipsmith.core.evaluation import Unit
from pipsmith.core.move import Move
from pipsmith.core.state import State
from pipsmith.core.text import listed, quoted

Rows = NDArray[np.int32]
Observation = dict[str, Any]

_S = TypeVar("_S", bound=State)


class Feature(NamedTuple):
    """One number or a list, with bounds. Its length and bounds are the same in every position."""

    name: str
    value: int | Sequence[int]
    high: int = 1
    low: int = 0


class Encoding(ABC, Generic[_S]):
    """One game with its options settled. It reads only states, and so can show nothing hidden.

    A game's `env.py` names a subclass `ENCODING`. `first` is the game's first state.
    """

    solo_options: ClassVar[Mapping[str, object]] = {}
    """Defaults that suit one learner better than the game's own."""

    def __init__(self, first: _S, reward: Unit | None = None) -> None:
        rewards = self.rewards(first)
        if reward not in (None, *rewards):
            raise BadOption(f"reward must be {listed(rewards, 'or')} here, not {quoted(reward)}.")
        self.first, self.reward = first, reward or rewards[0]
        self._name = type(self).__name__
        self.actions = {move: action for action, move in enumerate(self.every_move())}
        self.layout: dict[str, int | slice] = {}
        self._bounds: list[tuple[int, int]] = []
        for name, value, high, low in self.features(first, 0):
            start = len(self._bounds)
            # Gymnasium warns of a range with one value, as a house with no chips would have.
            self._bounds += [(low, max(high, low + 1))] * np.size(value)
            self.layout[name] = (
                slice(start, len(self._bounds)) if isinstance(value, list | tuple) else start
            )

    @abstractmethod
    def every_move(self) -> Iterable[Move]:
        """The actions in order, each as `named` gives it."""

    @abstractmethod
    def features(self, state: _S, seat: int) -> Iterable[Feature]:
        """The position as this seat sees it."""

    def rewards(self, first: _S) -> tuple[Unit, ...]:
        """What can be played for, the default first."""
        return ("points",) if first.players == 1 else ("win",)

    def named(self, state: _S, move: Move) -> Move:
        """The action that a legal move is."""
        return move

    def automatic(self, state: _S) -> Move | None:
        """The move to make without asking, where there is no real choice."""
        moves = state.legal_moves()
        return moves[0] if len(moves) == 1 else None

    def banked(self, state: _S) -> int:
        """A lone player's points before the game is over."""
        return 0

    def score_bounds(self) -> tuple[float, float]:
        """No score is below the first of these, or above the second."""
        return -inf, inf

    def action(self, state: _S, move: Move) -> int:
        try:
            return self.actions[self.named(state, move)]
        except KeyError:
            raise BrokenGame(f"{self._name}.every_move lacks the legal move {move!r}.") from None

    def row(self, state: _S, seat: int) -> Rows:
        values: list[object] = []
        for _, value, _, _ in self.features(state, seat):
            values += value if isinstance(value, (list, tuple)) else (value,)
        if len(values) != len(self._bounds):
            raise BrokenGame(
                f"{self._name}.features gave {len(values)} numbers here and {len(self._bounds)} "
                "at the start. Pad a list that grows."
            )
        if (row := np.array(values)).dtype.kind == "f":
            raise BrokenGame(f"{self._name}.features must give whole numbers, not fractions.")
        return row.astype(np.int32)

    def observation_space(self) -> spaces.Dict:
        low, high = np.array(self._bounds, np.int32).T
        return spaces.Dict(
            observation=spaces.Box(low, high, dtype=np.int32),
            action_mask=spaces.MultiBinary(len(self.actions)),
        )


def from_seat(seat: int, players: int) -> list[int]:
    """This seat and then the others in turn order, so that one policy suits every seat.

    >>> from_seat(1, 3)
    [1, 2, 0]
    """
    return [(seat + step) % players for step in range(players)]
