"""One simulation's figures, read from its tally."""

from collections.abc import Mapping
from functools import cached_property

from pipsmith.core.errors import BadOption
from pipsmith.core.statistics import Figure
from pipsmith.core.text import quoted, suggestion
from pipsmith.lab.figures import figures, worth_showing
from pipsmith.lab.intervals import Reading, quantile, reading
from pipsmith.lab.plan import Plan
from pipsmith.lab.tally import Tally

QUANTILES = {"median": 0.5, "p90": 0.9}


class Readings:
    """All of `Findings` but its words."""

    def __init__(self, plan: Plan, tally: Tally) -> None:
        self._plan, self._tally = plan, tally

    @property
    def games(self) -> int:
        return self._tally.games

    @cached_property
    def figures(self) -> Mapping[str, Reading]:
        readings = {figure.key: reading(figure, self._tally) for figure in self._figures}
        return readings | {"minutes": readings["minutes"].scaled(self._plan.pace / 60)}

    def __getitem__(self, key: str) -> Reading:
        if key not in self.figures:
            hint = suggestion(key, self.figures, all_in="list(results.figures)")
            raise BadOption(f"There is no figure {quoted(key)}. {hint}")
        return self.figures[key]

    @cached_property
    def _figures(self) -> list[Figure]:
        return figures(self._plan)

    @cached_property
    def _shown(self) -> list[Figure]:
        return [figure for figure in self._figures if worth_showing(self._plan, figure)]

    @cached_property
    def _lengths(self) -> dict[str, dict[str, Reading]]:
        return {
            unit: {"mean": self[unit]}
            | {name: self._quantile(unit, share) for name, share in QUANTILES.items()}
            for unit in ("turns", "minutes")
        }

    @cached_property
    def _spreads(self) -> dict[str, tuple[str, float]]:
        """What has a spread in this game: its name in the tally, and the size of one of those."""
        spreads = {"minutes": ("steps", self._plan.pace / 60), "turns": ("turns", 1)}
        return spreads | ({"scores": ("scores", 1)} if "scores" in self._plan.outcomes else {})

    def _varies(self, unit: str) -> bool:
        return len(self._tally.spread(self._spreads[unit][0])) > 1

    def _quantile(self, unit: str, share: float) -> Reading:
        name, scale = self._spreads[unit]
        return quantile(self._tally.spread(name), share).scaled(scale)
