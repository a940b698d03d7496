"""Lock Dice's coach: exact for two players where `duel` applies, and by rollouts elsewhere."""

from math import sqrt

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.core.evaluation import TIE, Appraisal, Estimate, Unit
from pipsmith.games.lockdice.coach.coverage import ODDS, ROLLOUTS
from pipsmith.games.lockdice.coach.reasons import reason
from pipsmith.games.lockdice.coach.rollouts import batch_games
from pipsmith.games.lockdice.coach.values import move_value, value
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.kernels import Floats

POINT_STEPS = (2.0, 5.0, 10.0)
"""The protocol asks for these, though Lock Dice is always played for the win."""

CLEAR_GAIN = 2
"""A rekey is preferred only when it gains this many standard errors."""


def covers(state: LockDice) -> bool:
    """What the duel lacks is rolled out, so that need not cover it."""
    return covered(state, ODDS, ROLLOUTS)


def unit(state: LockDice) -> Unit:
    return "win"


def roller(state: LockDice) -> int:
    return state.turn


def seat_values(state: LockDice) -> list[Estimate] | None:
    if state.setting_up:
        return None
    return [Estimate(float(each.mean()), _own_error(state, each)) for each in value(state).T]


def appraise(state: LockDice) -> list[Appraisal]:
    # Of equal swaps, leaving the locks alone is the natural one.
    moves = sorted(state.legal_moves(), key=lambda move: move.verb != "keep")
    if not isinstance(seat := state.actor, int):
        return []
    batches = [move_value(state, move)[:, seat] for move in moves]
    means = [float(each.mean()) for each in batches]
    # A bot that rekeyed on noise would keep losing levels, and stall the game.
    plain = max((i for i, move in enumerate(moves) if move.verb != "rekey"), key=means.__getitem__)
    for index, move in enumerate(moves):
        gain = means[index] - means[plain]
        noise = CLEAR_GAIN * _stderr(batches[index] - batches[plain]) if move.verb == "rekey" else 0
        if 0 < gain < noise:
            means[index] = means[plain]
    errors = _paired_errors(state, batches, best=means.index(max(means)))
    return [
        Appraisal(move, mean, error, *reason(state, move))
        for move, mean, error in zip(moves, means, errors, strict=True)
    ]


def _stderr(batches: Floats) -> float:
    return float(np.std(batches, ddof=1)) / sqrt(len(batches)) if len(batches) > 1 else 0.0


def _own_error(state: LockDice, batches: Floats) -> float:
    """Batches that all agree are no proof: the next game played could differ."""
    if len(batches) > 1 and _stderr(batches) < TIE:
        return 1 / (len(batches) * batch_games(state))
    return _stderr(batches)


def _paired_errors(state: LockDice, batches: list[Floats], best: int) -> list[float]:
    """Errors such that a move's and the best move's, in quadrature, make that of their gap."""
    gaps = [_stderr(each - batches[best]) for each in batches]
    if max(gaps) < TIE:
        return [_own_error(state, each) for each in batches]
    shared = min(gap for gap in gaps if gap >= TIE) / sqrt(2)
    return [sqrt(gap**2 - shared**2) if gap >= TIE else shared for gap in gaps]
