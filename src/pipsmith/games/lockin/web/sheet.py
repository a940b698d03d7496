"""The score sheet."""

from typing import NamedTuple

from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.web.scene import Scene


class Line(NamedTuple):
    """One turn."""

    points: int
    total: int | None = None
    """The running total, or None while the turn is in play."""
    perfect: bool = False
    key: str = ""


class Player(NamedTuple):
    name: str
    lines: tuple[Line | None, ...]
    chips: int
    """What the chips in play are worth."""
    total: int

    @property
    def playing(self) -> bool:
        return any(line and line.total is None for line in self.lines)


class Sheet(NamedTuple):
    players: tuple[Player, ...]
    round: int | None
    chip_points: int


def sheet(scene: Scene[LockIn]) -> Sheet:
    state, playing = scene.state, scene.state.actor is not None
    lines: list[list[Line | None]] = [[None] * state.rounds for _ in state.scores]
    totals = [0] * state.players
    for each in scene.timeline.every(events.TurnScored):
        totals[each.seat] += each.points
        line = Line(each.points, totals[each.seat], each.perfect, f"{each.seat}-{each.round}")
        lines[each.seat][each.round - 1] = line
    if playing:
        so_far = state.house.points(state.aside, spent=state.spent)
        lines[state.turn][state.round - 1] = Line(so_far)
    seats = zip(scene.names, lines, state.scores, state.totals, strict=True)
    players = (Player(name, tuple(own), total - score, total) for name, own, score, total in seats)
    return Sheet(tuple(players), state.round if playing else None, state.house.chip_points)
