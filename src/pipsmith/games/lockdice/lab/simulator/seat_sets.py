"""Sets of seats, with a bit for each."""

import numpy as np

from pipsmith.kernels import only, step

_SEATS, _EVERYONE = 8, 0b1111_1111
_SETS = range(_EVERYONE + 1)
_COUNTS = np.array([seats.bit_count() for seats in _SETS], np.int8)
_IN_ORDER = np.array(
    [sorted(range(_SEATS), key=lambda seat: not seats >> seat & 1) for seats in _SETS], np.int8
)
_EACH_BYTE = 0x0101_0101_0101_0101
LAST_FILE = 7


@step
def as_index(number: int) -> int:
    """A seat or a set of them, which Numba now sees is not negative. That spares it a test."""
    return number & _EVERYONE


@step
def count(seats: int) -> int:
    return int(np.int64(_COUNTS[as_index(seats)]))


@step
def several(seats: int) -> bool:
    """Whether any is left when the lowest is taken out."""
    return seats & seats - 1 != 0


@step
def nth(seats: int, place: int) -> int:
    return int(np.int64(_IN_ORDER[as_index(seats), as_index(place)]))


@step
def before(seat: int) -> int:
    return only(seat) - 1


@step
def filed(by_number: int, seat: int, number: int) -> int:
    """`by_number` is a set of seats for each number up to LAST_FILE. This moves a seat to one."""
    return by_number & ~(_EACH_BYTE << seat) | only(seat) << _SEATS * number


@step
def with_least(by_number: int, seats: int) -> int:
    """Those of these seats that are filed under the lowest number."""
    found = by_number & seats * _EACH_BYTE
    for bits in (4 * _SEATS, 2 * _SEATS, _SEATS):
        found >>= bits * (found & before(bits) == 0)
    return as_index(found)
