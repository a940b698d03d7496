"""The simulator's rules and table as arrays, and the two kinds of step: a roll and a choice."""

from typing import NamedTuple

import numpy as np

from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.games.lockdice.lab.statistics import PHASES
from pipsmith.games.lockdice.rules.house import DICE_EACH
from pipsmith.kernels import DECISIONS, SHARED, STEPS, Ints, Tape, below, note, onward, step

OWN = (
    "attacks", "blank", "overlifted", "checks", "passed", "waits", "lost", "idle",
    "raised", "rekeys", "builds", "tool", "skill",
)  # fmt: skip
(
    ATTACKS, BLANK, OVERLIFTED, CHECKS, CHECKS_PASSED, WAITS, LOST_TURNS, IDLE,
    RAISED, REKEYS, BUILDS, WINNING_TOOL, WINNING_SKILL, PHASE,
) = range(len(SHARED), len(SHARED) + len(OWN) + 1)  # fmt: skip
ORDER = PHASE + len(PHASES)

TOOL, SKILL, XP, LOST, ANCHOR, REBUILT = range(6)
PINS, SIZE, EVERY, JOINS, DIFFICULTY, PASSED = range(6, 12)
"""The columns of `seats`, whose last row is the Challenge Lock's. PASSED has a bit for each seat
that needs no check on the row's lock."""
LUCK, HANDFUL, STANDING, BY_GROUPS, STARTER, LEADER = range(6)
"""The entries of `numbers`. STANDING has a bit for each seat whose lock stands, and
BY_GROUPS a byte of seats for each number of groups that a personal lock can have."""
EACH_BYTE = sum(1 << 8 * groups for groups in range(DICE_EACH + 1))

SEATS_IN = np.array([seats.bit_count() for seats in range(256)], np.int8)
NTH_SEAT = np.array(
    [sorted(range(8), key=lambda seat: not seats >> seat & 1) for seats in range(256)], np.int8
)


class Rules(NamedTuple):
    players: int
    casual: int
    """A bit for each seat that is not random."""
    share: int
    replacements: int
    rekey: bool
    difficulty: bool
    margin: int
    tool: int
    skill: int
    top: int
    level_xp: int
    lost_turns: int
    personal_cap: int
    challenge_cap: int
    awards: Ints


class Table(NamedTuple):
    seats: Ints
    numbers: Ints
    counts: Ints
    leaders: Ints
    tape: Tape


@step
def draw(table: Table, size: int) -> int:
    table.numbers[LUCK] = onward(table.numbers[LUCK])
    return below(table.numbers[LUCK], size)


@step
def roll(table: Table, count: int) -> int:
    numbers = table.numbers
    dice, cup = lanes.rolled((numbers[LUCK], numbers[HANDFUL]), count)
    numbers[LUCK], numbers[HANDFUL] = cup
    lanes.note_dice(table.tape, dice, lanes.every(count))
    table.counts[STEPS] += 1
    return lanes.first(dice, count)


@step
def choose(rules: Rules, table: Table, seat: int, moves: int, casual_choice: int) -> int:
    if moves == 1:
        return 0
    casual = rules.casual >> seat & 1
    choice = casual_choice if casual else draw(table, moves)
    note(table.tape, choice)
    table.counts[DECISIONS] += 1
    return choice
