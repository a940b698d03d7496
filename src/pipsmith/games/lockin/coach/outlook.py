"""Every seat's value through one turn, by whichever solver suits the number of players."""

from functools import cache, lru_cache
from math import hypot

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.core.state import replace
from pipsmith.games.lockin.coach.coverage import SOLVERS
from pipsmith.games.lockin.coach.duel import check_duel, duel_ending, solve_duel
from pipsmith.games.lockin.coach.field import field_ending, last_starter
from pipsmith.games.lockin.coach.rivals import LIKELY, check_reach
from pipsmith.games.lockin.coach.solo import points_to_come
from pipsmith.games.lockin.coach.tables import Floats, own_house, seat_tables
from pipsmith.games.lockin.coach.turn import Ending, Turn, solve_turn
from pipsmith.games.lockin.rules.state import LockIn

LEAST_ERROR = 1e-3
GAP_ERROR = 0.05
"""The views can agree and all be wrong: by a little, and by this part of a gap between two moves.

Both are set so that two stated errors cover about 95% of the true ones, which are known for two
players. `benchmarks/lockin_field.py` checks that.
"""
OPEN_ORDER_ERROR = 3
"""What errors are multiplied by until the last round's starter is known. No view has a player hang
back so as not to start it. It is set in the same way."""


def is_exact(state: LockIn) -> bool:
    """With more than two players, only once every rival has finished."""
    return state.players <= 2 or state.is_last_turn


def check_solvable(start: LockIn) -> None:
    """Refuse a game that its solver would, without solving. Alone, no house is too large."""
    if start.players == 2:
        check_duel(start.house, start.rounds)
    elif start.players > 2:
        for seat in range(start.players):
            check_reach(seat_tables(start.house, seat), start.rounds)


def error_scale(state: LockIn) -> int:
    return OPEN_ORDER_ERROR if last_starter(state) is None else 1


def estimates(state: LockIn, views: Floats) -> list[Estimate]:
    """Each seat's, from [view, seat]."""
    values = views[LIKELY].tolist()
    if is_exact(state):
        return list(map(Estimate, values))
    # A middle seat's views can cancel out, but it still has its part of the mover's error.
    part = view_error(views[:, state.turn]) / max(1 - values[state.turn], LEAST_ERROR)
    errors = [
        max(view_error(views[:, seat]), (seat != state.turn) * part * value)
        for seat, value in enumerate(values)
    ]
    # No share's error can be over a half.
    scale = error_scale(state)
    return [
        Estimate(value, min(0.5, scale * error))
        for value, error in zip(values, errors, strict=True)
    ]


def gap_error(gaps: Floats) -> float:
    """The error of a difference between two moves, from [view]."""
    return hypot(view_error(gaps), GAP_ERROR * gaps[LIKELY])


def view_error(views: Floats) -> float:
    """The view furthest from the likely one is taken to be two standard errors away."""
    return max(LEAST_ERROR, float(np.abs(views - views[LIKELY]).max()) / 2)


def onward(state: LockIn) -> Floats:
    """[view, seat], when the mover goes on: by rolling, locking or spending, or in mid-roll."""
    turn = _turn(state)
    pile = turn.tables.piles[state.chips[state.turn]]
    if state.phase == "miss":
        return np.asarray(turn.roll[1, state.aside, turn.tables.spend[pile]])
    rolling = turn.roll[int(state.spent), state.aside] if state.aside else turn.start
    return np.asarray(rolling[pile])


def stopped(state: LockIn) -> Floats:
    """[view, seat], when the mover stops."""
    turn = _turn(state)
    return np.asarray(turn.stop[state.aside, turn.tables.piles[state.chips[state.turn]]])


def _turn(state: LockIn) -> Turn:
    # A turn is solved for all of the mover's piles, so its positions share one key.
    chips = list(state.chips)
    chips[state.turn] = next(iter(seat_tables(state.house, state.turn).piles))
    start = LockIn(state.options, state.house, state.scores, tuple(chips), state.round, state.turn)
    return _solved(replace(start, starter=state.starter))


@lru_cache(maxsize=64)
def _solved(state: LockIn) -> Turn:
    SOLVERS.require("Lock In's solver", state.options)
    tables = seat_tables(state.house, state.turn)
    ending = cache({1: _solo_ending, 2: _duel_ending}.get(state.players, field_ending)(state))
    own = solve_turn(tables, lambda points: ending(points)[..., state.turn])
    return solve_turn(tables, ending, (own.gains() > 0)[..., None])


def _solo_ending(state: LockIn) -> Ending:
    later = points_to_come(own_house(state.house, 0), state.rounds - state.round)[:, None, None]
    return lambda points: state.scores[0] + points + later


def _duel_ending(state: LockIn) -> Ending:
    mover, rival = state.turn, 1 - state.turn
    number = 2 * (state.round - 1) + state.place(mover)
    following = solve_duel(state.house, state.rounds)[number + 1]
    lead = np.array([state.scores[mover] - state.scores[rival]])
    shares = duel_ending(state.house, following, number, mover, lead)
    rival_pile = seat_tables(state.house, rival).piles[state.chips[rival]]

    def ending(points: int) -> Floats:
        share = shares(points)[:, rival_pile]
        return np.stack([1 - share, share] if mover else [share, 1 - share], axis=2)

    return ending
