"""The latest rolls and draws, and whose they were, read from a timeline's moves."""

from itertools import groupby, takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pipsmith.core.chance import Roll
from pipsmith.core.names import Cast
from pipsmith.core.state import CHANCE, State
from pipsmith.tables.pacing import paced_map
from pipsmith.tables.plain.figures import Figure, Figures, round_in, turn_in
from pipsmith.tables.plain.pieces import Piece, die, drawn
from pipsmith.tables.timeline import Step, Timeline

_KEPT = 40
_PIECES_IN_A_RUN = 12


class Throw(NamedTuple):
    """One roll or draw."""

    number: int
    """Its place among the game's moves."""
    pieces: tuple[Piece, ...]


class Run(NamedTuple):
    """What one seat rolled and drew in a turn. Chance before anyone has moved may be nobody's."""

    seat: int | None
    throws: tuple[Throw, ...]

    def title(self, cast: Cast) -> str:
        rolled = any(piece.kind == "die" for piece in self.throws[-1].pieces)
        if self.seat is None:
            return "Rolled" if rolled else "Drawn"
        return f"{cast.name(self.seat)} {'rolled' if rolled else 'drew'}"


class Recent(NamedTuple):
    runs: tuple[Run, ...]
    """The last two at most, the latest first. One that is over a round old is left out."""
    sides: int
    """Of the dice in use."""
    mover: int | None
    """Whose turn it is, even while chance is to move."""

    def beside(self, shown: Figures) -> tuple[Run, ...]:
        """The runs, back to a deal of cards that the figures show anyway."""
        cards = shown.cards

        def is_news(run: Run) -> bool:
            latest = run.throws[-1].pieces
            return len(latest) == 1 or not cards.issuperset(latest)

        return tuple(takewhile(is_news, self.runs))

    def unrepeated(self, shown: Figures) -> Figures:
        """Without the view's dice, while they are only the latest throw or are yet to be rolled."""
        runs = self.beside(shown)
        latest = sorted(piece.text for piece in runs[0].throws[-1].pieces) if runs else []

        def repeats(figure: Figure) -> bool:
            dice = (piece for row in figure.rows for piece in row if piece.kind == "die")
            return figure.is_the_dice and sorted(d.text for d in dice if d.text) in ([], latest)

        return shown._replace(table=tuple(each for each in shown.table if not repeats(each)))


class _Asked(NamedTuple):
    """A position in which chance moved."""

    number: int
    state: State
    last_seat: int | None
    turns: int


class _Reading(NamedTuple):
    """A step does not keep its request, so the game is followed here, each step only once."""

    state: State
    steps: int = 0
    last_seat: int | None = None
    turns: int = 0
    sides: int = 6
    asked: tuple[_Asked, ...] = ()

    def after(self, step: Step) -> "_Reading":
        onward = self._replace(state=self.state.play(step.move), steps=self.steps + 1)
        if isinstance(step.actor, int):
            turns = self.turns + (step.actor != self.last_seat)
            return onward._replace(last_seat=step.actor, turns=turns)
        asked = _Asked(self.steps, self.state, self.last_seat, self.turns)
        sides = _sides(self.state) or self.sides
        return onward._replace(asked=(*self.asked[-_KEPT:], asked), sides=sides)


_readings: WeakKeyDictionary[Timeline, _Reading] = WeakKeyDictionary()


def recent(first: State, timeline: Timeline) -> Recent:
    reading = _readings.get(timeline) or _Reading(first)

    def follow(step: Step) -> None:
        nonlocal reading
        reading = reading.after(step)

    paced_map(follow, timeline.steps[reading.steps :])
    _readings[timeline] = reading
    state, steps = reading.state, timeline.steps
    lately = (
        each for each in reversed(reading.asked) if reading.turns - each.turns < state.players
    )
    runs: list[Run] = []

    def turn(asked: _Asked) -> tuple[int | None, str]:
        return _thrower(asked, steps[asked.number]), round_in(asked.state.view())

    for (seat, _), asked in groupby(lately, turn):
        runs.append(Run(seat, _fitting([_throw(each, steps[each.number]) for each in asked])))
        if runs[1:]:
            break
    mover = _whose(state, reading.last_seat) if state.actor == CHANCE else state.actor
    return Recent(tuple(runs), _sides(state) or reading.sides, mover)


def _sides(state: State) -> int:
    request = state.chance() if state.actor == CHANCE else None
    return request.sides if isinstance(request, Roll) else 0


def _whose(state: State, last_seat: int | None) -> int | None:
    """Chance may open the next seat's turn, which only the view can say."""
    turn = turn_in(state.view(), state.players)
    if last_seat is None and not _sides(state):
        return None
    return last_seat if turn is None else turn


def _thrower(asked: _Asked, step: Step) -> int | None:
    for event in step.events[:1]:
        seat = getattr(event, "seat", None)
        if type(seat) is int and 0 <= seat < asked.state.players:
            return seat
    return _whose(asked.state, asked.last_seat)


def _throw(asked: _Asked, step: Step) -> Throw:
    sides = _sides(asked.state)
    pieces = (die(word, sides) if sides else drawn(word) for word in step.move.words)
    return Throw(asked.number, tuple(pieces))


def _fitting(latest_first: list[Throw]) -> tuple[Throw, ...]:
    """In the order thrown, without the earliest of a very long turn."""
    while latest_first[1:] and sum(len(each.pieces) for each in latest_first) > _PIECES_IN_A_RUN:
        latest_first.pop()
    return tuple(reversed(latest_first))
