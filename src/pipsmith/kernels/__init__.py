"""What the games' Numba kernels share: luck, a tape of their steps, and the lab's own counts."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pipsmith.kernels.compiler import compiled

Ints = NDArray[np.int64]
Tape = Ints | None

SHARED = ("steps", "decisions", "turns", "finished", "lead_changes", "led", "comebacks")
STEPS, DECISIONS, TURNS, FINISHED, LEAD_CHANGES, LED, COMEBACKS = range(len(SHARED))
"""The first of a simulator's counts."""

NOBODY = -1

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
def onward(luck: int) -> int:
    """Knuth's 64-bit congruential generator, at a tenth of a hash's cost. Only its top half is fit
    for use, and each game takes a short run of it from a key of its own."""
    return int(np.int64(np.uint64(luck) * np.uint64(0x5851F42D4C957F2D) + np.uint64(1)))


@step
def below(luck: int, size: int) -> int:
    """A fair choice from 0 to size - 1, made by the top 32 bits."""
    return (luck >> 32 & 0xFFFFFFFF) * size >> 32


@step
def note(tape: Tape, value: int) -> None:
    """Write down a die or a choice, so that a test can replay the game on the rules.

    The tape's first entry is how many it holds. With None, this is compiled away.
    """
    if tape is not None:
        tape[0] = min(tape[0] + 1, len(tape) - 1)
        tape[tape[0]] = value


@step
def count_turn(counts: Ints, leaders: Ints, leader: int) -> None:
    """`leaders` has who led after each number of turns. NOBODY leaves the lead where it was."""
    last = leaders[counts[TURNS]]
    counts[LEAD_CHANGES] += (leader != last) & (leader != NOBODY) & (last != NOBODY)
    counts[TURNS] += 1
    leaders[counts[TURNS]] = last if leader == NOBODY else leader


@step
def count_finish(counts: Ints, leaders: Ints, winners: int) -> None:
    """`winners` has a bit for each."""
    counts[FINISHED] = 1
    halfway = leaders[counts[TURNS] // 2]
    if halfway != NOBODY:
        counts[LED], counts[COMEBACKS] = 1, 1 - (winners >> halfway & 1)


@step
def file_away(counts: Ints, columns: Ints, game: int) -> None:
    """Move one game's counts to [count, game], and clear them for the next."""
    for count in range(len(counts)):
        columns[count, game], counts[count] = counts[count], 0
