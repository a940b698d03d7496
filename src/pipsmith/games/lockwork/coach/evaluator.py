"""Lockwork's coach. A point is one Cut, and a life has a price in Cut.

A position's value is the Cut earned, less the lives lost, plus the expected net of the crack in
hand. A crack enters it when the player moves on to it, so a draw changes it only by luck.
"""

from collections.abc import Iterable
from functools import lru_cache

from pipsmith.core.coverage import covered
from pipsmith.core.evaluation import Appraisal, Estimate, Unit
from pipsmith.core.move import Move
from pipsmith.games.lockwork.coach import reasons, shopper, visit
from pipsmith.games.lockwork.coach.coverage import PLANNER
from pipsmith.games.lockwork.coach.planner import expected_net, outlooks
from pipsmith.games.lockwork.coach.purpose import purpose
from pipsmith.games.lockwork.coach.shopper import Bargain, life_price
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.state import Lockwork

POINT_STEPS = (5.0, 20.0, 60.0)
"""About a precision bonus, a dial's Cut, and a small vault's or a real risk to a life."""

_LEAST_ERROR = 1.0
"""No forecast over the rest of a run is exact, even if all of its samples agree."""
_NOISE_ALLOWED_FOR = 1e-6
"""The error of a gap between two moves at the Fence, where `visit` has forgiven the noise."""


def covers(state: Lockwork) -> bool:
    return covered(state, PLANNER)


def _require_coverage(state: Lockwork) -> None:
    if not covers(state):
        PLANNER.require("Lockwork's planner", state.options, state.house)


def unit(state: Lockwork) -> Unit:
    return "points"


def roller(state: Lockwork) -> int:
    return 0


def goes_on(state: Lockwork) -> bool:
    """A visit to the Fence is one choice."""
    return state.arrival is not None


def seat_values(state: Lockwork) -> tuple[Estimate]:
    _require_coverage(state)
    if state.phase not in ("number", "deal", "crack"):
        return (Estimate(_banked(state)),)
    net = expected_net(state, life_price(state))
    return (Estimate(_banked(state) + net.value, net.stderr),)


@lru_cache(maxsize=1024)
def appraise(state: Lockwork) -> tuple[Appraisal, ...]:
    _require_coverage(state)
    match state.phase:
        case "crack" if state.crack:
            return _in_crack(state, state.crack)
        case "fall" if len(state.rail) == 1:
            return (Appraisal(state.legal_moves()[0], _banked(state), 0.0, reasons.LAST_FALL),)
        case "fall":
            return _at_fall(state)
        case "fence" if state.won:
            return _after_win(state)
        case "fence":
            return _at_fence(state)
        case _:
            return ()


def _banked(state: Lockwork) -> float:
    """A failed crack costs its life at once, before anyone is picked to fall."""
    lost = len(state.falls) + (state.phase == "fall")
    return float(state.earned - lost * life_price(state))


def _in_crack(state: Lockwork, crack: Crack) -> tuple[Appraisal, ...]:
    banked, life = _banked(state), life_price(state)
    return tuple(
        Appraisal(
            move,
            banked + outlook.net,
            outlook.stderr,
            reasons.for_turn(crack, move, outlook, "" if place else purpose(state, crack, move)),
            {"crack": outlook.crack, "cut": outlook.cut},
        )
        for place, (move, outlook) in enumerate(outlooks(state, crack, life).items())
    )


def _at_fall(state: Lockwork) -> tuple[Appraisal, ...]:
    bargains = shopper.falls(state, life_price(state))
    level = _level(state, bargains.values())
    return tuple(_appraised(move, it, level, reasons.for_fall(it)) for move, it in bargains.items())


def _at_fence(state: Lockwork) -> tuple[Appraisal, ...]:
    verdicts, appraisals = visit.verdicts(state), []
    level = _level(state, (verdict.bargain for verdict in verdicts.values()))
    for place, (move, verdict) in enumerate(verdicts.items()):
        reason = reasons.for_trade(state, move, verdict, best=not place)
        each = _appraised(move, verdict.bargain, level, reason, behind=verdict.behind)
        appraisals.append(each._replace(gap_stderr=_NOISE_ALLOWED_FOR))
    return tuple(appraisals)


def _level(state: Lockwork, bargains: Iterable[Bargain]) -> float:
    """Dials to come are no part of the value, so the best move keeps it and the rest lose."""
    return _banked(state) - max(bargain.net for bargain in bargains)


def _appraised(move: Move, bargain: Bargain, level: float, reason: str, **more: float) -> Appraisal:
    facts = {"gain": bargain.gain, "price": bargain.price, **more}
    return Appraisal(move, level + bargain.net, max(_LEAST_ERROR, bargain.stderr), reason, facts)


def _after_win(state: Lockwork) -> tuple[Appraisal, ...]:
    """Nothing can lose the win or lower the score, so all moves tie. Retiring ends a bot's run."""
    moves, banked = dict.fromkeys((fence.RETIRE, fence.LEAVE, *state.legal_moves())), _banked(state)
    return tuple(Appraisal(move, banked, _LEAST_ERROR, reasons.after_win(move)) for move in moves)
