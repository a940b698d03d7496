"""A position at the start of a turn, as the arrays that `kernel` plays on."""

import numpy as np

from pipsmith.games.lockdice.coach import kernel
from pipsmith.games.lockdice.coach.awards import awards
from pipsmith.games.lockdice.coach.coverage import ROLLOUTS
from pipsmith.games.lockdice.coach.odds_kernel import lock_table
from pipsmith.games.lockdice.rules.lock import Lock
from pipsmith.games.lockdice.rules.position import Position
from pipsmith.kernels import Floats


def packed(state: Position) -> kernel.Table:
    ROLLOUTS.require("Lock Dice's rollout kernel", state.options, state.house)
    house, unopened = state.house, state.unopened
    seats = np.zeros((state.players + 1, kernel.TURNS + 1), np.int64)
    for row, player in zip(seats, state.seats, strict=False):
        row[kernel.TOOL], row[kernel.SKILL], row[kernel.XP] = player.tool, player.skill, player.xp
        row[kernel.LOST], row[kernel.MAY_BUILD] = player.lost_turns, not player.rebuilt
        row[kernel.HAS_LOCK], row[kernel.PASSED] = bool(player.lock), _passes(player.lock)
    seats[-1, kernel.PASSED], seats[:, kernel.LOCK] = _passes(state.challenge), range(len(seats))
    builds = state.options.replacements - sum(player.rebuilt for player in state.seats)
    numbers = (state.turn, len(unopened), builds, house.xp.level, house.lost_turns)
    challenge = table_of(state, None)
    locks = np.zeros((2 * state.players + 1, *challenge.shape))
    locks[state.players] = challenge
    for owner in unopened:
        locks[owner] = table_of(state, owner)
    earned = awards(state.options, house)
    return kernel.Table(seats, np.array(numbers, np.int64), locks, earned)


def replacement_slot(state: Position, seat: int) -> int:
    return state.players + 1 + seat


def table_of(state: Position, owner: int | None) -> Floats:
    return lock_table(state.lock(owner).pins, state.cap(owner), state.options, state.house)


def _passes(lock: Lock | None) -> int:
    return sum(2**seat for seat in lock.passed) if lock else 0
