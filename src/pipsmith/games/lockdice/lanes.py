"""A lock as one number, so that the simulator compares all of an attempt's dice at once.

Each pin has a lane of six bits, the front pin's lowest. A set of pins is the top bit of their lanes.
"""

from itertools import product

import numpy as np

from pipsmith.games.lockdice.house import SIDES
from pipsmith.kernels import Ints, below, hashed, note, step

LANE, LANES = 6, 10
_FLAG = 1 << LANE - 1
_ONES = sum(1 << LANE * place for place in range(LANES))
_FLAGS = _FLAG * _ONES

_HALF = LANES // 2
_HANDFULS = np.array(
    [
        sum(face << LANE * place for place, face in enumerate(faces))
        for faces in product(range(1, SIDES + 1), repeat=_HALF)
    ],
    np.int32,
)


@step
def rolled(key: int) -> int:
    """A die in every lane."""
    bits, size = hashed(key), len(_HANDFULS)
    front = np.int64(_HANDFULS[np.uint64(below(bits, size))])
    return int(front | np.int64(_HANDFULS[np.uint64(below(bits >> 32, size))]) << LANE * _HALF)


@step
def face(dice: int, place: int) -> int:
    return dice >> LANE * place & _FLAG - 1


@step
def first(dice: int, count: int) -> int:
    return dice & (1 << LANE * count) - 1


@step
def note_dice(tape: Ints, dice: int, wanted: int) -> None:
    """Those in a set of lanes."""
    if len(tape) > 1:
        for place in range(LANES):
            if wanted >> LANE * place & _FLAG:
                note(tape, face(dice, place))


@step
def every(count: int) -> int:
    """The set of the first so many pins."""
    return first(_FLAGS, count)


@step
def joined(pins: int, size: int) -> int:
    """The set of pins that are as high as the one before."""
    return ~(((pins ^ pins << LANE) | _FLAGS) - _ONES) & every(size)


@step
def _group(pin: int, joins: int) -> int:
    for _ in range(2):
        pin |= pin << LANE & joins | (pin & joins) >> LANE
    # Groups of over three are rare enough for a loop of unknown length.
    while (pin << LANE & joins | (pin & joins) >> LANE) & ~pin:
        pin |= pin << LANE & joins | (pin & joins) >> LANE
    return pin


@step
def attack(
    pins: int, size: int, tool: int, skill: int, slack: int, key: int, tape: Ints
) -> tuple[int, int, int]:
    """Gives the pins left unset, whether one was over-lifted, and the attempts: a key for each.

    With no over-lifting, `slack` is a die's sides.
    """
    unset, joins = every(size), joined(pins, size)
    grouped, reach, lifts = joins | joins >> LANE, LANE * min(tool, LANES), slack * _ONES
    failures = attempts = 0
    while True:
        dice, front = rolled(key + attempts), unset & -unset
        window = unset & (front << reach) - 1
        note_dice(tape, dice, window)
        # A lane keeps its top bit while its die is at most its pin.
        room = (pins | _FLAGS) - dice
        hits, low = (room ^ room - _ONES) & window, room - lifts & window
        if hits & grouped:
            unset, low = _in_order(unset, hits, low, joins)
        else:
            unset &= ~(hits & (low & -low) - 1)
        failures, attempts = (failures + 1) * (unset & front != 0), attempts + 1
        if (unset == 0) | (failures == skill) | (low != 0):
            return unset, int(low != 0), attempts


@step
def _in_order(unset: int, hits: int, low: int, joins: int) -> tuple[int, int]:
    """A hit sets its whole group, whose later dice then count for nothing, low ones too."""
    while hits & (low & -low) - 1:
        lifted = _group(hits & -hits, joins)
        unset, hits, low = unset & ~lifted, hits & ~lifted, low & ~lifted
    return unset, low
