"""The statistics of a game that has none of its own."""

from typing import Literal

from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, State
from pipsmith.core.statistics import Counts, Figure

PACE = 3.0


def outcomes(start: State) -> tuple[Literal["wins", "scores"], ...]:
    return ("wins", "scores")


def leader(state: State) -> None:
    return None


def figures(start: State) -> list[Figure]:
    return []


def count(before: State, move: Move, after: State, counts: Counts) -> None:
    """A turn ends when another seat is to move. Alone, each move is one."""
    if isinstance(before.actor, int):
        counts["mover"] = before.actor + 1
    if after.actor != CHANCE and (mover := counts["mover"]):
        counts["turns"] += after.actor != mover - 1 or after.players == 1
