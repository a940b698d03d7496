"""The moves that stand in a match, and where they lead."""

from collections.abc import Iterable
from typing import NamedTuple

from pipsmith.core.dealer import Dealer
from pipsmith.core.event import Event
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, State
from pipsmith.store.matches import Entry, Mover


class Step(NamedTuple):
    move: Move
    by: Mover
    events: tuple[Event, ...]

    @property
    def entry(self) -> Entry:
        return Entry(self.by, str(self.move))


class Course:
    """Steps onward from a state. A table plays on a `branch`, and joins it once it is saved."""

    def __init__(self, state: State, dealer: Dealer) -> None:
        self.state = state
        self.steps: list[Step] = []
        self._dealer = dealer

    def take(self, move: Move | str, by: Mover) -> None:
        move = self.state.parse(move)
        if self.state.actor == CHANCE:
            self._dealer.served(self.state.chance())
        self.state = self.state.play(move)
        self.steps.append(Step(move, by, self.state.events))

    def deal(self) -> None:
        while self.state.actor == CHANCE:
            self.take(self._dealer.answer(self.state.chance()), "dealer")

    def branch(self) -> "Course":
        return Course(self.state, self._dealer.copy())

    def join(self, branch: "Course") -> None:
        self.state, self._dealer = branch.state, branch._dealer
        self.steps += branch.steps


def standing_moves(entries: Iterable[Entry]) -> list[tuple[str, Mover]]:
    """The moves that no undo has taken back."""
    moves: list[tuple[str, Mover]] = []
    for entry in entries:
        if entry.kind == "undo":
            del moves[entry.keeps :]
        elif entry.kind != "abandon":
            moves.append((entry.move or "", entry.kind))
    return moves
