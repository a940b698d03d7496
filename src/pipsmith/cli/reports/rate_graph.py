"""Draws error over time: a row for each period and for each bot, all on one scale."""

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.core.evaluation import Unit
from pipsmith.learning.progress import FEWEST_GAMES, Period, Progress, Rate
from pipsmith.learning.progress_words import figure, games

_WIDTH = 36


def rate_graph(progress: Progress) -> Group:
    unit = progress.unit
    rows = [(_span(progress, each), each.rate, "●") for each in progress.periods]
    bots = sorted(progress.bots.items(), key=lambda each: -each[1])
    rows += [(f"{level} bot", Rate(rate), "▲") for level, rate in bots]
    top = max(rate.high or rate.value for _, rate, _ in rows)
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True, max_width=18)
    grid.add_column(no_wrap=True, justify="right")
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True, style="quiet")
    for label, rate, mark in rows:
        grid.add_row(
            Text(label), figure(rate.value, unit), _bar(rate, top, mark), _range(rate, unit)
        )
    end = figure(top, unit) if top else ""
    grid.add_row("", "", Text("0  less is better".ljust(_WIDTH - len(end)) + end, "quiet"))
    ranges = "│──●──│ is the likely range."
    if len(progress.decided) < FEWEST_GAMES:
        ranges = f"A range takes {games(progress, FEWEST_GAMES)}."
    return Group(grid, Text(f"{ranges} ▲ is what a bot would lose in your place.", "quiet"))


def _span(progress: Progress, period: Period) -> str:
    noun, first, last = "Roll" if progress.game.one_roll else "Game", period.first, period.last
    return f"{noun} {first + 1}" if first == last else f"{noun}s {first + 1}–{last + 1}"


def _range(rate: Rate, unit: Unit) -> str:
    if rate.low is None or rate.high is None:
        return ""
    return f"{figure(rate.low, unit)}–{figure(rate.high, unit)}"


def _bar(rate: Rate, top: float, mark: str) -> Text:
    def column(value: float) -> int:
        return round(value / (top or 1) * (_WIDTH - 1))

    cells = [("·", "quiet")] * _WIDTH
    if rate.low is not None and rate.high is not None:
        low, high = column(rate.low), column(rate.high)
        for place in range(low, high + 1):
            cells[place] = ("│" if place in (low, high) else "─", "brass")
    cells[column(rate.value)] = (mark, "bold")
    return Text.assemble(*cells)
