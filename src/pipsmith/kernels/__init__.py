"""What the games' Numba kernels share: luck, sets of seats, and a tape of their steps.

`luck` is the state of a random number generator, which each kernel passes along.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pipsmith.kernels.compiler import compiled

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Tape = Ints | None

_HALF_RANGE = 2**32

_Step = TypeVar("_Step", bound=Callable[..., object])


def step(function: _Step, **options: Any) -> _Step:
    """A step allocates nothing, and counting references to its arrays would double its time."""
    return compiled(function, forceinline=True, _nrt=False, **options)


@step
def hashed(key: int) -> int:
    """SplitMix64."""
    bits = (np.uint64(key) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ (bits >> np.uint64(31))))


@step
def game_key(seed: int, number: int) -> int:
    return hashed(hashed(seed) ^ number)


@step
def next_luck(luck: int) -> int:
    """Knuth's 64-bit congruential generator, at a tenth of a hash's cost. Only its top half is fit
    for use, and each game takes a short run of it from a key of its own."""
    return int(np.int64(np.uint64(luck) * np.uint64(0x5851F42D4C957F2D) + np.uint64(1)))


@step
def _halves(number: int) -> tuple[int, int]:
    """Its top 32 bits, and its bottom 32."""
    return number >> 32 & _HALF_RANGE - 1, number & _HALF_RANGE - 1


@step
def below(luck: int, size: int) -> int:
    """A fair choice from 0 to size - 1."""
    return _halves(_halves(luck)[0] * size)[0]


@step
def two_fractions(key: int) -> tuple[float, float]:
    """Uniform between 0 and 1, and never either."""
    top, bottom = _halves(hashed(key))
    return (top + 0.5) / _HALF_RANGE, (bottom + 0.5) / _HALF_RANGE


@step
def next_seat(seat: int, players: int) -> int:
    """A comparison is quicker than a remainder."""
    return seat + 1 if seat + 1 < players else 0


@step
def only(member: int) -> int:
    """A set of small numbers, such as seats, has a bit for each. This is the set of just one."""
    return 1 << member


@step
def has(members: int, member: int) -> int:
    """1 or 0."""
    return members >> member & 1


@step
def note(tape: Tape, value: int) -> None:
    """Write down a die or a choice, so that a test can replay the game on the rules.

    The tape's first entry is how many it holds. With None, this is compiled away.
    """
    if tape is not None:
        tape[0] = min(tape[0] + 1, len(tape) - 1)
        tape[tape[0]] = value
