"""A position at the start of a turn, as the arrays that `kernel` plays on."""

from typing import NamedTuple

import numpy as np

from pipsmith.games.lockdice.coach.awards import awards
from pipsmith.games.lockdice.coach.coverage import ROLLOUTS
from pipsmith.games.lockdice.coach.odds_kernel import Floats, Ints, lock_table
from pipsmith.games.lockdice.rules.lock import Lock
from pipsmith.games.lockdice.rules.position import Position


class Packed(NamedTuple):
    seats: Ints
    numbers: Ints
    locks: Floats
    """A `lock_table` for each row of `seats`, then for each seat's replacement. Those of locks
    that do not stand are zeros, for the caller to fill."""
    awards: Ints


def packed(state: Position) -> Packed:
    ROLLOUTS.require("Lock Dice's rollout kernel", state.options, state.house)
    house, standing = state.house, state.unopened
    rows = [
        (p.tool, p.skill, p.xp, p.lost_turns, bool(p.lock), _passes(p.lock), not p.rebuilt, seat, 0)
        for seat, p in enumerate(state.seats)
    ]
    rows.append((0, 0, 0, 0, False, _passes(state.challenge), False, state.players, 0))
    builds = state.options.replacements - sum(player.rebuilt for player in state.seats)
    numbers = (state.turn, len(standing), builds, house.xp.level, house.lost_turns)
    challenge = table_of(state, None)
    locks = np.zeros((2 * state.players + 1, *challenge.shape))
    locks[state.players] = challenge
    for owner in standing:
        locks[owner] = table_of(state, owner)
    earned = awards(state.options, house)
    return Packed(np.array(rows, np.int64), np.array(numbers, np.int64), locks, earned)


def replacement_slot(state: Position, seat: int) -> int:
    return state.players + 1 + seat


def table_of(state: Position, owner: int | None) -> Floats:
    return lock_table(state.lock(owner).pins, state.cap(owner), state.options, state.house)


def _passes(lock: Lock | None) -> int:
    return sum(1 << seat for seat in lock.passed) if lock else 0
