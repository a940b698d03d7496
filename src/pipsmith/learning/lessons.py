"""A game's lesson: a few positions on scripted dice, each with one idea and one move to make."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable

from pydantic import BaseModel, Field, ValidationError

from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.core.state import Json, State
from pipsmith.learning.positions import seated_for_one, state_of
from pipsmith.store.errors import NotFound

FILE = "lesson.toml"


class _WrittenStep(BaseModel, extra="forbid"):
    title: str
    options: Json | None = None
    """If given, the step begins a new game. Otherwise it goes on from the step before."""
    before: list[str] = []
    say: str
    answers: list[str] = Field(min_length=1)
    then: list[str] = []
    right: str
    wrong: dict[str, str] = {}


class _Written(BaseModel, extra="forbid"):
    edition: int = 1
    step: list[_WrittenStep] = Field(min_length=1)


@dataclass(frozen=True)
class Step:
    title: str
    position: Record
    say: str
    answers: tuple[Move, ...]
    """The next step goes on from the first."""
    then: tuple[str, ...]
    """The dice and the rivals' moves that follow any of the answers."""
    right: str
    wrong: dict[str, str]
    """What to say to another move, by its notation, by its verb, or under `other`."""

    def after(self, answer: Move) -> Record:
        return replace(self.position, moves=(*self.position.moves, str(answer), *self.then))

    def why_not(self, move: Move) -> str:
        keys = str(move), move.verb, "other"
        return next((self.wrong[key] for key in keys if key in self.wrong), "")


@cache
def _file(game: Game) -> Traversable | None:
    package = resources.files(game.package)
    return next(
        (each for each in (package / "coach" / FILE, package / FILE) if each.is_file()), None
    )


def has_lesson(game: Game) -> bool:
    return _file(game) is not None


@cache
def lesson(game: Game) -> tuple[Step, ...]:
    if (file := _file(game)) is None:
        raise NotFound(f"{game.title} has no lesson. Its rules are a short read.")
    try:
        written = _Written.model_validate(tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in fault["loc"])
        raise BrokenGame(f"In {game.title}'s {FILE}: {where}: {fault['msg']}.") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise BrokenGame(f"In {game.title}'s {FILE}: {error}.") from None
    steps: list[Step] = []
    for number, each in enumerate(written.step, 1):
        try:
            steps.append(_replayed(game, written.edition, each, steps[-1] if steps else None))
        except PipsmithError as error:
            raise BrokenGame(f"In step {number} of {game.title}'s {FILE}: {error}") from None
    return tuple(steps)


def _replayed(game: Game, edition: int, written: _WrittenStep, last: Step | None) -> Step:
    if last and written.options is None:
        start = last.after(last.answers[0])
        position = replace(start, moves=(*start.moves, *written.before))
    else:
        position = seated_for_one(game.set_up(written.options or {}, edition), written.before)
    state = state_of(position)
    _require_learners_move(state, position)
    answers = tuple(map(state.parse, written.answers))
    step = Step(
        written.title,
        position,
        written.say,
        answers,
        tuple(written.then),
        written.right,
        written.wrong,
    )
    for answer in answers:
        state_of(step.after(answer))
    others = [move for move in state.legal_moves() if move not in answers]
    known = {"other", *map(str, others), *(move.verb for move in others)}
    if unused := sorted(written.wrong.keys() - known):
        raise BrokenGame(f"'{unused[0]}' is not among the wrong moves that can be made.")
    return step


def _require_learners_move(state: State, position: Record) -> None:
    if not isinstance(state.actor, int) or (position.bots or ())[state.actor]:
        raise BrokenGame("It must ask for a move of the learner's, in the same seat throughout.")
