"""Figures as they are told in a sentence."""

from collections.abc import Iterable, Sequence

from pipsmith.core.statistics import Figure
from pipsmith.core.text import listed, percent
from pipsmith.lab.figures import BOTS, SEATS, WINS
from pipsmith.lab.plan import Plan

_MOST_PLACES = 4
_MOST_CLAUSES = 6


def title(figure: Figure) -> str:
    return f"{figure.row}: {figure.column.lower()}" if figure.column else figure.row


def subject(figure: Figure, plan: Plan) -> str:
    """A figure's name in the middle of a sentence."""
    row, column = figure.row, figure.column.lower()
    if figure.section in (SEATS, BOTS) and figure.column == WINS:
        column = "win rate"
    if figure.section == SEATS:
        return f"the {column}" if len(plan.names) == 1 else f"{row.lower()}'s {column}"
    if figure.section == BOTS:
        return f"{row}'s {column}"
    if column:
        return f"{row} ({column})"
    is_name = row[1:] != row[1:].lower() and not row.startswith("The ")
    return row if is_name else row[:1].lower() + row[1:]


def amounts(values: Sequence[float], kind: str = "mean") -> list[str]:
    """About three digits, or as many as tell the values apart.

    >>> amounts([10.43, 5.0]), amounts([431.2, 431.4]), amounts([10, 15]), amounts([0.457], "rate")
    (['10.4', '5.0'], ['431.2', '431.4'], ['10', '15'], ['45.7%'])
    """
    largest = max(map(abs, values))
    if kind != "mean":
        fewest = 1
    elif largest >= 100 or all(value == round(value) for value in values):
        fewest = 0
    else:
        fewest = 1 if largest >= 2 else 2
    for places in range(fewest, _MOST_PLACES + 1):
        words = [_amount(value, kind, places) for value in values]
        if len(set(words)) == len(set(values)):
            return words
    return [_amount(value, kind, fewest) for value in values]


def _amount(value: float, kind: str, places: int) -> str:
    if kind == "rate":
        return percent(value, places)
    text = f"{value:z,.{places}f}" if kind == "mean" else f"{100 * value:+z.{places}f} points"
    return text.replace("-", "−")


def unit(figure: Figure) -> str:
    """What a rate is a share of, unless its name says so."""
    of_turns = figure.kind == "rate" and figure.ratios[0].per == "turns"
    return " of turns" if of_turns and "turn" not in figure.row.lower() else ""


def durations(minutes: Sequence[float]) -> list[str]:
    """
    >>> durations([5.44, 0.5]), durations([0.2])
    (['5.4 minutes', '0.5 minutes'], ['12 seconds'])
    """
    if max(minutes) < 1:
        return [f"{each} seconds" for each in amounts([round(60 * it, 6) for it in minutes])]
    return [f"{each} minute{'' if each == '1' else 's'}" for each in amounts(minutes)]


def games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"


def bots(plan: Plan) -> str:
    return listed(dict.fromkeys(plan.names))


def clauses(parts: Iterable[object], most: int = _MOST_CLAUSES) -> str:
    """A list of things that have commas of their own.

    >>> clauses("abcd", most=2)
    'a; b; and 2 more'
    """
    words = list(map(str, parts))
    if len(words) > most + 1:
        words[most:] = [f"and {len(words) - most} more"]
    return "; ".join(words)


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:].removesuffix('.')}."
