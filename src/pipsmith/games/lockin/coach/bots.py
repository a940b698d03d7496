"""Lock In's bots."""

from collections.abc import Mapping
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
    return _to_win(state) or (SPEND if state.house.dice - state.aside >= _SAFE_DICE else STOP)


def steady(state: LockIn, random: Random) -> Move:
    """Play for the most points in this house, heeding rivals only on the game's last turn."""
    moves = state.legal_moves()
    if STOP not in moves or not covered(state, SOLVERS):
        return casual(state, random)
    from pipsmith.games.lockin.coach.solo import presses_for_points

    return _to_win(state) or (moves[0] if presses_for_points(state) else STOP)


def _to_win(state: LockIn) -> Move | None:
    """After a miss on the game's last turn, anyone can see whether stopping would lose."""
    if state.phase == "miss" and state.players > 1 and (ending := state.play(STOP).result()):
        return STOP if state.turn in ending["winners"] else SPEND
    return None


def require_playable(level: str, start: LockIn) -> None:
    if level == "best" and covered(start, SOLVERS):
        # The solvers load NumPy, which `casual` can do without.
        from pipsmith.games.lockin.coach.outlook import check_solvable

        check_solvable(start)


BOTS: dict[str, Bot] = {"casual": casual, "steady": steady}

HABITS: Mapping[str, tuple[str, ...]] = {
    "casual": (
        "dice", "sides", "chips_in_play", "chips_in_reserve", "extra_chips",
        "chip_points", "one_short_bonus", "full_bonus", "perfect_bonus",
    ),
}  # fmt: skip
"""`casual` pays for five dice or more, whatever the odds, the chips held and what each is worth."""
