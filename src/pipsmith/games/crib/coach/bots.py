"""Cribbage Dice's bots."""

from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.move import Move
from pipsmith.games.crib.rules.state import Crib


def casual(state: Crib, random: Random) -> Move:
    """Make the one swap that gains most, while any gains."""
    moves = state.legal_moves()
    if len(moves) == 1:
        return moves[0]
    # `keep` is last, and wins a tie.
    return max(reversed(moves), key=lambda move: state.play(move).total)


BOTS: dict[str, Bot] = {"casual": casual}
