"""A lock's odds at every pair of levels, for the kernels: `odds` restated for fresh attacks."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pipsmith.games.lockdice.coach.odds import check_chance
from pipsmith.games.lockdice.rules.house import SIDES, House, Options
from pipsmith.games.lockdice.rules.lock import Lock, Pins
from pipsmith.kernels.compiler import compiled

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

NONE, OPEN, FAILED_NONE, FAILED_OPEN, PASS = range(5)
"""A table's columns: the odds with the levels, those after a failed check, and the check's."""


def lock_table(pins: Pins, cap: int, options: Options, house: House) -> Floats:
    """Indexed by Tool, Skill and column. `cap` is the most that the lock's difficulty can be."""
    difficulty = Lock(pins).difficulty(cap) if options.difficulty else 0
    margin = house.overlift_margin if options.overlift else SIDES
    return _table(pins, difficulty, margin, house.levels.top)


@lru_cache(maxsize=4096)
def _table(pins: Pins, difficulty: int, margin: int, top: int) -> Floats:
    table = np.zeros((top + 1, top + 1, PASS + 1))
    _fill(table, np.array(pins, np.int64), margin, SIDES)
    table[:, :, PASS] = [[check_chance(tool, difficulty)] for tool in range(top + 1)]
    return table


@compiled
def _fill(table: Floats, pins: Ints, margin: int, sides: int) -> None:
    for tool in range(1, len(table)):
        for skill in range(1, len(table)):
            row, slack = table[tool, skill], margin * min(tool, skill)
            for column, width, tries in ((NONE, tool, skill), (FAILED_NONE, 1, 1)):
                row[column], row[column + 1] = _fresh(pins, width, tries, slack, sides)


@compiled
def _fresh(pins: Ints, tool: int, skill: int, slack: int, sides: int) -> tuple[float, float]:
    """The chances of setting nothing and of opening. A mask has a bit for each group that is
    set, counted from the front's."""
    size = len(pins)
    groups = np.zeros(size, np.int64)
    for place in range(1, size):
        groups[place] = groups[place - 1] + (pins[place] != pins[place - 1])
    arrivals = np.zeros((groups[-1] + 2, 1 << min(tool, size)))
    arrivals[0, 0], none = 1.0, 0.0
    for front in range(size):
        first = groups[front]
        if front and first == groups[front - 1]:
            continue
        end = min(size, front + tool)
        masks = 2 << (groups[end - 1] - first)
        for _ in range(skill):
            for place in range(front, end):
                bit, too_low = 1 << (groups[place] - first), max(0, pins[place] - slack)
                if not front:
                    none += arrivals[0, 0] * too_low / sides
                for mask in range(masks):
                    if not mask & bit:
                        face = arrivals[first, mask] / sides
                        arrivals[first, mask | bit] += face
                        arrivals[first, mask] = face * (sides - 1 - too_low)
            for mask in range(1, masks, 2):
                passed = 1
                while mask >> passed & 1:
                    passed += 1
                arrivals[first + passed, mask >> passed] += arrivals[first, mask]
                arrivals[first, mask] = 0.0
    return none + arrivals[0, 0], arrivals[-1, 0]
