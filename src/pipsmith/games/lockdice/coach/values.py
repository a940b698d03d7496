"""What a position is worth to each seat.

Values are batches by seats: one row when exact, and otherwise a row for each batch of rollouts.
Only the start of a turn is looked up or played out. The rest is an exact mix of such positions.
"""

from functools import lru_cache

import numpy as np

from pipsmith.core.move import Move
from pipsmith.games.lockdice.coach import duel
from pipsmith.games.lockdice.coach.endings import endings
from pipsmith.games.lockdice.coach.odds_kernel import FAILED_OPEN, OPEN, PASS, lock_row
from pipsmith.games.lockdice.coach.rollouts import rollouts, screening
from pipsmith.games.lockdice.rules.moves import KEEP, WAIT, lock_owner
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.kernels import Floats


def value(state: LockDice) -> Floats:
    """Of any position once the locks are rolled."""
    match state.phase:
        case "check" | "attack" | "attempt":
            return np.asarray(sum(chance * settled(after) for chance, after in endings(state)))
        case "key":
            rolls, sides = state.chance().outcomes(), state.house.sides
            return np.asarray(sum(ways / sides * value(state.play(roll)) for roll, ways in rolls))
        case "swap":
            return settled(state.play(_likely_swap(state)))
        case "building":
            return rollouts(_with_any_dice(state), (state.turn,))
        case _:
            return settled(state)


def move_value(state: LockDice, move: Move) -> Floats:
    after = state.play(move)
    if move.verb == "anchor":
        unrolled = tuple(seat for seat in range(state.players) if seat not in state.unopened)
        while after.phase != "turn":
            after = after.play("anchor 1") if after.phase == "anchor" else _with_any_dice(after)
        return rollouts(after, unrolled)
    return value(after)


@lru_cache(maxsize=8192)
def settled(state: LockDice) -> Floats:
    """Of a position between attacks."""
    if result := state.result():
        return np.array([result["scores"]], np.float64)
    moves = state.legal_moves()
    if state.phase == "level" or moves == (WAIT,):
        seat = state.turn if state.levelling is None else state.levelling
        choices = [settled(state.play(move)) for move in moves]
        return max(choices, key=lambda each: each[:, seat].mean())
    if duel.objection(state.options, state.house):
        return rollouts(state)
    chance = duel.first_seat_chance(state)
    return np.array([[chance, 1 - chance]])


def _with_any_dice(state: LockDice) -> LockDice:
    return state.play(state.chance().deal(lambda sides: 0))


@lru_cache(maxsize=1024)
def _likely_swap(state: LockDice) -> Move:
    """A rekey has dozens of uses for each die, so only those that change most are played out: the
    swaps that most ease and most harden the Challenge Lock, the mover's lock and a rival's."""
    seat = state.turn
    kinds: dict[str, dict[Move, float]] = {}
    for move in state.legal_moves():
        if move != KEEP:
            owner = lock_owner(move.words[0])
            kind = "challenge" if owner is None else "own" if owner == seat else "rival"
            change = _ease(state.play(move), owner) / _ease(state, owner)
            if change != 1:
                kinds.setdefault(kind, {})[move] = change
    extremes = [end(each, key=each.__getitem__) for each in kinds.values() for end in (min, max)]
    return max(dict.fromkeys([KEEP, *extremes]), key=lambda m: screening(state.play(m))[seat])


def _ease(state: LockDice, owner: int | None) -> float:
    """The mover's chance to open a lock, were its check still to pass."""
    player, pins = state.seats[state.turn], state.lock(owner).pins
    row = lock_row(pins, state.cap(owner), state.options, state.house, player.tool, player.skill)
    return float(row[PASS] * row[OPEN] + (1 - row[PASS]) * row[FAILED_OPEN])
