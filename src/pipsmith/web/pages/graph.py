"""The review's pictures, as coordinates."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from pipsmith.coach import story
from pipsmith.coach.advice import amount, shown
from pipsmith.coach.review import Review

WIDTH, HEIGHT = 1000, 300
_LEAST_FULL_BAR = 1.0
"""Points. Where all came to less, no bar is stretched to look like much."""


class GradedMove(NamedTuple):
    """A graded decision on the graph, in percent from the left and the top."""

    x: float
    y: float
    at: int
    label: str
    grade: str


class Graph(NamedTuple):
    lines: list[tuple[str, str]]
    """Each seat's name and points."""
    levels: list[tuple[float, str]]
    graded: list[GradedMove]
    width: int = WIDTH
    height: int = HEIGHT


class Tally(NamedTuple):
    name: str
    start: str
    end: str
    parts: list[tuple[str, str, float]]
    """Each one's name, its amount, and its share of the largest bar, from -1 to 1."""
    grades: dict[str, int]


def levels_around(low: float, high: float, least_span: float = 2) -> list[float]:
    """
    >>> levels_around(38.2, 47.9)
    [35.0, 40.0, 45.0, 50.0]
    """
    unit = 10.0 ** floor(log10(max(high - low, least_span) / 2))
    step = next(unit * each for each in (1, 2, 5, 10) if (high - low) / (unit * each) <= 4)
    first = floor(low / step)
    return [step * each for each in range(first, max(ceil(high / step), first + 1) + 1)]


def graph(review: Review, names: Sequence[str]) -> Graph:
    series = [review.graph(seat) for seat in range(len(names))]
    wins = review.unit == "win"
    levels = [0, 0.25, 0.5, 0.75, 1] if wins else levels_around(min(series[0]), max(series[0]))
    last = max(1, len(review.moves))

    def depth(value: float) -> float:
        return (levels[-1] - value) / (levels[-1] - levels[0])

    def points(values: list[float]) -> str:
        spots = (f"{n / last * WIDTH:.1f},{depth(v) * HEIGHT:.1f}" for n, v in enumerate(values))
        return " ".join(spots)

    graded = [
        GradedMove(
            n / last * 100,
            depth(series[each.seat][n]) * 100,
            each.number - 1,
            f"{names[each.seat]}: {each.grade} at move {each.number}",
            each.grade,
        )
        for n, each in enumerate(review.moves, 1)
        if each.grade
    ]
    labels = [(depth(v) * 100, f"{v:.0%}" if wins else f"{v:,.0f}") for v in levels]
    return Graph(list(zip(names, map(points, series), strict=True)), labels, graded)


def _parts(review: Review, seat: int) -> dict[str, float]:
    parts = {"Luck": review.luck(seat), "Error": -review.error(seat)}
    rest = review.end[seat].value - review.start[seat].value - sum(parts.values())
    return parts | {"Rivals": rest} if len(review.names) > 1 else parts


def tallies(review: Review, names: Sequence[str]) -> list[Tally]:
    parts = [_parts(review, seat) for seat in range(len(names))]
    sizes = (abs(amount(gain, review.unit)) for own in parts for gain in own.values())
    full = max(_LEAST_FULL_BAR, *sizes)

    def share(gain: float) -> float:
        return amount(gain, review.unit) / full if story.shows(gain, review) else 0.0

    return [
        Tally(
            names[seat],
            shown(review.start[seat], review.unit),
            shown(review.end[seat], review.unit),
            [(name, story.signed(gain, review), share(gain)) for name, gain in own.items()],
            {grade: count for grade, count in review.grades(seat).items() if count},
        )
        for seat, own in enumerate(parts)
    ]
