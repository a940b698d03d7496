"""Cribbage Dice's figures for the lab. A roll is one turn."""

from typing import Literal

from pipsmith.core.move import Move
from pipsmith.core.statistics import Counts, Figure, Ratio, Section
from pipsmith.games.crib.coach import evaluator
from pipsmith.games.crib.coach.odds import TRIGGERS
from pipsmith.games.crib.rules.state import Crib

PACE = 6.0

MEANINGS = {
    "turns": "A roll and its swaps are one turn.",
    "with.*": "The share of rolls with each combination, after any swaps.",
    "triggers": "How many effects a roll sets off, after any swaps.",
    "swaps": "How many augmented dice are swapped in, in a roll.",
}

_QUICK_RANK = 3
"""At the top rank `best` has too many arrangements to weigh, and takes about 10 ms a roll."""

_ROLLS = Section("The roll as it is kept")


def outcomes(start: Crib) -> tuple[Literal["wins", "scores"], ...]:
    return ("scores",) if start.options.target is None else ("wins", "scores")


def trial_bot(start: Crib) -> str:
    return "best" if start.options.rank <= _QUICK_RANK and evaluator.covers(start) else "casual"


def leader(state: Crib) -> None:
    return None


def figures(start: Crib) -> list[Figure]:
    return [
        *(
            _ROLLS.rate(f"with.{name}", f"With a {name.replace('_', ' ')}", Ratio(name))
            for name in TRIGGERS
        ),
        _ROLLS.mean("triggers", "Triggers", Ratio("triggers"), headline=True),
        _ROLLS.mean("swaps", "Swaps", Ratio("swaps")),
    ]


def count(before: Crib, move: Move, after: Crib, counts: Counts) -> None:
    counts["swaps"] += move.verb == "swap"
    if after.phase == "over":
        found = after.combinations
        counts["turns"], counts["triggers"] = 1, found.triggers
        counts.update(name for name, has in TRIGGERS.items() if has(found))
