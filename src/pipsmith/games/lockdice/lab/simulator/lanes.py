"""A lock as one number, so that the simulator compares all of an attempt's dice at once.

Each pin has a lane of six bits, the front pin's lowest. A set of pins is their lanes' top bits.
"""

from itertools import product

import numpy as np

from pipsmith.games.lockdice.rules.house import PUBLISHED_SIDES
from pipsmith.kernels import Tape, below, next_luck, note, step

LANE, LANES = 6, 10
_FLAG = 1 << LANE - 1
_ONES = sum(1 << LANE * place for place in range(LANES))
_FLAGS = _FLAG * _ONES

_HALF = LANES // 2
_HANDFULS = np.array(
    [
        sum(face << LANE * place for place, face in enumerate(faces))
        for faces in product(range(1, PUBLISHED_SIDES + 1), repeat=_HALF)
    ],
    np.int32,
)


Cup = tuple[int, int]
"""Luck, and the next handful. It is drawn early, so that the look-up overlaps other work."""


@step
def shaken(luck: int, sides: int) -> Cup:
    if sides == PUBLISHED_SIDES:
        luck = next_luck(luck)
        return luck, int(np.int64(_HANDFULS[below(luck, len(_HANDFULS))]))
    # Larger dice have too many handfuls to list.
    handful = 0
    for _ in range(_HALF):
        luck = next_luck(luck)
        handful = moved_back(handful, 1) | 1 + below(luck, sides)
    return luck, handful


@step
def rolled(cup: Cup, count: int, sides: int) -> tuple[int, Cup]:
    """A die in every lane, of which any `count` in a row are independent."""
    front = cup[1]
    if count > _HALF:
        cup = shaken(cup[0], sides)
    return front | moved_back(cup[1], _HALF), shaken(cup[0], sides)


@step
def face(dice: int, place: int) -> int:
    return dice >> LANE * place & _FLAG - 1


@step
def moved_back(dice: int, places: int) -> int:
    return dice << LANE * places


@step
def first(dice: int, count: int) -> int:
    return dice & _in_front_of(moved_back(1, count))


@step
def note_dice(tape: Tape, dice: int, wanted: int) -> None:
    """Those in a set of lanes."""
    if tape is not None:
        for place in range(LANES):
            if wanted & moved_back(_FLAG, place):
                note(tape, face(dice, place))


@step
def every(count: int) -> int:
    """The set of the first so many pins."""
    return first(_FLAGS, count)


@step
def _front(pins: int) -> int:
    """The first of a set of pins."""
    return pins & -pins


@step
def _in_front_of(pin: int) -> int:
    """Every bit below this one. With no pin, every bit."""
    return pin - 1


@step
def _at_least(high: int, low: int) -> int:
    """The set of lanes where `high` is at least `low`: the others borrow their top bit."""
    return ((high | _FLAGS) - low) & _FLAGS


@step
def _lowered(pins: int, amount: int) -> int:
    """Each lane less an amount, and no less than 0."""
    lowered = (pins | _FLAGS) - amount * _ONES
    tall = lowered & _FLAGS
    return lowered & tall - (tall >> LANE - 1)


@step
def _equal(one: int, other: int) -> int:
    return _FLAGS ^ _at_least(one ^ other, _ONES)


@step
def joined(pins: int, size: int) -> int:
    """The set of pins that are as high as the one before."""
    return _equal(pins, moved_back(pins, 1)) & every(size)


@step
def how_many(pins: int) -> int:
    """Multiplying adds every lane into the last."""
    return face((pins >> LANE - 1) * _ONES, LANES - 1)


@step
def _spread(pins: int, joins: int) -> int:
    """With their neighbours of equal height."""
    return pins | pins << LANE & joins | (pins & joins) >> LANE


@step
def _far_from_an_end(joins: int) -> int:
    """The set of pins that are two or more places from an end of their group."""
    from_first = joins & joins << LANE
    return from_first | from_first >> 2 * LANE


@step
def attack(
    pins: int,
    unset: int,
    joins: int,
    tool: int,
    skill: int,
    slack: int,
    sides: int,
    cup: Cup,
    tape: Tape,
) -> tuple[int, int, int, Cup]:
    """Gives the pins left unset, whether one was over-lifted, the attempts and the cup.

    `tool` is at most the lock's length. With no over-lifting, `slack` is a die's sides.
    """
    too_low, tries, attempts, far = _lowered(pins, slack), skill, 0, _far_from_an_end(joins)
    while True:
        dice, cup = rolled(cup, tool, sides)
        front, attempts = _front(unset), attempts + 1
        window = unset & _in_front_of(moved_back(front, tool))
        note_dice(tape, dice, window)
        hits, low = _equal(pins, dice) & window, _at_least(too_low, dice) & window
        # One spread covers a hit's whole group, unless the hit is far from an end of it.
        if hits & far | low:
            lifted, low = _in_order(hits, low, joins)
            if low:
                return unset ^ lifted, 1, attempts, cup
        else:
            lifted = _spread(hits, joins)
        unset ^= lifted
        tries = skill if lifted & front else tries - 1
        if not tries or not unset:
            return unset, 0, attempts, cup


@step
def _in_order(hits: int, low: int, joins: int) -> tuple[int, int]:
    """Front to back, as far as a low die. One in a group that is already set does no harm."""
    lifted = 0
    while hits & _in_front_of(_front(low)):
        lifted |= _front(hits)
        while _spread(lifted, joins) != lifted:
            lifted = _spread(lifted, joins)
        hits, low = hits & ~lifted, low & ~lifted
    return lifted, low
