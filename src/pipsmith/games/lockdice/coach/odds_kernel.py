"""A lock's odds at every pair of levels, for the kernels: `odds` restated for fresh attacks."""

from functools import lru_cache

import numpy as np

from pipsmith.games.lockdice.coach.odds import check_chance
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.lock import Lock, Pins
from pipsmith.kernels import Floats, Ints, has, only
from pipsmith.kernels.compiler import compiled

NONE, OPEN, FAILED_NONE, FAILED_OPEN, PASS = range(5)
"""A table's columns: the odds with the levels, those after a failed check, and the check's."""


def lock_table(pins: Pins, cap: int, options: Options, house: House) -> Floats:
    """Indexed by Tool, Skill and column. `cap` is the most that the lock's difficulty can be."""
    return _table(pins, *_hindrances(pins, cap, options, house), house.levels.top, house.sides)


def lock_row(pins: Pins, cap: int, options: Options, house: House, tool: int, skill: int) -> Floats:
    """One row of `lock_table`, without the cost of the rest."""
    difficulty, margin = _hindrances(pins, cap, options, house)
    row = np.zeros(PASS + 1)
    _fill_row(row, np.array(pins, np.int64), tool, skill, margin, house.sides)
    row[PASS] = check_chance(tool, difficulty, house.sides)
    return row


def _hindrances(pins: Pins, cap: int, options: Options, house: House) -> tuple[int, int]:
    """The difficulty and the margin for over-lifting. Each is harmless without its variant."""
    difficulty = Lock(pins).difficulty(cap) if options.difficulty else 0
    return difficulty, house.overlift_margin if options.overlift else house.sides


@lru_cache(maxsize=4096)
def _table(pins: Pins, difficulty: int, margin: int, top: int, sides: int) -> Floats:
    table = np.zeros((top + 1, top + 1, PASS + 1))
    _fill(table, np.array(pins, np.int64), margin, sides)
    table[:, :, PASS] = [[check_chance(tool, difficulty, sides)] for tool in range(top + 1)]
    return table


@compiled
def _fill(table: Floats, pins: Ints, margin: int, sides: int) -> None:
    for tool in range(1, len(table)):
        for skill in range(1, len(table)):
            _fill_row(table[tool, skill], pins, tool, skill, margin, sides)


@compiled
def _fill_row(row: Floats, pins: Ints, tool: int, skill: int, margin: int, sides: int) -> None:
    slack = margin * min(tool, skill)
    for column, width, tries in ((NONE, tool, skill), (FAILED_NONE, 1, 1)):
        row[column], row[column + 1] = _fresh(pins, width, tries, slack, sides)


@compiled
def _fresh(pins: Ints, tool: int, skill: int, slack: int, sides: int) -> tuple[float, float]:
    """The chances of setting nothing and of opening. `lifted` has a bit for each group that is
    set, counted from the front's. So it is odd when the front is set."""
    size = len(pins)
    groups = np.zeros(size, np.int64)
    for place in range(1, size):
        groups[place] = groups[place - 1] + (pins[place] != pins[place - 1])
    arrivals = np.zeros((groups[-1] + 2, 2 ** min(tool, size)))
    arrivals[0, 0], none = 1.0, 0.0
    for front in range(size):
        first = groups[front]
        if front and first == groups[front - 1]:
            continue
        end = min(size, front + tool)
        subsets = only(groups[end - 1] - first + 1)
        for _ in range(skill):
            for place in range(front, end):
                group, too_low = groups[place] - first, max(0, pins[place] - slack)
                if not front:
                    none += arrivals[0, 0] * too_low / sides
                for lifted in range(subsets):
                    if not has(lifted, group):
                        face = arrivals[first, lifted] / sides
                        arrivals[first, lifted | only(group)] += face
                        arrivals[first, lifted] = face * (sides - 1 - too_low)
            for lifted in range(1, subsets, 2):
                advance = 1
                while has(lifted, advance):
                    advance += 1
                arrivals[first + advance, lifted >> advance] += arrivals[first, lifted]
                arrivals[first, lifted] = 0.0
    return none + arrivals[0, 0], arrivals[-1, 0]
