"""Where the dice of a throw land."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from pipsmith.core.chance import UNSEEN
from pipsmith.core.move import Word
from pipsmith.games.lockin.web.words import face_key

_WIDTH, _HEIGHT = 500, 210
_LARGEST_DIE = 112


class Thrown(NamedTuple):
    face: Word
    look: str
    """`taken` if it has gone to the rack, `matches` if it is another hit, or `idle` if blank."""
    style: str
    key: str
    """What locks it in, for the first die with each face."""


@lru_cache(maxsize=1024)
def scatter(
    dice: tuple[Word, ...], sides: int, target: int | None, stamp: int
) -> tuple[Thrown, ...]:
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
        style = f"{spot};--tilt:{random.randint(-20, 20)}deg;--n:{place}"
        key = face_key(face, sides) if isinstance(face, int) and face not in dice[:place] else ""
        thrown.append(Thrown(face, look, style, key))
    return tuple(thrown)
