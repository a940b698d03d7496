"""What many games say of one player: their error over time, their luck and their habits."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import hypot, sqrt
from typing import Literal, NamedTuple

from pipsmith.coach.mistakes import described
from pipsmith.core.evaluation import NOISE, TIE, Unit
from pipsmith.core.game import Game
from pipsmith.core.state import Json
from pipsmith.learning.players import Assessed

FEWEST_GAMES = 5
"""Errors come in lumps, so fewer say next to nothing of their own spread."""
MONTH_DAYS = 30
HABIT_DECISIONS = 2000
"""Habits are read from about this many of the latest, so that a mended one drops out."""

_MOST_PERIODS = 12
_RANGE, _TREND = 0.95, 0.99
"""A trend is held to more, since a player looks again after every game."""


class Rate(NamedTuple):
    """Error for each real decision. Its range is None where the games cannot show one."""

    value: float
    low: float | None = None
    high: float | None = None
    stderr: float | None = None


class Period(NamedTuple):
    """Some games in a row, by their places from 0 among those that had a real decision."""

    first: int
    last: int
    rate: Rate


class Trend(NamedTuple):
    direction: Literal["falling", "rising", "unclear", "too few"]
    games: int
    earlier: Rate | None = None
    later: Rate | None = None


class Fortune(NamedTuple):
    """Finished games against what their play deserved: the same, less all that chance did."""

    games: int
    won: int
    score: int
    result: float
    """In the review's unit, whose points need not be the score."""
    luck: float
    spread: float
    """The standard deviation of that luck."""

    @property
    def deserved(self) -> float:
        return self.result - self.luck

    @property
    def verdict(self) -> Literal["lucky", "unlucky", "ordinary"]:
        if abs(self.luck) <= NOISE * self.spread + TIE:
            return "ordinary"
        return "lucky" if self.luck > 0 else "unlucky"

    def report(self) -> Json:
        return self._asdict() | {"deserved": self.deserved, "verdict": self.verdict}


class Habit(NamedTuple):
    kind: str
    words: str
    tip: str
    times: int
    cost: float


class Progress:
    """Of games that are all in one unit, the earliest first."""

    def __init__(self, game: Game, played: Sequence[Assessed], now: float) -> None:
        self.game, self.played = game, played
        own = [each.assessment for each in played]
        self.unit: Unit = own[0].unit
        self.exact = all(each.exact for each in own)
        self.decisions = sum(each.decisions for each in own)
        self.error = sum(each.error for each in own)
        self.luck = sum(each.luck for each in own)
        self.decided = [each for each in played if each.assessment.decisions]
        """The games that had a real decision."""
        self.rate = _rate(self.decided) if self.decided else None
        self.periods = _periods(self.decided)
        self.trend = _trend(self.decided)
        self.bots = _bots(self.decided)
        self.fortune = _fortune(played)
        since = now - MONTH_DAYS * 24 * 3600
        self.month = _fortune([each for each in played if (each.played_at or 0) > since])
        self.recent = _recent(self.decided)
        self.habits = _habits(game, self.recent)

    def report(self) -> Json:
        periods = [
            {"games": each.last - each.first + 1, **each.rate._asdict()} for each in self.periods
        ]
        return {
            "unit": self.unit,
            "exact": self.exact,
            "games": len(self.played),
            "decisions": self.decisions,
            "luck": self.luck,
            "error": self.error,
            "rate": self.rate._asdict() if self.rate else None,
            "bots": self.bots,
            "periods": periods,
            "trend": self.trend.direction,
            "results": self.fortune.report() if self.fortune else None,
            "month": self.month.report() if self.month else None,
            "mistakes": [each._asdict() for each in self.habits],
        }


def by_unit(played: Sequence[Assessed]) -> dict[Unit, list[Assessed]]:
    """Points and shares of the win cannot be added. The unit of the most games comes first."""
    units = Counter(each.assessment.unit for each in reversed(played))
    return {
        unit: [it for it in played if it.assessment.unit == unit] for unit, _ in units.most_common()
    }


def _student(games: int, confidence: float) -> float:
    from scipy.special import stdtrit  # A third of a second, which most commands can do without.

    return float(stdtrit(games - 1, (1 + confidence) / 2))


