"""The moves that stand in a match, and where they lead."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pipsmith.core.dealer import Dealer
from pipsmith.core.event import Event
from pipsmith.core.match import replay
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.core.state import CHANCE, Actor, State
from pipsmith.store.matches import Entry, Mover
from pipsmith.tables.pacing import paced_map

_E = TypeVar("_E", bound=Event)


class Step(NamedTuple):
    move: Move
    by: Mover
    actor: Actor
    events: tuple[Event, ...]

    @property
    def entry(self) -> Entry:
        return Entry(self.by, str(self.move))


class Past(NamedTuple):
    """A record's moves, known to be legal, and all that is needed to go on from them."""

    moves: tuple[str, ...]
    state: State
    dealer: Dealer
    """It has counted their chance, and has no seed yet."""

    @classmethod
    def of(cls, record: Record) -> "Past":
        moves, state, dealer = [], record.setup.first_state, Dealer("")
        for move, after in replay(record):
            if state.actor == CHANCE:
                dealer.served(state.chance())
            moves.append(str(move))
            state = after
        return cls(tuple(moves), state, dealer)


class Timeline:
    """Steps onward from a state. A table plays on a `branch`, and joins it once it is saved."""

    def __init__(self, state: State, dealer: Dealer) -> None:
        self.state = state
        self.steps: list[Step] = []
        self._dealer = dealer
        self._events: defaultdict[type[Event], list[Any]] = defaultdict(list)

    @classmethod
    def along(
        cls, moves: Iterable[tuple[Move | str, Mover]], state: State, dealer: Dealer
    ) -> "Timeline":
        timeline = cls(state, dealer)
        paced_map(lambda move: timeline.take(*move), moves)
        return timeline

    def catch_up(self, whole: "Timeline", steps: int) -> None:
        """Follow a longer timeline from the same first state, until this one has so many steps."""
        paced_map(lambda step: self.take(step.move, step.by), whole.steps[len(self.steps) : steps])

    def take(self, move: Move | str, by: Mover) -> None:
        move, actor = self.state.parse(move), self.state.actor
        if actor == CHANCE:
            self._dealer.served(self.state.chance())
        self.state = self.state.play(move)
        self._add(Step(move, by, actor, self.state.events))

    def deal(self) -> None:
        while self.state.actor == CHANCE:
            self.take(self._dealer.answer(self.state.chance()), "dealer")

    def branch(self) -> "Timeline":
        return Timeline(self.state, self._dealer.copy())

    def join(self, branch: "Timeline") -> None:
        self.state, self._dealer = branch.state, branch._dealer
        for step in branch.steps:
            self._add(step)

    def latest_events(self) -> Iterator[Event]:
        """Everything that has happened, the latest first."""
        return (event for step in reversed(self.steps) for event in reversed(step.events))

    def every(self, kind: type[_E]) -> Sequence[_E]:
        """The events of one kind, in order, without a walk over the whole game."""
        return self._events.get(kind, ())

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        for event in step.events:
            self._events[type(event)].append(event)


def kept_moves(entries: Iterable[Entry]) -> list[tuple[str, Mover]]:
    """The moves that no undo has taken back."""
    return sorted_out(entries)[0]


def sorted_out(entries: Iterable[Entry]) -> tuple[list[tuple[str, Mover]], list[str]]:
    """The moves that stand, and those that were taken back."""
    moves: list[tuple[str, Mover]] = []
    taken_back: list[str] = []
    for entry in entries:
        if entry.kind == "undo":
            taken_back += (move for move, _ in moves[entry.keeps :])
            del moves[entry.keeps :]
        elif entry.kind != "abandon":
            moves.append((entry.move or "", entry.kind))
    return moves, taken_back
