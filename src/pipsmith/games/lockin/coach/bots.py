"""Lock In's bots."""

from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.games.lockin.coach.coverage import SOLVERS
from pipsmith.games.lockin.rules.state import SPEND, STOP, LockIn

_SAFE_DICE = 5


def casual(state: LockIn, random: Random) -> Move:
    """Roll while it is free. Pay while a hit is likely, or when stopping is sure to lose."""
    if state.phase != "miss":
        return state.legal_moves()[0]
    if state.players > 1 and (ending := state.play(STOP).result()):
        return STOP if state.turn in ending["winners"] else SPEND
    return SPEND if state.house.dice - state.aside >= _SAFE_DICE else STOP


def require_playable(level: str, start: LockIn) -> None:
    if level == "best" and covered(start, SOLVERS):
        # The solvers load NumPy, which the other bots can do without.
        from pipsmith.games.lockin.coach.outlook import check_solvable

        check_solvable(start)


BOTS: dict[str, Bot] = {"casual": casual}