def _rate(played: Sequence[Assessed]) -> Rate:
    """A ratio of sums, with its error by the delta method: games are independent, moves are not."""
    own, games = [each.assessment for each in played], len(played)
    decisions = sum(each.decisions for each in own)
    value = sum(each.error for each in own) / decisions
    if games < FEWEST_GAMES:
        return Rate(value)
    residue = sum((each.error - value * each.decisions) ** 2 for each in own)
    stderr = sqrt(residue * games / (games - 1)) / decisions
    if stderr < TIE:
        return Rate(value, stderr=0.0)  # Games that all agree are no proof that the next will.
    reach = _student(games, _RANGE) * stderr
    return Rate(value, max(0.0, value - reach), value + reach, stderr)


def _periods(played: Sequence[Assessed]) -> list[Period]:
    """More of them as the games grow, and more games in each, so that their ranges narrow too."""
    games = len(played)
    count = max(1, min(games // FEWEST_GAMES, round(sqrt(games / 2)), _MOST_PERIODS))
    edges = [games * each // count for each in range(count + 1)]
    return [Period(a, b - 1, _rate(played[a:b])) for a, b in pairwise(edges) if b > a]


def _trend(played: Sequence[Assessed]) -> Trend:
    """The later half against the earlier, at the commonest table.

    A move matters less among more players, so a change of table alone would look like a trend.
    """
    tables = [(each.assessment.edition, each.assessment.players) for each in played]
    usual = Counter(reversed(tables)).most_common(1)
    alike = [each for each, table in zip(played, tables, strict=True) if table == usual[0][0]]
    half = len(alike) // 2
    if half < FEWEST_GAMES:
        return Trend("too few", len(alike))
    earlier, later = _rate(alike[:half]), _rate(alike[half:])
    noise = _student(half, _TREND) * hypot(earlier.stderr or 0, later.stderr or 0)
    if abs(later.value - earlier.value) <= noise + TIE:
        return Trend("unclear", len(alike), earlier, later)
    return Trend("falling" if later.value < earlier.value else "rising", len(alike), earlier, later)


def _bots(played: Sequence[Assessed]) -> dict[str, float]:
    """Each one's error for each decision, in the player's own positions."""
    lost: dict[str, float] = {}
    met: Counter[str] = Counter()
    for own in (each.assessment for each in played):
        for level, error in own.bots.items():
            lost[level] = lost.get(level, 0.0) + error
            met[level] += own.decisions
    return {level: lost[level] / met[level] for level in lost} | ({"best": 0.0} if played else {})


def _fortune(played: Sequence[Assessed]) -> Fortune | None:
    endings = [each.assessment.ending for each in played if each.assessment.ending]
    if not endings:
        return None
    result, luck = sum(each.value for each in endings), sum(each.luck for each in endings)
    if played[0].assessment.unit == "win":
        # Luck is counted as if good play would follow, so very bad play could deserve less than 0.
        luck = result - min(max(result - luck, 0), len(endings))
    return Fortune(
        games=len(endings),
        won=sum(each.won for each in endings),
        score=sum(each.score for each in endings),
        result=result,
        luck=luck,
        # Luck averages nothing, so its squares alone give its spread.
        spread=sqrt(sum(each.luck**2 for each in endings)),
    )


def _recent(played: Sequence[Assessed]) -> Sequence[Assessed]:
    later = accumulate((each.assessment.decisions for each in reversed(played)), initial=0)
    count = sum(decisions < HABIT_DECISIONS for decisions in list(later)[:-1])
    return played[len(played) - count :]


def _habits(game: Game, played: Sequence[Assessed]) -> list[Habit]:
    """The costliest first."""
    times: Counter[str] = Counter()
    costs: dict[str, float] = {}
    for each in played:
        for kind, (count, cost) in each.assessment.kinds.items():
            times[kind] += count
            costs[kind] = costs.get(kind, 0.0) + cost
    habits = (Habit(kind, *described(game, kind), times[kind], costs[kind]) for kind in costs)
    return sorted(habits, key=lambda each: (-each.cost, each.kind))
