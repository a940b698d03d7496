"""Several simulations side by side, and which of their differences are real."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from pipsmith.core.errors import BadOption
from pipsmith.core.state import Json
from pipsmith.core.statistics import Figure
from pipsmith.core.text import quoted, suggestion
from pipsmith.lab.cautions import cautions
from pipsmith.lab.figures import figures, is_tested_unasked
from pipsmith.lab.findings import Findings
from pipsmith.lab.intervals import CONFIDENCE, Reading
from pipsmith.lab.plan import Plan
from pipsmith.lab.replays import never_in_play
from pipsmith.lab.setting_names import labels, names
from pipsmith.lab.significance import Difference, holm, welch
from pipsmith.lab.sweep import spelled
from pipsmith.lab.verdict import Verdict

LONGEST_PATTERN = 200
"""Characters. A very long one is slow for fnmatch to compile."""


class ComparedFindings:
    """All of a `Comparison` but its files."""

    def __init__(
        self, settings: Sequence[Json], results: Sequence[Findings], tested: list[Figure], seed: str
    ) -> None:
        self.settings = [{key: spelled(key, value) for key, value in s.items()} for s in settings]
        self.results: Sequence[Findings] = list(results)
        self._figures, self._seed = tested, seed
        self._labels = labels(self.settings)
        self._names = names(self.settings, [each._plan for each in results])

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
                if (test := welch(first, other))
            ]
        corrected = holm([test.p for test in tests])
        return [
            test._replace(p=p, real=p < 1 - CONFIDENCE)
            for test, p in zip(tests, corrected, strict=True)
        ]

    @cached_property
    def summary(self) -> list[str]:
        """What differs between the settings and what that does, in a few sentences."""
        houses = "house" in self.settings[0]
        return Verdict(
            self._names, self.results, self._figures, self.differences, houses
        ).sentences()

    @cached_property
    def warnings(self) -> list[str]:
        """Reasons that the figures may mislead. Finding them replays a few games."""
        return [*cautions(self.results, self._names), *never_in_play(self.results)]

    def _readings(self, figure: Figure) -> list[Reading]:
        return [each.figures.get(figure.key, Reading()) for each in self.results]

    def to_dict(self) -> Json:
        return {
            "game": self.results[0]._plan.game,
            "seed": self._seed,
            "confidence": CONFIDENCE,
            "interrupted": self.interrupted,
            "summary": self.summary,
            "warnings": self.warnings,
            "settings": [
                {"label": name, "setting": setting, **results.to_dict()}
                for name, setting, results in zip(
                    self._labels, self.settings, self.results, strict=True
                )
            ],
            "differences": [each._asdict() for each in self.differences],
        }


def chosen_figures(plans: Sequence[Plan], patterns: Sequence[str] | None) -> list[Figure]:
    """Testing fewer figures leaves more power for each, so unasked it is only a few."""
    every = [(plan, figure) for plan in plans for figure in figures(plan)]
    if patterns is None:
        return list({f.key: f for p, f in every if is_tested_unasked(p, f)}.values())
    known = {figure.key: figure for _, figure in every}
    chosen: dict[str, Figure] = {}
    for pattern in patterns.replace(",", " ").split() if isinstance(patterns, str) else patterns:
        sound = isinstance(pattern, str) and len(pattern) <= LONGEST_PATTERN
        if not (keys := [key for key in known if sound and fnmatchcase(key, pattern)]):
            hint = suggestion(pattern, known, f"pipsmith sim {plans[0].game} --games 1 --csv -")
            raise BadOption(f"There is no figure {quoted(pattern)}. {hint}")
        chosen |= {key: known[key] for key in keys}
    return list(chosen.values())
