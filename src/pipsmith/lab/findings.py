"""What a simulation found."""

from functools import cached_property

from pipsmith.core.state import Json
from pipsmith.lab.cautions import cautions
from pipsmith.lab.intervals import CONFIDENCE, Reading
from pipsmith.lab.plan import Plan
from pipsmith.lab.readings import Readings
from pipsmith.lab.summary import summary
from pipsmith.lab.tally import Tally
from pipsmith.lab.wording import title


class Findings(Readings):
    """All of `Results` but its files."""

    def __init__(self, plan: Plan, tally: Tally, workers: str, seconds: float) -> None:
        super().__init__(plan, tally)
        self._workers, self._seconds = workers, seconds

    @property
    def edition(self) -> int:
        return self._plan.edition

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
    def summary(self) -> list[str]:
        """What was found, in a few sentences."""
        return summary(self)

    @cached_property
    def warnings(self) -> list[str]:
        """Reasons that the figures may mislead."""
        return cautions([self])

    def __repr__(self) -> str:
        return f"<Results of {self.games:,} games of {self._plan.game}, seed {self._plan.seed}>"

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
            "summary": self.summary,
            "warnings": self.warnings,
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
