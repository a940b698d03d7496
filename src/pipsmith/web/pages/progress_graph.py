"""The picture of a player's error over time, as coordinates."""

from typing import NamedTuple

from pipsmith.coach.advice import amount
from pipsmith.learning.progress import Progress
from pipsmith.learning.progress_words import figure
from pipsmith.web.pages.graph import HEIGHT, WIDTH, levels_around

_MOST_DOTS = 30
"""Past this, single games only blur the line, and the worst of them would flatten it."""
_LEAST_TOP = 0.01


class Band(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class ErrorGraph(NamedTuple):
    levels: list[tuple[float, str]]
    """In percent from the top, with its label."""
    line: str
    marks: list[tuple[float, float]]
    """Each period's rate, in percent from the left and the top. So too the next, for each game."""
    dots: list[tuple[float, float]]
    bands: list[Band]
    bots: list[tuple[str, str, float]]
    """Each one's level, its rate, and its depth."""
    spoken: str
    width: int = WIDTH
    height: int = HEIGHT


def error_graph(progress: Progress) -> ErrorGraph:
    unit, games, periods = progress.unit, len(progress.decided), progress.periods
    own = [each.assessment for each in progress.decided] if games <= _MOST_DOTS else []
    singles = [each.error / each.decisions for each in own]
    highs = [each.rate.high or each.rate.value for each in periods]
    top = amount(max(*highs, *singles, *progress.bots.values()), unit)
    levels = levels_around(0, max(top, _LEAST_TOP), least_span=0)

    def depth(rate: float) -> float:
        return 1 - amount(rate, unit) / levels[-1]

    marks = [((each.first + each.last + 1) / 2 / games, depth(each.rate.value)) for each in periods]
    across = [(0.0, marks[0][1]), (1.0, marks[0][1])] if len(marks) == 1 else marks
    bands = [
        Band(
            first / games * WIDTH,
            depth(rate.high) * HEIGHT,
            (last + 1 - first) / games * WIDTH,
            (depth(rate.low) - depth(rate.high)) * HEIGHT,
        )
        for first, last, rate in periods
        if rate.low is not None and rate.high is not None
    ]
    return ErrorGraph(
        levels=[(100 - level / levels[-1] * 100, f"{level:.3g}") for level in levels],
        line=" ".join(f"{x * WIDTH:.1f},{y * HEIGHT:.1f}" for x, y in across),
        marks=[(x * 100, y * 100) for x, y in marks],
        dots=[((n + 0.5) / games * 100, depth(rate) * 100) for n, rate in enumerate(singles)],
        bands=bands,
        bots=[(name, figure(it, unit), depth(it) * HEIGHT) for name, it in progress.bots.items()],
        spoken=", then ".join(figure(each.rate.value, unit) for each in periods),
    )
