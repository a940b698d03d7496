"""A lock as one number, so that the simulator compares all of an attempt's dice at once.

Each pin has a lane of six bits, the front pin's lowest. A set of pins is their lanes' top bits.
"""

from itertools import product

import numpy as np

from pipsmith.games.lockdice.rules.house import SIDES
from pipsmith.kernels import Tape, below, note, onward, step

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


Cup = tuple[int, int]
"""Luck, and the next handful. That is shaken early, as the wait for it is longer than its use."""


@step
def shaken(luck: int) -> Cup:
    luck = onward(luck)
    return luck, int(np.int64(_HANDFULS[below(luck, len(_HANDFULS))]))


@step
def rolled(cup: Cup, count: int) -> tuple[int, Cup]:
    """A die in every lane, of which any `count` in a row are independent."""
    front = cup[1]
    if count > _HALF:
        cup = shaken(cup[0])
    return front | cup[1] << LANE * _HALF, shaken(cup[0])


@step
def face(dice: int, place: int) -> int:
    return dice >> LANE * place & _FLAG - 1


@step
def first(dice: int, count: int) -> int:
    return dice & (1 << LANE * count) - 1


@step
def note_dice(tape: Tape, dice: int, wanted: int) -> None:
    """Those in a set of lanes."""
    if tape is not None:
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
def how_many(pins: int) -> int:
    """Multiplying adds every lane into the last."""
    return face((pins >> LANE - 1) * _ONES, LANES - 1)


@step
def _spread(pins: int, joins: int) -> int:
    """With their neighbours of equal height."""
    return pins | pins << LANE & joins | (pins & joins) >> LANE


@step
def attack(
    pins: int, unset: int, joins: int, tool: int, skill: int, slack: int, cup: Cup, tape: Tape
) -> tuple[int, int, int, Cup]:
    """Gives the pins left unset, whether one was over-lifted, the attempts and the cup.

    `tool` is at most the lock's length. With no over-lifting, `slack` is a die's sides.
    """
    reach, lifts, tries, attempts = LANE * tool, slack * _ONES, skill, 0
    # One spread of a hit covers its whole group unless the hit is two or more from an end.
    far = joins & joins << LANE
    far |= far >> 2 * LANE
    while True:
        dice, cup = rolled(cup, tool)
        front = unset & -unset
        window, attempts = unset & (front << reach) - 1, attempts + 1
        note_dice(tape, dice, window)
        # A lane keeps its top bit while its die is at most its pin.
        room = (pins | _FLAGS) - dice
        hits, low = room ^ room - _ONES, room - lifts
        if (hits & far | low) & window:
            lifted, low = _in_order(hits & window, low & window, joins)
            if low:
                return unset ^ lifted, 1, attempts, cup
        else:
            lifted = _spread(hits & window, joins)
        unset ^= lifted
        tries = skill if lifted & front else tries - 1
        if not tries or not unset:
            return unset, 0, attempts, cup


@step
def _in_order(hits: int, low: int, joins: int) -> tuple[int, int]:
    """Front to back, as far as a low die. One in a group that is already set does no harm."""
    lifted = 0
    while hits & (low & -low) - 1:
        lifted |= hits & -hits
        while _spread(lifted, joins) != lifted:
            lifted = _spread(lifted, joins)
        hits, low = hits & ~lifted, low & ~lifted
    return lifted, low
