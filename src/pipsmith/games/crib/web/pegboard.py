"""The pegboard. Each place on it is a percentage of its length."""

from math import ceil
from typing import NamedTuple

from pipsmith.core.coverage import covered
from pipsmith.games.crib.coach.coverage import ODDS
from pipsmith.games.crib.coach.odds import odds
from pipsmith.games.crib.rules.state import Crib

_GROUP = 5
_FEWEST_HOLES, _MOST_HOLES = 25, 35
_GAP = 0.5
"""Between groups, in holes."""
_LABELS_APART = 6.0


class Pegboard(NamedTuple):
    holes: list[float]
    labels: list[tuple[float, int]]
    peg: float | None
    back_peg: float | None
    """Where the dice as rolled would put it."""
    flag: float | None


def pegboard(state: Crib, rolled: Crib, target: int | None) -> Pegboard:
    """It is long enough for any roll at this rank. On a rich house a hole is several points."""
    first = state.options.modifier + 1
    length = _MOST_HOLES
    if covered(state, ODDS):
        length = odds(state.options, state.house).span.stop - first
    step = ceil(length / _MOST_HOLES)
    holes = max(_FEWEST_HOLES, ceil(length / step / _GROUP) * _GROUP)
    width = holes + _GAP * (holes // _GROUP - 1)

    def place(result: int) -> float:
        hole = min(max((result - first) // step, -1), holes)
        return round(min(max((hole + 0.5 + _GAP * (hole // _GROUP)) / width, 0), 1) * 100, 2)

    results = range(first, first + holes * step, step)
    totals = [state.total, rolled.total] if state.rolled else []
    labels: list[tuple[float, int]] = []
    for result in [*totals, target, first, *results[_GROUP - 1 :: _GROUP]]:
        if result is not None and first <= result < results.stop:
            at = place(result)
            if all(abs(at - other) >= _LABELS_APART for other, _ in labels):
                labels.append((at, result))
    return Pegboard(
        list(map(place, results)),
        sorted(labels),
        place(state.total) if totals else None,
        place(rolled.total) if totals and rolled.total != state.total else None,
        None if target is None else round((place(target - step) + place(target)) / 2, 2),
    )
