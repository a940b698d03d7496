"""Splits a game into luck and error.

Luck is a roll's value less the mean over all rolls, and error is the best move's value less the
chosen one's. Each is counted for the seat that rolled or chose.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf
from typing import Literal, NamedTuple

from pipsmith.coach.advice import Advice, advise
from pipsmith.core.errors import PipsmithError
from pipsmith.core.evaluation import TIE, WIN_STEPS, Estimate, Steps, Unit
from pipsmith.core.event import Event
from pipsmith.core.game import Game
from pipsmith.core.match import replay
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.core.rollouts import Turns
from pipsmith.core.state import CHANCE, Json, State

Grade = Literal["inaccuracy", "mistake", "blunder"]

GRADES: tuple[Grade, ...] = ("inaccuracy", "mistake", "blunder")
LONGEST = 5000
"""Moves. Far more than any real game has; it bounds the work that one record can ask for."""


class TooLong(PipsmithError):
    """A record with more moves than a review takes."""


class TooEarly(PipsmithError):
    """A record that ends before any position has a value."""


class Reviewed(NamedTuple):
    number: int
    """From 1, as in the record."""
    move: Move
    seat: int
    events: tuple[Event, ...]
    after: tuple[Estimate, ...]
    """Each seat's value once the move is made."""
    luck: float = 0.0
    error: float = 0.0
    grade: Grade | None = None
    advice: Advice | None = None
    """Only at a real decision: forced moves are not graded."""
    goes_on: bool = False
    """It is part of one choice with the move before, as the trades of one visit to a shop are."""
    whole: "tuple[Reviewed, ...]" = ()
    """All the moves of such a choice, on the one that bears their error."""
    by_chance: bool = False
    kind: str = ""
    """Of mistake. This and the next are filled in by `learning/reviews.py`."""
    bots: tuple[tuple[str, float], ...] = ()
    """What each bot would have lost at the choice that begins here."""

    @property
    def opening(self) -> "Reviewed":
        """Where this choice began, and so where it could have been made better."""
        return self.whole[0] if self.whole else self


class Swing(NamedTuple):
    """One decision, or one seat's rolls with no decision between them."""

    first: int
    last: int
    seat: int
    gain: float
    events: tuple[Event, ...]
    decision: Reviewed | None

    @classmethod
    def of(cls, run: Sequence[Reviewed]) -> "Swing":
        first, gain = run[0], sum(each.luck - each.error for each in run)
        events = tuple(event for each in run for event in each.events)
        decision = first if first.advice else None
        return cls(first.number, run[-1].number, first.seat, gain, events, decision)


@dataclass(frozen=True)
class Review:
    unit: Unit
    names: tuple[str, ...]
    start: tuple[Estimate, ...]
    """Each seat's value at the first position that has one."""
    moves: tuple[Reviewed, ...]
    by_rollouts: bool = False
    """Its values are those of `casual`'s play, and small errors go unseen."""
    steps: Steps = WIN_STEPS

    @property
    def end(self) -> tuple[Estimate, ...]:
        return self.moves[-1].after if self.moves else self.start

    @property
    def exact(self) -> bool:
        values = (*self.start, *(value for each in self.moves for value in each.after))
        advice = (each.advice for each in self.moves if each.advice)
        return not any(value.stderr for value in values) and all(each.exact for each in advice)

    def luck(self, seat: int) -> float:
        return sum(each.luck for each in self.moves if each.seat == seat)

    def error(self, seat: int) -> float:
        return sum(each.error for each in self.moves if each.seat == seat)

    def grades(self, seat: int) -> dict[Grade, int]:
        given = [each.grade for each in self.moves if each.seat == seat]
        return {grade: given.count(grade) for grade in GRADES}

    def graph(self, seat: int) -> list[float]:
        return [values[seat].value for values in (self.start, *(m.after for m in self.moves))]

    def errors(self, most: int) -> list[Reviewed]:
        """The costliest decisions, the worst first."""
        return sorted((m for m in self.moves if m.error), key=lambda m: -m.error)[:most]

    def turning_points(self, most: int = 5) -> list[Swing]:
        """The largest swings, by luck or by error, in the order that they came."""
        swings = (swing for swing in self._swings() if abs(swing.gain) > TIE)
        return sorted(sorted(swings, key=lambda swing: -abs(swing.gain))[:most])

    def _swings(self) -> Iterator[Swing]:
        for _, group in groupby(self.moves, lambda m: (m.seat, m.number if m.advice else 0)):
            yield Swing.of(list(group))

    def report(self) -> Json:
        seats = [
            {
                "name": name,
                "start": self.start[seat].value,
                "luck": self.luck(seat),
                "error": self.error(seat),
                "end": self.end[seat].value,
                "grades": self.grades(seat),
            }
            for seat, name in enumerate(self.names)
        ]
        turning_points = [
            {"first": swing.first, "last": swing.last, "seat": swing.seat, "gain": swing.gain}
            for swing in self.turning_points()
        ]
        return {
            "unit": self.unit,
            "exact": self.exact,
            "seats": seats,
            "turning_points": turning_points,
            "moves": list(map(_move_report, self.moves)),
        }


