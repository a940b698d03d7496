"""What a simulation found."""

from collections.abc import Mapping
from functools import cached_property

from pipsmith.core.errors import BadOption
from pipsmith.core.state import Json
from pipsmith.core.statistics import Figure
from pipsmith.core.text import quoted, suggestion
from pipsmith.lab.figures import figures, worth_showing
from pipsmith.lab.intervals import CONFIDENCE, Reading, quantile, reading
from pipsmith.lab.plan import Plan
from pipsmith.lab.tally import Tally

QUANTILES = {"median": 0.5, "p90": 0.9}


class Findings:
    """All of `Results` but its files."""

    def __init__(self, plan: Plan, tally: Tally, workers: str, seconds: float) -> None:
        self._plan, self._tally, self._workers, self._seconds = plan, tally, workers, seconds

    @property
    def edition(self) -> int:
        return self._plan.edition

    @property
    def games(self) -> int:
        return self._tally.games

    @property
    def steps(self) -> int:
        """Rolls, draws and real decisions. A forced move is not a step."""
        return self._tally.of("steps").total

    @property
    def engine(self) -> str:
        return "kernel" if self._plan.kernel else "rules"

    @property
    def interrupted(self) -> bool:
        return self.games < self._plan.games

    @cached_property
    def figures(self) -> Mapping[str, Reading]:
        readings = {figure.key: reading(figure, self._tally) for figure in self._figures}
        return readings | {"minutes": readings["minutes"].scaled(self._plan.pace / 60)}

    def __getitem__(self, key: str) -> Reading:
        if key not in self.figures:
            hint = suggestion(key, self.figures, all_in="list(results.figures)")
            raise BadOption(f"There is no figure {quoted(key)}. {hint}")
        return self.figures[key]

    def __repr__(self) -> str:
        return f"<Results of {self.games:,} games of {self._plan.game}, seed {self._plan.seed}>"

    @cached_property
    def _figures(self) -> list[Figure]:
        return figures(self._plan)

    @cached_property
    def _shown(self) -> list[Figure]:
        return [figure for figure in self._figures if worth_showing(self._plan, figure)]

    @cached_property
    def _lengths(self) -> dict[str, dict[str, Reading]]:
        units = {"turns": ("turns", 1), "minutes": ("steps", self._plan.pace / 60)}
        return {
            unit: {"mean": self[unit]}
            | {
                name: quantile(self._tally.spread(count), share).scaled(factor)
                for name, share in QUANTILES.items()
            }
            for unit, (count, factor) in units.items()
        }

    def to_dict(self) -> Json:
        """Plain JSON data. It leaves out where and how fast the games ran, so it repeats."""
        plan, setup = self._plan, self._plan.setup
        return {
            "game": plan.game,
            "edition": setup.edition,
            "options": setup.options,
            "seed": plan.seed,
            "rotate": plan.rotate,
            "cap": plan.cap,
            "pace": plan.pace,
            "engine": self.engine,
            "confidence": CONFIDENCE,
            "interrupted": self.interrupted,
            "games": self.games,
            "unfinished": self._tally.of("unfinished").total,
            "steps": self.steps,
            "seats": [
                {"bot": None if plan.rotate else name, **self._outcome(f"seat.{seat}")}
                for seat, name in enumerate(plan.names, 1)
            ],
            "bots": [
                {"bot": name, "seats": plan.names.count(name), **self._outcome(f"bot.{name}")}
                for name in dict.fromkeys(plan.names)
            ],
            "length": {
                unit: {name: plain(each) for name, each in readings.items()}
                for unit, readings in self._lengths.items()
            },
            "figures": {
                figure.key: {"title": title(figure), "kind": figure.kind, **plain(self[figure.key])}
                for figure in self._figures
            },
            "distributions": {
                name: {str(value): times for value, times in sorted(spread.items())}
                for name, spread in self._tally.spreads.items()
            },
        }

    def _outcome(self, key: str) -> Json:
        wins, score = self[f"{key}.wins"], self[f"{key}.score"]
        return {
            "win_rate": wins.value,
            "win_rate_interval": [wins.low, wins.high],
            "mean_score": score.value,
            "mean_score_interval": [score.low, score.high],
        }


def plain(reading: Reading) -> Json:
    return {key: getattr(reading, key) for key in ("value", "low", "high", "stderr")}


def title(figure: Figure) -> str:
    return f"{figure.row}: {figure.column.lower()}" if figure.column else figure.row
