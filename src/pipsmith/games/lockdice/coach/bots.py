"""Lock Dice's bots."""

from collections.abc import Mapping
from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.move import Move
from pipsmith.games.lockdice.rules.moves import KEEP, lock_owner
from pipsmith.games.lockdice.rules.state import LockDice


def casual(state: LockDice, random: Random) -> Move:
    """Attack the simplest lock, keep Tool and Skill level, and never build or rekey."""
    moves = state.legal_moves()
    match state.phase:
        case "anchor":
            # A tall first pin is the easiest to over-lift.
            own = [state.challenge.pins[place] for place in state.share(state.turn)]
            return moves[own.index(max(own))]
        case "turn" if picks := [move for move in moves if move.verb == "pick"]:
            random.shuffle(picks)
            return min(picks, key=lambda move: _hardness(state, lock_owner(move.words[0])))
        case "level":
            assert state.levelling is not None
            player = state.seats[state.levelling]
            return moves[-1] if player.skill <= player.tool else moves[0]
        case "swap":
            return KEEP
        case _:
            return moves[0]


def _hardness(state: LockDice, owner: int | None) -> tuple[int, int]:
    check = state.difficulty(owner) if state.needs_check(state.turn, owner) else 0
    return check, state.lock(owner).groups


BOTS: dict[str, Bot] = {"casual": casual}

HABITS: Mapping[str, tuple[str, ...]] = {
    "casual": ("sides", "lock_dice", "levels.top", "overlift_margin")
}
"""It reads the locks as they are, but keeps its levels even. These keys settle what that costs."""
