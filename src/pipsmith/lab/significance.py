"""Whether a difference between two settings is more than luck."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from scipy.special import stdtr, stdtrit

from pipsmith.lab.intervals import CONFIDENCE, Reading


class Difference(NamedTuple):
    """One figure in one setting, less the same in the first."""

    figure: str
    setting: int
    value: float
    low: float
    high: float
    p: float
    """Corrected for all of the comparison's tests, by Holm's method."""
    real: bool


def welch(first: Reading, other: Reading) -> tuple[float, float, float, float] | None:
    """The difference, its interval and its p-value."""
    games = min(first.games, other.games)
    if first.value is None or other.value is None or games < 2:
        return None
    gap, errors = other.value - first.value, (first.stderr or 0, other.stderr or 0)
    # Even games that never vary prove no more than so many coins all landing one way.
    reach, p = 0.0, 0.5 ** (games - 1) if gap else 1.0
    if stderr := hypot(*errors):
        spread = errors[0] ** 4 / (first.games - 1) + errors[1] ** 4 / (other.games - 1)
        freedom = stderr**4 / spread
        reach = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * stderr
        p = max(p, 2 * float(stdtr(freedom, -abs(gap) / stderr)))
    if first.low is None or first.high is None or other.low is None or other.high is None:
        return gap, gap - reach, gap + reach, p
    # No further than the two intervals allow, as those keep to what is possible.
    low, high = other.low - first.high, other.high - first.low
    return gap, max(low, gap - reach), min(high, gap + reach), p


def holm(chances: Sequence[float]) -> list[float]:
    """
    >>> holm([0.04, 0.01, 0.03])
    [0.06, 0.03, 0.06]
    """
    corrected, highest = list(chances), 0.0
    for rank, place in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        highest = max(highest, min(1.0, (len(chances) - rank) * chances[place]))
        corrected[place] = highest
    return corrected
