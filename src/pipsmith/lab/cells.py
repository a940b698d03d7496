"""Readings as the text of a table."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

from pipsmith.core.statistics import Section
from pipsmith.lab.intervals import Reading


class Cell(NamedTuple):
    value: str
    interval: str
    reading: Reading
    kind: str
    verdict: str = ""
    """In a comparison, "higher" or "lower" where the difference is real."""


class Table(NamedTuple):
    section: Section
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


def cells(readings: Sequence[Reading], kind: str, *, signed: bool = False) -> list[Cell]:
    """A column, with the decimals that its middling interval can bear."""
    factor, unit = (1, "") if kind == "mean" else (100, "%")
    shown = [reading.scaled(factor) for reading in readings]
    widths = sorted(r.high - r.low for r in shown if r.low is not None and r.high is not None)
    widths = [width for width in widths if width]
    places = min(max(-floor(log10(widths[len(widths) // 2] / 4)), 1), 3) if widths else 1
    sign = "+" if signed or kind == "effect" else ""
    if signed or kind == "effect":
        unit = " pts" if unit else ""

    def number(value: float) -> str:
        return f"{value:{sign}z,.{places}f}".replace("-", "−")

    def interval(each: Reading) -> str:
        if each.low is None or each.high is None or each.low == each.high:
            return ""
        return f"{number(each.low)}{' to ' if sign or each.low < 0 else '–'}{number(each.high)}"

    return [
        Cell("–" if each.value is None else number(each.value) + unit, interval(each), exact, kind)
        for each, exact in zip(shown, readings, strict=True)
    ]
