"""Values a roll exactly: a position is worth the best arrangement that can still be reached.

An arrangement is worth its result. Once it meets a target its triggers also count, at the points
that they cost, so one that no other beats is worth as much as the highest.
"""

from pipsmith.core.coverage import covered
from pipsmith.core.evaluation import Appraisal, Estimate, Unit
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.crib.coach.arrangements import Arrangement, arrangements, in_words, traded
from pipsmith.games.crib.coach.coverage import ARRANGEMENTS, ODDS
from pipsmith.games.crib.coach.odds import odds
from pipsmith.games.crib.rules.state import KEEP, ROLL, Crib

POINT_STEPS = (1.0, 3.0, 6.0)
"""Any loss at all; more than a missed pair or fifteen; most of a missed run."""


def covers(state: Crib) -> bool:
    return covered(state, ODDS, ARRANGEMENTS)


def unit(state: Crib) -> Unit:
    return "points"


def roller(state: Crib) -> int:
    return 0


def seat_values(state: Crib) -> list[Estimate]:
    if not state.rolled:
        return [Estimate(odds(state.options, state.house).mean)]
    return [Estimate(max(map(_worth, arrangements(state))))]


def appraise(state: Crib) -> list[Appraisal]:
    if state.phase == "ready":
        mean = seat_values(state)[0].value
        return [Appraisal(ROLL, mean, 0.0, f"With the best swaps, you roll {mean:.1f} on average.")]
    if state.phase != "swapping":
        return []
    # A move leads to the best arrangement that has it, so equal moves fall in the rulings' order.
    endings: dict[Move, Arrangement] = {}
    for way in sorted(arrangements(state), key=lambda way: (_worth(way), way.merit), reverse=True):
        for move in way.swaps or (KEEP,):
            endings.setdefault(move, way)
    return [
        Appraisal(move, _worth(way), 0.0, _reason(state, move, way), {"result": way.total})
        for move, way in endings.items()
    ]


def _worth(way: Arrangement) -> float:
    return float(way.total + traded(way))


def _reason(state: Crib, move: Move, ending: Arrangement) -> str:
    words, points = _way_there(state, move, ending), traded(ending)
    trade = f"That meets the target, and trades {counted(points, 'point')} for triggers."
    return f"{words} {trade}" if points else words


def _way_there(state: Crib, move: Move, ending: Arrangement) -> str:
    outcome = f"{ending.total}, with {ending.combinations}"
    if move == KEEP:
        return f"You keep {outcome}."
    if rest := tuple(swap for swap in ending.swaps if swap != move):
        then = f"Then swap {in_words(ending.state, rest)}"
        if state.play(move).total == ending.total:
            more = f"more triggers: {ending.combinations.effects()}"
            return f"That makes {ending.total}. {then}, for the same result with {more}."
        return f"{then} to make {ending.total}."
    return f"{ending.words.capitalize()} makes {outcome}."
