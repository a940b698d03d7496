"""Where the parts of a cut-away lock go, in the units of its drawing."""

from functools import cache, lru_cache
from typing import NamedTuple

from pipsmith.games.lockdice.rules.lock import Attack, group

MIDDLE = 280

_LEFT, _WIDTH = -16, 596
"""Of the view box."""
_ROOM = 460
"""For the pins."""
_PITCH = 100
_BODY = range(34, 526)


class Pin(NamedTuple):
    height: int
    x: int
    left: float
    """Where its column begins, in percent."""
    look: str
    metal: str
    label: str
    joined: bool
    risk: str
    """The faces that would over-lift it."""


class Window(NamedTuple):
    x: int
    width: int
    middle: float
    """In percent."""
    pick: int
    shaft: int
    before: int
    """How much of the lock's body lies to its left."""
    end: int
    after: int


class Drawing(NamedTuple):
    pins: tuple[Pin, ...]
    window: Window
    pitch: int
    column: float
    """The pitch in percent."""
    die: int
    half: int
    slim: float
    tight: bool
    icon_x: int
    icon_y: int


@cache
def overlifting(height: int, slack: int | None) -> tuple[int, ...]:
    """The faces that over-lift a pin.

    >>> overlifting(5, 2), overlifting(5, None)
    ((1, 2, 3), ())
    """
    alone = Attack.fresh((height,), 1, 1, slack)
    return tuple(n for n in range(1, height) if alone.attempt((n,)).overlifted is not None)


@lru_cache(maxsize=1024)
def drawing(attack: Attack) -> Drawing:
    size = len(attack.pins)
    pitch = min(_PITCH, _ROOM // size // 2 * 2)
    first, tight = MIDDLE - pitch * (size - 1) // 2, pitch < 70
    pins = tuple(_pin(attack, place, first + pitch * place, pitch) for place in range(size))
    # The frame also takes in the set pins that count towards the window's size.
    framed = range(size) if attack.opened else range(size)[attack.unset[0] :][: attack.tool]
    left, right = pins[framed[0]].x, pins[framed[-1]].x
    middle = _percent((left + right) // 2 - _LEFT)
    pick = right if attack.opened else left
    x, end = left - pitch // 2, right + pitch // 2
    window = Window(x, end - x, middle, pick, pick - 27, x - _BODY.start, end, _BODY.stop - end)
    half, slim = min(29, pitch // 2 - 4), min(1, round(pitch / 64, 2))
    icon = (8, -28) if pitch < 90 else (25, -8)
    return Drawing(pins, window, pitch, _percent(pitch), 2 * half, half, slim, tight, *icon)


def _pin(attack: Attack, place: int, x: int, pitch: int) -> Pin:
    height, others = attack.pins[place], group(attack.pins, place)
    look, metal, label, risk = "idle", "brass-rod", "Group" if len(others) > 1 else "", ""
    if place not in attack.unset:
        look, metal, label = "set", "jade-rod", "✓ Set" if pitch > 60 else "✓"
    elif place == attack.overlifted:
        look, metal, label = "over", "ld-ember", "Over"
    elif place in attack.window and not attack.over:
        look, label = ("front", "Front") if place == attack.unset[0] else ("tried", label)
        if faces := overlifting(height, attack.slack):
            # A range with two digits would run into the next pin's.
            risk = (
                "1" if len(faces) == 1 else f"1–{faces[-1]}" if faces[-1] < 10 else f"≤{faces[-1]}"
            )
    left = _percent(x - pitch // 2 - _LEFT)
    return Pin(height, x, left, look, metal, label, place > others[0], risk)


def _percent(length: int) -> float:
    return round(100 * length / _WIDTH, 1)
