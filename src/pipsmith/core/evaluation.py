"""What a game's `evaluator.py` says about positions. Hints, reviews and `best` bots all read it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from pipsmith.core.move import Move

Unit = Literal["win", "points"]
"""A share of the win from 0 to 1 or, where nobody is to be beaten, points."""

TIE = 1e-9
"""Values this close differ only by rounding."""


class Estimate(NamedTuple):
    value: float
    stderr: float = 0.0
    """0 when exact."""


class Appraisal(NamedTuple):
    """What a move is worth to the seat that makes it."""

    move: Move
    value: float
    stderr: float
    """0 when exact. Otherwise the error that matters in comparing it with the other moves."""
    reason: str
    """One short sentence in plain words, addressed to the mover. It names no player."""
    facts: Mapping[str, float] = MappingProxyType({})
    """The game's own figures for the move, such as a chance to crack."""


class Evaluator(Protocol):
    """Every answer is a function of the state alone, so asking twice gives the same."""

    POINT_STEPS: tuple[float, float, float]
    """The losses that are an inaccuracy, a mistake and a blunder, where the unit is points."""

    def unit(self, state: Any) -> Unit: ...

    def appraise(self, state: Any) -> Sequence[Appraisal]:
        """Every legal move of the acting seat. Of equal moves, the more natural comes first."""

    def seat_values(self, state: Any) -> Sequence[Estimate] | None:
        """Each seat's value with good play from here; before chance, the mean over its outcomes.

        None for a position that is not valued, as during set-up.
        """

    def roller(self, state: Any) -> int:
        """The seat whose luck this request for chance is."""


def ranked(appraisals: Sequence[Appraisal]) -> list[Appraisal]:
    """Best first. Moves that tie with the best keep their order, and take its value exactly."""
    top = max(each.value for each in appraisals)
    even = [each._replace(value=top) if top - each.value < TIE else each for each in appraisals]
    return sorted(even, key=lambda each: -each.value)
