"""The chance of each highest result, as bars in a box 100 by 100."""

from functools import lru_cache
from typing import NamedTuple

from pipsmith.games.crib.coach.odds import odds
from pipsmith.games.crib.rules.house import House, Options

_SLIGHT = 0.0005
"""The chart leaves out a tail with less of a chance than this."""
_LABELS_APART = 9.0


class Chart(NamedTuple):
    bars: dict[str, str]
    """A path for each kind: plain, short of the target, reaching it, and this roll."""
    labels: list[tuple[float, int]]
    line: float | None
    here: float | None
    mean: float
    success: float | None


@lru_cache(maxsize=512)
def chart(options: Options, house: House, target: int | None, result: int | None) -> Chart:
    found = odds(options, house)
    shown = [each for each in found.counts if found.reaching(each) >= _SLIGHT]
    shown += [] if result is None else [result]
    span, tallest = range(min(shown), max(shown) + 1), max(found.counts.values())
    pitch = 100 / len(span)

    def edge(value: float) -> float:
        return round(min(max((value - span.start) * pitch, 0), 100), 2)

    bars: dict[str, str] = {}
    for value in sorted(set(shown)):
        kind = "plain" if target is None else "short" if value < target else "reaching"
        kind = "here" if value == result else kind
        height = max(found.counts.get(value, 0) / tallest * 100, 1.5)
        bar = f"M{edge(value + 0.1)} 100v-{height:.1f}h{pitch * 0.8:.2f}V100z"
        bars[kind] = bars.get(kind, "") + bar
    labels: list[tuple[float, int]] = []
    for each in [result, target, span[0], span[-1], *(n for n in span if n % 5 == 0)]:
        if each is not None and each in span:
            at = edge(each + 0.5)
            if all(abs(at - other) >= _LABELS_APART for other, _ in labels):
                labels.append((at, each))
    return Chart(
        bars,
        sorted(labels),
        None if target is None else edge(target),
        None if result is None else edge(result + 0.5),
        found.mean,
        None if target is None else found.reaching(target),
    )
