"""The simulator's rules and table as records, and the two kinds of step: a roll and a choice."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.kernels import Ints, Tape, below, has, next_luck, note, step
from pipsmith.kernels.counting import DECISIONS, STEPS


class Rules(NamedTuple):
    players: int
    casual: int
    """The set of seats that are not random."""
    sides: int
    share: int
    personal_pins: int
    replacements: int
    rekey: bool
    difficulty: bool
    heights_matter: bool
    margin: int
    tool: int
    skill: int
    top: int
    level_xp: int
    lost_turns: int
    personal_cap: int
    challenge_cap: int
    awards: Ints


class Player:
    tool: int
    skill: int
    xp: int
    lost_turns: int
    anchor: int
    rebuilt: int


class Lock:
    pins: int
    length: int
    every_pin: int
    joins: int
    groups: int
    difficulty: int
    passed: int
    """The set of seats that need no check on it."""


class Game:
    luck: int
    handful: int
    unopened: int
    """The set of seats that have a lock."""
    by_groups: int
    """The seats, filed by how many groups their locks have."""
    starter: int
    leader: int


def records(kind: type, count: int) -> Any:
    """Zeros with a class's fields. Numba reads these by name, as fast as a plain array."""
    fields = np.dtype([(name, np.int64) for name in kind.__annotations__], align=True)
    return np.zeros(count, fields).view(np.recarray)


class Table(NamedTuple):
    players: Sequence[Player]
    locks: Sequence[Lock]
    """Each seat's, and then the Challenge Lock."""
    game: Game
    counts: Ints
    leaders: Ints
    tape: Tape


@step
def draw(table: Table, size: int) -> int:
    table.game.luck = next_luck(table.game.luck)
    return below(table.game.luck, size)


@step
def roll(rules: Rules, table: Table, count: int) -> int:
    dice, cup = lanes.rolled((table.game.luck, table.game.handful), count, rules.sides)
    table.game.luck, table.game.handful = cup
    lanes.note_dice(table.tape, dice, lanes.every(count))
    table.counts[STEPS] += 1
    return lanes.first(dice, count)


@step
def choose(rules: Rules, table: Table, seat: int, moves: int, casual_choice: int) -> int:
    if moves == 1:
        return 0
    choice = casual_choice if has(rules.casual, seat) else draw(table, moves)
    note(table.tape, choice)
    table.counts[DECISIONS] += 1
    return choice
