"""What the figures mean, for a reader who is no statistician."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase

from pipsmith.core.statistics import Figure
from pipsmith.lab.figures import BOTS, SEATS
from pipsmith.lab.plan import Plan
from pipsmith.lab.wording import title

INTERVALS = (
    "The small range beside a figure is its 95% interval: the value that endless games would give "
    "lies in it about 19 times in 20. Four times the games make it half as wide."
)
PERCENTILES = (
    "The median is the middle game. One game in ten falls below the 10th percentile, and one in "
    "ten above the 90th."
)

_WINS = "The share of all games won. A shared win is split among its winners."
_SCORE = "The mean final score, in games that finished."
_SHARED = {
    "seat.*.wins": _WINS,
    "bot.*.wins": _WINS,
    "seat.*.score": _SCORE,
    "bot.*.score": _SCORE,
    "turns": "The turns in a game, by all players together.",
    "decisions": "The choices in a game that take thought, by all players. A forced move is none.",
    "unfinished": "Games stopped for running too long. They have no winner or score.",
    "lead_changes": "How often in a game a different player takes the sole lead.",
    "comebacks": "Games not won by whoever led at halfway.",
}


def meaning(figure: Figure, plan: Plan) -> str:
    """A game's `statistics.py` may explain its own in `MEANINGS`, by patterns of keys."""
    if figure.key == "minutes":
        return (
            f"How long people would take, at {plan.pace:g} seconds for each roll, draw or real "
            "decision. That pace is a guess, so trust a change in minutes more than their number."
        )
    own: Mapping[str, str] = getattr(plan.statistics, "MEANINGS", {})
    known = [*own.items(), *_SHARED.items()]
    return next((words for keys, words in known if fnmatchcase(figure.key, keys)), "")


def meanings(figures: Iterable[Figure], plan: Plan) -> list[tuple[str, str]]:
    """Terms and what they mean. Figures that mean the same are told once, by what they share."""
    alike: dict[str, list[Figure]] = {}
    for figure in figures:
        alike.setdefault(meaning(figure, plan), []).append(figure)
    return [(_term(group), words) for words, group in alike.items() if words]


def _term(group: list[Figure]) -> str:
    first, *others = group
    if first.section in (SEATS, BOTS) or others:
        return first.column or first.section.title
    return title(first)
