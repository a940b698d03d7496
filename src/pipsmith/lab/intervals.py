"""Estimates with 95% intervals. Games are independent; the turns within one are not."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import ceil, exp, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

from scipy.special import stdtrit

from pipsmith.core.statistics import Figure, Ratio
from pipsmith.lab.tally import Sums, Tally

CONFIDENCE = 0.95
FEWEST_GAMES = 8
"""For a mean's interval to keep within what the games gave. Fewer show too little of that."""
_TAIL = (1 + CONFIDENCE) / 2
Z = NormalDist().inv_cdf(_TAIL)


class Reading(NamedTuple):
    """An estimate and its 95% interval. What too few games cannot tell is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    stderr: float | None = None
    games: float = 0
    """How many games it rests on, in effect."""

    def scaled(self, factor: float) -> "Reading":
        value, low, high, stderr = (None if each is None else each * factor for each in self[:4])
        return Reading(value, low, high, stderr, self.games)


def reading(figure: Figure, tally: Tally) -> Reading:
    if figure.kind == "effect":
        return _effect(figure.ratios, tally)
    count, per, times = figure.ratios[0]
    return (rate if figure.kind == "rate" else mean)(tally.of(count, per), times)


def is_constant(readings: Sequence[Reading], kind: str) -> bool:
    """Whether every game gave the same, as with a fixed number of turns or a thing never seen."""
    first, *others = {each.value for each in readings}
    at_an_end = kind == "rate" and first in (0, 1)
    return not others and (at_an_end or not any(each.stderr for each in readings))


def _variance(sums: Sums) -> float:
    """Of a ratio of sums, by the delta method. Whole numbers keep the subtraction exact."""
    count, per, count_squared, per_squared, product = sums[:5]
    residue = count_squared * per**2 - 2 * product * count * per + per_squared * count**2
    return max(0.0, residue / per**4)


def mean(sums: Sums, times: int = 1) -> Reading:
    """Student's interval, on the log scale if nothing is negative, and within what games gave."""
    if not sums.per:
        return Reading()
    value, games = sums.total / sums.per / times, sums.per**2 / sums.per_squared
    if games < 2:
        return Reading(value, games=games)
    stderr = sqrt(_variance(sums) * games / (games - 1)) / times
    reach = float(stdtrit(games - 1, _TAIL)) * stderr
    low, high = value - reach, value + reach
    if games < FEWEST_GAMES:
        return Reading(value, max(low, 0.0) if sums.least >= 0 else low, high, stderr, games)
    if sums.least >= 0 and value > 0:
        low, high = value / exp(reach / value), value * exp(reach / value)
    # Only the games know what is possible, such as how many vaults there are to open.
    least, most = min(value, sums.least / times), max(value, sums.most / times)
    return Reading(value, max(low, least), min(high, most), stderr, games)


def rate(sums: Sums, times: int = 1) -> Reading:
    """Wilson's interval, for as many independent trials as would vary this much."""
    if not sums.per:
        return Reading()
    value, games = sums.total / (sums.per * times), sums.per**2 / sums.per_squared
    variance = _variance(sums) / times**2
    trials = value * (1 - value) / variance if variance else games
    # A few games can agree by accident, but they hold no more trials than were counted.
    return wilson(value, min(trials, sums.per * times), games)


def wilson(value: float, trials: float, games: float) -> Reading:
    pull = Z**2 / trials
    middle = (value + pull / 2) / (1 + pull)
    reach = Z * sqrt(value * (1 - value) / trials + pull / (4 * trials)) / (1 + pull)
    low = max(0.0, min(value, middle - reach)) if value else 0.0
    high = min(1.0, max(value, middle + reach))
    return Reading(value, low, high, reach / Z, games)


def _effect(ratios: Sequence[Ratio], tally: Tally) -> Reading:
    """The differences in each situation, pooled with Mantel and Haenszel's weights."""
    total = variance = weights = games = 0.0
    sums = [tally.of(ratio.of, ratio.per) for ratio in ratios]
    for present, absent in zip(sums[::2], sums[1::2], strict=True):
        first, second = rate(present), rate(absent)
        if first.value is not None and second.value is not None:
            weight = present.per * absent.per / (present.per + absent.per)
            total += weight * (first.value - second.value)
            variance += weight**2 * sum((each.stderr or 0) ** 2 for each in (first, second))
            weights += weight
            games = max(games, min(first.games, second.games))
    if not weights:
        return Reading()
    value, stderr = total / weights, sqrt(variance) / weights
    low, high = max(-1.0, value - Z * stderr), min(1.0, value + Z * stderr)
    return Reading(value, low, high, stderr, games)


def quantile(spread: Counter[int], share: float) -> Reading:
    """The least value that this share of games do not exceed. Its interval is by ranks."""
    values, games = sorted(spread), spread.total()
    ranks = list(accumulate(spread[value] for value in values))

    def ranked(rank: int) -> int | None:
        found = (value for value, last in zip(values, ranks, strict=True) if last >= rank > 0)
        return next(found, None)

    middle, reach = games * share, Z * sqrt(games * share * (1 - share))
    low, high = ranked(floor(middle - reach)), ranked(ceil(middle + reach) + 1)
    if low is None or high is None:
        return Reading(ranked(ceil(middle)), games=games)
    return Reading(ranked(ceil(middle)), low, high, None, games)
