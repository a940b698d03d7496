"""What an evaluator says about positions and moves."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from pipsmith.core.move import Move

Unit = Literal["win", "points"]
"""A share of the win from 0 to 1 or, where nobody is to be beaten, points."""

TIE = 1e-9
"""Values this close differ only by rounding."""
NOISE = 2
"""A difference of fewer standard errors than this is not told from none."""

Steps = tuple[float, float, float]
"""The losses that are an inaccuracy, a mistake and a blunder."""
WIN_STEPS = (0.02, 0.05, 0.10)


class Estimate(NamedTuple):
    """What a position is worth to one seat."""

    value: float
    stderr: float = 0.0
    """0 when exact."""


class Appraisal(NamedTuple):
    """What a move is worth to the seat that makes it."""

    move: Move
    value: float
    stderr: float = 0.0
    """0 when exact."""
    reason: str = ""
    """One short sentence in plain words, addressed to the mover. It names no player."""
    facts: Mapping[str, float] = MappingProxyType({})
    """The game's own figures for the move, such as a chance to crack."""
    gap_stderr: float | None = None
    """The error of its gap to the best move, where shared luck makes that less than both errors."""


def ranked(appraisals: Sequence[Appraisal]) -> list[Appraisal]:
    """Best first. Moves that tie with the best keep their order, and take its value exactly."""
    top = max(each.value for each in appraisals)
    even = [each._replace(value=top) if top - each.value < TIE else each for each in appraisals]
    return sorted(even, key=lambda each: -each.value)
