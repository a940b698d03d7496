"""Reviews that also say what kind each mistake was and what the bots would have lost, and that
can be kept."""

import json
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import resources
from importlib.resources.abc import Traversable
from math import inf
from random import Random
from typing import Any

from pipsmith.coach.advice import Advice, advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.coach.review import (
    Place,
    Review,
    Reviewed,
    grade,
    graded_by_choice,
    review,
    review_onward,
)
from pipsmith.core.bots import bot_move
from pipsmith.core.errors import PipsmithError
from pipsmith.core.evaluation import Appraisal, Estimate
from pipsmith.core.game import Game
from pipsmith.core.match import replay
from pipsmith.core.record import Record
from pipsmith.core.state import CHANCE, State

_NOT_LANDMARKS = ("random", "best")
"""One is off any scale, and the other loses nothing by definition."""
_LONGEST_CHOICE = 12

_HOSTS_COACH = (
    *("core/evaluation.py", "core/evaluator.py", "core/rollouts.py", "kernels/counting.py"),
    *("coach/advice.py", "coach/mistakes.py", "coach/review.py"),
    *("learning/assessment.py", "learning/counting.py", "learning/reviews.py"),
    "learning/saved_games.py",
)
_NOT_COACH = ("__pycache__", "web", "terminal", "lab", "env.py", "drills.py", "lesson.toml")


@cache
def coach_key(game: Game) -> str:
    """A digest of the code behind a review, so that no better coach can forget to renew them."""
    host = resources.files("pipsmith")
    files = [*map(host.joinpath, _HOSTS_COACH), *_sources(resources.files(game.package))]
    return sha256(b"\0".join(each.read_bytes() for each in files)).hexdigest()[:16]


def _sources(folder: Traversable) -> Iterator[Traversable]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.name in _NOT_COACH:
            continue
        if each.is_dir():
            yield from _sources(each)
        elif each.name.endswith((".py", ".toml")):
            yield each


def study(record: Record, progress: Callable[[int], None] | None = None) -> Review:
    return review(record, progress, study_onward)


def study_onward(
    game: Game, place: Place, moves: Iterable[str], seconds: float = inf
) -> tuple[Place, list[Reviewed]]:
    """The next moves, or as many as fit in this time, but at least one."""
    deadline, reviewed = time.monotonic() + seconds, []
    for move in moves:
        before = place.state
        place, more = review_onward(game, place, [move])
        reviewed += [_studied(game, before, each) for each in more]
        if time.monotonic() >= deadline:
            break
    return place, reviewed


def _studied(game: Game, state: State, each: Reviewed) -> Reviewed:
    if each.advice is None:
        return each
    kind = kind_of(game, state, each.move, each.advice) if each.error else ""
    levels = [] if each.goes_on else [it for it in game.bots() if it not in _NOT_LANDMARKS]
    random, losses = Random(each.number), {}
    for level in levels:
        with suppress(PipsmithError):  # A bot that cannot play here must not cost the review.
            losses[level] = _bots_loss(game, level, state, each.advice, random)
    return each._replace(kind=kind, bots=tuple(losses.items()))


def _bots_loss(game: Game, level: str, state: State, advice: Advice, random: Random) -> float:
    """What a bot would give up in the player's place, over all the moves of this one choice."""
    lost = 0.0
    for _ in range(_LONGEST_CHOICE):
        move = bot_move(game.bot(level), level, state, random)
        lost, state = lost + advice.loss(move), state.play(move)
        if state.actor != advice.seat or not game.evaluator().goes_on(state):
            break
        advice = advise(game, state)
    return lost


def packed(done: Review) -> bytes:
    """Without whatever a replay of the record gives again."""
    moves = [
        [it.number, it.seat, it.after, it.luck, it.goes_on, it.kind, it.bots, _rows(it.advice)]
        for it in done.moves
    ]
    whole = [done.unit, done.steps, done.by_rollouts, done.start, moves]
    return zlib.compress(json.dumps(whole, separators=(",", ":"), default=float).encode())


def _rows(advice: Advice | None) -> list[list[Any]]:
    appraisals = advice.moves if advice else ()
    return [
        [str(each.move), each.value, each.stderr, each.reason, dict(each.facts), each.gap_stderr]
        for each in appraisals
    ]


def unpacked(record: Record, content: bytes) -> Review | None:
    """None if it is damaged, as it can simply be made again."""
    try:
        return _unpacked(record, *json.loads(zlib.decompress(content)))
    except (zlib.error, ValueError, TypeError, LookupError):
        return None


def _unpacked(record: Record, *parts: Any) -> Review:
    unit, steps, by_rollouts, start, moves = parts
    played = list(replay(record))
    states = [record.setup.first_state, *(after for _, after in played)]
    reviewed = []
    for number, seat, after, luck, goes_on, kind, bots, rows in moves:
        move, following = played[number - 1]
        each = Reviewed(number, move, seat, following.events, _estimates(after), luck)
        each = each._replace(goes_on=goes_on, kind=kind, bots=tuple(map(tuple, bots)))
        each = each._replace(by_chance=states[number - 1].actor == CHANCE)
        if rows:
            legal = {str(it): it for it in states[number - 1].legal_moves()}
            advice = Advice(unit, seat, tuple(Appraisal(legal[it[0]], *it[1:]) for it in rows))
            loss = advice.loss(move)
            each = each._replace(error=loss, grade=grade(loss, steps), advice=advice)
        reviewed.append(each)
    graded = graded_by_choice(reviewed, steps)
    return Review(unit, record.names, _estimates(start), graded, by_rollouts, tuple(steps))


def _estimates(values: list[list[float]]) -> tuple[Estimate, ...]:
    return tuple(map(Estimate._make, values))