def _move_report(each: Reviewed) -> Json:
    return {
        "number": each.number,
        "move": str(each.move),
        "seat": each.seat,
        "luck": each.luck,
        "error": each.error,
        "grade": each.grade,
        "best": str(each.advice.moves[0].move) if each.advice else None,
        "values": [value for value, _ in each.after],
        "stderr": max(stderr for _, stderr in each.after),
    }


def grade(loss: float, steps: Steps) -> Grade | None:
    reached = [name for name, step in zip(GRADES, steps, strict=True) if loss > step - TIE]
    return reached[-1] if reached else None


def steps_for(game: Game, start: State) -> Steps:
    evaluator = game.evaluator()
    return WIN_STEPS if evaluator.unit(start) == "win" else evaluator.point_steps(start)


class Place(NamedTuple):
    """How far a review has got. It can go on from here in any process."""

    unit: Unit
    steps: Steps
    by_rollouts: bool
    done: int
    state: State
    turns: Turns
    values: Sequence[Estimate] | None
    start: Sequence[Estimate] | None

    def review(self, names: tuple[str, ...], moves: Iterable[Reviewed]) -> Review:
        if not self.start:
            raise TooEarly("There is nothing to review yet: the game is still being set up.")
        graded = graded_by_choice(moves, self.steps)
        return Review(self.unit, names, tuple(self.start), graded, self.by_rollouts, self.steps)


def choices(moves: Iterable[Reviewed]) -> list[list[Reviewed]]:
    """Each move alone, or with the others that make one choice."""
    grouped: list[list[Reviewed]] = []
    for each in moves:
        if not (each.goes_on and grouped):
            grouped.append([])
        grouped[-1].append(each)
    return grouped


def graded_by_choice(moves: Iterable[Reviewed], steps: Steps) -> tuple[Reviewed, ...]:
    return tuple(each for choice in choices(moves) for each in _as_one(choice, steps))


def _as_one(choice: list[Reviewed], steps: Steps) -> list[Reviewed]:
    """One error and one grade, whatever the order of its moves. The first that loses bears them."""
    bearer = next((each for each in choice if each.error), None)
    if bearer is None or len(choice) == 1:
        return choice
    error = sum(each.error for each in choice)
    borne = bearer._replace(error=error, grade=grade(error, steps), whole=tuple(choice))
    return [borne if each is bearer else each._replace(error=0.0, grade=None) for each in choice]


Onward = Callable[[Game, Place, Iterable[str]], tuple[Place, list[Reviewed]]]


def review(
    record: Record, progress: Callable[[int], None] | None = None, onward: Onward | None = None
) -> Review:
    """`progress` is told each move's number as it is done. `onward` replaces `review_onward`."""
    place, reviewed = begin_review(record), []
    for move in record.moves:
        place, more = (onward or review_onward)(record.setup.game, place, [move])
        reviewed += more
        if progress:
            progress(place.done)
    return place.review(record.names, reviewed)


def require_reviewable(record: Record) -> None:
    if len(record.moves) > LONGEST:
        raise TooLong(f"A review takes at most {LONGEST} moves; this has {len(record.moves)}.")


def begin_review(record: Record) -> Place:
    require_reviewable(record)
    for _ in replay(record):
        pass  # A bad move is refused before the slow work begins.
    evaluator, state = record.setup.game.evaluator(), record.setup.first_state
    unit, values = evaluator.unit(state), evaluator.seat_values(state)
    steps, by_rollouts = steps_for(record.setup.game, state), evaluator.uses_rollouts(state)
    return Place(unit, steps, by_rollouts, 0, state, Turns.before(state), values, values)


def review_onward(
    game: Game, place: Place, moves: Iterable[str], seconds: float = inf
) -> tuple[Place, list[Reviewed]]:
    """The next moves, or as many as fit in this time, but at least one."""
    evaluator, deadline = game.evaluator(), time.monotonic() + seconds
    unit, steps, by_rollouts, number, state, turns, before, start = place
    reviewed = []
    for text in moves:
        move, number = state.parse(text), number + 1
        following, actor = state.play(move), state.actor
        turns = turns.to(actor) if isinstance(actor, int) else turns
        after = evaluator.seat_values(following, turns)
        if before and after:
            seat = actor if isinstance(actor, int) else evaluator.roller(state, turns)
            each = Reviewed(number, move, seat, following.events, tuple(after))
            each = each._replace(goes_on=evaluator.goes_on(state))
            if actor == CHANCE:
                each = each._replace(luck=after[seat].value - before[seat].value, by_chance=True)
            elif len(state.legal_moves()) > 1:
                advice = advise(game, state)
                loss = advice.loss(move)
                each = each._replace(error=loss, grade=grade(loss, steps), advice=advice)
            reviewed.append(each)
        state, before, start = following, after, start or after
        if time.monotonic() >= deadline:
            break
    return Place(unit, steps, by_rollouts, number, state, turns, before, start), reviewed
