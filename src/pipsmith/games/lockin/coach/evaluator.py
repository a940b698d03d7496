"""Lock In's coach: exact alone and for two players, estimated for more."""

from math import sqrt

from pipsmith.core.coverage import covered
from pipsmith.core.evaluation import Appraisal, Estimate, Unit
from pipsmith.core.text import counted, percent
from pipsmith.games.lockin.coach.coverage import ODDS, SOLVERS
from pipsmith.games.lockin.coach.outlook import (
    error_scale,
    estimates,
    gap_error,
    is_exact,
    onward,
    stopped,
)
from pipsmith.games.lockin.coach.rivals import LIKELY
from pipsmith.games.lockin.coach.solo import presses_for_points
from pipsmith.games.lockin.rules.state import STOP, LockIn

POINT_STEPS = (0.4, 1.0, 2.0)
"""Near what 2, 5 and 10 points of win chance are worth in a level five-round game."""


def covers(state: LockIn) -> bool:
    return covered(state, ODDS, SOLVERS)


def unit(state: LockIn) -> Unit:
    return "points" if state.players == 1 else "win"


def roller(state: LockIn) -> int:
    return state.turn


def seat_values(state: LockIn) -> list[Estimate]:
    if result := state.result():
        if state.players == 1:
            return [Estimate(float(result["scores"][0]))]
        winners = result["winners"]
        return [Estimate((seat in winners) / len(winners)) for seat in range(state.players)]
    values = onward(state)
    if STOP in state.legal_moves():
        values = max(values, stopped(state), key=lambda views: views[LIKELY, state.turn])
    return estimates(state, values)


def appraise(state: LockIn) -> list[Appraisal]:
    moves = state.legal_moves()
    if not moves:
        return []
    mover, going = state.turn, onward(state)
    if STOP not in moves:
        reason = "Every face is as good as any other." if state.showing else "Open your turn."
        value, stderr = estimates(state, going)[mover]
        return [Appraisal(move, value, stderr, reason) for move in moves]
    stopping, exact = stopped(state), is_exact(state)
    # Most of the doubt about the rivals is common to both moves, so only the gap's error counts.
    stderr = (
        0.0 if exact else error_scale(state) * gap_error((going - stopping)[:, mover]) / sqrt(2)
    )
    appraisals = []
    for move, views, (reason, facts) in zip(
        moves, (going, stopping), (_going_on(state), _stopping(state)), strict=True
    ):
        value, own_error = estimates(state, views)[mover]
        doubt = {} if exact else {"value_stderr": own_error}
        appraisals.append(Appraisal(move, value, stderr, reason, facts | doubt))
    # When the win is not at stake, the natural move is the one that scores more.
    return appraisals if presses_for_points(state) else appraisals[::-1]


def _going_on(state: LockIn) -> tuple[str, dict[str, float]]:
    none, _, more = state.house.odds(state.aside)
    dice = counted(state.house.dice - state.aside, "die", "dice")
    hit, facts = percent(1 - none), {"hit_chance": 1 - none}
    if state.phase == "hit":
        return f"The roll is free, and hits {hit} of the time with {dice}.", facts
    if more:
        extra = f"; {percent(more)} of rolls earn it back"
    else:
        extra = f", for {state.house.points(state.house.dice, spent=True)} points"
    return f"A chip buys {hit} to hit with {dice}{extra}.", facts


def _stopping(state: LockIn) -> tuple[str, dict[str, float]]:
    points = state.house.points(state.aside, spent=state.spent)
    facts: dict[str, float] = {"points": points}
    banked = f"You bank {counted(points, 'point')}"
    if state.players > 1 and (result := state.play(STOP).result()):
        winners = result["winners"]
        won = "win" if len(winners) == 1 else "share the win"
        return f"{banked} and {won if state.turn in winners else 'lose'}.", facts
    if state.phase == "hit":
        return f"{banked} and pass up a free roll.", facts
    return f"{banked} and keep {counted(state.chips[state.turn].in_play, 'chip')}.", facts
