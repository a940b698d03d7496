"""Several simulations side by side, and which of their differences are real."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from math import hypot
from typing import NamedTuple

from scipy.special import stdtr, stdtrit

from pipsmith.core.errors import BadOption
from pipsmith.core.state import Json
from pipsmith.core.statistics import Figure
from pipsmith.core.text import quoted, suggestion
from pipsmith.lab.figures import figures, worth_showing
from pipsmith.lab.findings import Findings
from pipsmith.lab.intervals import CONFIDENCE, Reading
from pipsmith.lab.plan import Plan
from pipsmith.lab.sweep import label, spelled

LONGEST_PATTERN = 200
"""Characters. A very long one is slow for fnmatch to compile."""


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


class ComparedFindings:
    """All of a `Comparison` but its files."""

    def __init__(
        self, sweep: Sequence[Json], results: Sequence[Findings], tested: list[Figure], seed: str
    ) -> None:
        self.settings = [{key: spelled(key, value) for key, value in s.items()} for s in sweep]
        self.results: Sequence[Findings] = list(results)
        self._figures, self._seed = tested, seed
        self._labels = [label(setting) for setting in self.settings]

    @property
    def interrupted(self) -> bool:
        return any(each.interrupted for each in self.results)

    @cached_property
    def differences(self) -> list[Difference]:
        tests = []
        for figure in self._figures:
            first, *others = self._readings(figure)
            tests += [
                Difference(figure.key, number, *test, real=False)
                for number, other in enumerate(others, 1)
                if (test := _welch(first, other))
            ]
        corrected = holm([test.p for test in tests])
        return [
            test._replace(p=p, real=p < 1 - CONFIDENCE)
            for test, p in zip(tests, corrected, strict=True)
        ]

    def _readings(self, figure: Figure) -> list[Reading]:
        return [each.figures.get(figure.key, Reading()) for each in self.results]

    def to_dict(self) -> Json:
        return {
            "game": self.results[0]._plan.game,
            "seed": self._seed,
            "confidence": CONFIDENCE,
            "interrupted": self.interrupted,
            "settings": [
                {"label": name, "setting": setting, **results.to_dict()}
                for name, setting, results in zip(
                    self._labels, self.settings, self.results, strict=True
                )
            ],
            "differences": [each._asdict() for each in self.differences],
        }


def chosen_figures(plans: Sequence[Plan], patterns: Sequence[str] | None) -> list[Figure]:
    """Testing fewer figures leaves more power for each, so unasked it is only the headlines."""
    every = [(plan, figure) for plan in plans for figure in figures(plan)]
    if patterns is None:
        return list({f.key: f for p, f in every if f.headline and worth_showing(p, f)}.values())
    known = {figure.key: figure for _, figure in every}
    chosen: dict[str, Figure] = {}
    for pattern in patterns.replace(",", " ").split() if isinstance(patterns, str) else patterns:
        sound = isinstance(pattern, str) and len(pattern) <= LONGEST_PATTERN
        if not (keys := [key for key in known if sound and fnmatchcase(key, pattern)]):
            hint = suggestion(pattern, known, f"pipsmith sim {plans[0].game} --games 1 --csv -")
            raise BadOption(f"There is no figure {quoted(pattern)}. {hint}")
        chosen |= {key: known[key] for key in keys}
    return list(chosen.values())


def _welch(first: Reading, other: Reading) -> tuple[float, float, float, float] | None:
    """The difference, its interval and its p-value."""
    games = min(first.games, other.games)
    if first.value is None or other.value is None or games < 2:
        return None
    gap, errors = other.value - first.value, (first.stderr or 0, other.stderr or 0)
    stderr = hypot(*errors)
    # Even games that never vary prove no more than so many coins all landing one way.
    least = 0.5 ** (games - 1)
    if not stderr:
        return gap, gap, gap, least if gap else 1.0
    freedom = stderr**4 / (errors[0] ** 4 / (first.games - 1) + errors[1] ** 4 / (other.games - 1))
    reach = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * stderr
    return gap, gap - reach, gap + reach, max(least, 2 * float(stdtr(freedom, -abs(gap) / stderr)))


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
