"""The score sheet."""

from typing import NamedTuple

from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.recap import started
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.web.scene import Scene


class Line(NamedTuple):
    """One turn."""

    points: int
    total: int | None = None
    """The running total, or None while the turn is in play."""
    perfect: bool = False
    key: str = ""
    starts: bool = False
    """Whether it is marked as the first of its round."""


class Player(NamedTuple):
    name: str
    head_start: int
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
    marks_starts: bool

    @property
    def has_head_starts(self) -> bool:
        return any(player.head_start for player in self.players)


def sheet(scene: Scene[LockIn]) -> Sheet:
    state, playing = scene.state, scene.state.actor is not None
    lines: list[list[Line | None]] = [[None] * state.rounds for _ in state.scores]
    head_starts = [state.house.first_score(seat) for seat in range(state.players)]
    totals, firsts = list(head_starts), started(state, scene.timeline.every(events.RoundStarted))
    for each in scene.timeline.every(events.TurnScored):
        totals[each.seat] += each.points
        key, starts = f"{each.seat}-{each.round}", (each.seat, each.round) in firsts
        line = Line(each.points, totals[each.seat], each.perfect, key, starts)
        lines[each.seat][each.round - 1] = line
    if playing:
        so_far = state.house.points(state.aside, spent=state.spent)
        lines[state.turn][state.round - 1] = Line(
            so_far, starts=(state.turn, state.round) in firsts
        )
    seats = zip(scene.names, head_starts, lines, state.scores, state.totals, strict=True)
    players = tuple(
        Player(name, head_start, tuple(own), total - score, total)
        for name, head_start, own, score, total in seats
    )
    return Sheet(
        players, state.round if playing else None, state.house.chip_points, state.order_changes
    )
