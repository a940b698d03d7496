"""The dice as they lie, which outlast their turn until the next one opens."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from pipsmith.core.chance import UNSEEN
from pipsmith.core.event import Event
from pipsmith.core.move import Word
from pipsmith.games.lockin import events
from pipsmith.games.lockin.rules import LockIn
from pipsmith.web.scene import Scene

_WIDTH, _HEIGHT = 500, 210
_LARGEST_DIE = 112


class Turn(NamedTuple):
    seat: int
    dice: tuple[Word, ...] = ()
    target: int | None = None
    aside: int = 0
    spent: bool = False
    matches: int | None = None
    """In the latest roll, unless that was the opening one."""
    earned: bool = False
    released: bool = False
    scored: events.TurnScored | None = None


class Thrown(NamedTuple):
    face: Word
    look: str
    """`taken` if it has gone to the rack, `matches` if it is another hit, or `idle` if blank."""
    style: str


def last_turn(scene: Scene[LockIn]) -> Turn:
    told: list[Event] = []
    for event in scene.course.latest_events():
        told.append(event)
        if isinstance(event, events.Opened):
            break
    turn = Turn(scene.state.turn)
    for event in reversed(told):
        match event:
            case events.Opened():
                turn = Turn(event.seat, event.dice)
            case events.Locked():
                turn = turn._replace(target=event.target, aside=1)
            case events.Rolled(dice=dice, aside=aside, matches=matches):
                turn = turn._replace(dice=dice, aside=aside, matches=matches, earned=False)
            case events.ChipSpent():
                turn = turn._replace(spent=True)
            case events.ChipEarned():
                turn = turn._replace(earned=True)
            case events.ChipReleased():
                turn = turn._replace(released=True)
            case events.TurnScored():
                turn = turn._replace(scored=event)
    return turn


@lru_cache(maxsize=1024)
def scatter(dice: tuple[Word, ...], target: int | None, stamp: int) -> tuple[Thrown, ...]:
    """Each throw lands its own way, and the same way on every screen."""
    random, rows = Random(stamp), 1 if len(dice) <= 4 else 2
    across = -(-len(dice) // rows)
    size = min(_LARGEST_DIE, _WIDTH / across * 0.76, _HEIGHT / rows * 0.74)
    pitch, slack = min(_WIDTH / across, size * 1.35), (_HEIGHT / rows - size) / 4
    thrown = []
    for place, face in enumerate(dice):
        row, column = divmod(place, across)
        beside = min(across, len(dice) - row * across)
        x = _WIDTH / 2 + (column - (beside - 1) / 2) * pitch + random.uniform(-4, 4)
        y = _HEIGHT * (row + 0.5) / rows + random.uniform(-slack, slack)
        spot = f"--x:{x / _WIDTH:.1%};--y:{y / _HEIGHT:.1%};--size:{size / _WIDTH:.1%}"
        hit = "matches" if target in dice[:place] else "taken"
        look = hit if face == target else "idle" if face == UNSEEN else ""
        thrown.append(Thrown(face, look, f"{spot};--tilt:{random.randint(-20, 20)}deg;--n:{place}"))
    return tuple(thrown)
