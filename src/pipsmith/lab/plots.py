"""Plots in the tables' colours. Nothing here touches pyplot, so no window or backend is needed."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil, sqrt
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pipsmith.lab.intervals import Reading, quantile

SLATE, RULE, IVORY, QUIET = "#15202c", "#35475a", "#f4ecd8", "#aab6c2"
BRASS, BLUED = "#d9ae5a", "#a9c8e8"

_BARS = 48
_SHOWN = 0.998
"""The share of games in a histogram. A long tail would squeeze the rest into one bar."""
_LABEL_LENGTH = 36

_STYLE: Any = {
    "figure.facecolor": SLATE,
    "figure.constrained_layout.use": True,
    "axes.facecolor": SLATE,
    "axes.edgecolor": RULE,
    "axes.labelcolor": QUIET,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "grid.color": "#22313f",
    "text.color": IVORY,
    "text.parse_math": False,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": QUIET,
    "ytick.labelcolor": QUIET,
    "legend.frameon": False,
    "font.size": 10,
    "svg.hashsalt": "pipsmith",
}


@contextmanager
def canvas(width: float, height: float) -> Iterator[Figure]:
    """A figure, to be drawn and saved within the block."""
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        # A name in another script is still told in the table beside the plot.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure((width, height))


def svg(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
    )
    return file.getvalue()


def histogram(axes: Axes, spread: Counter[int], scale: float = 1) -> None:
    """With its median and 90th percentile marked."""
    lowest, highest = min(spread), int(quantile(spread, _SHOWN).value or 0)
    highest = highest if highest > lowest else max(spread)
    width = ceil((highest - lowest + 1) / min(_BARS, 2 * sqrt(spread.total())))
    bars: Counter[int] = Counter()
    for value, times in spread.items():
        bars[(value - lowest) // width] += times * (value <= highest)
    middles = [(lowest + bar * width + (width - 1) / 2) * scale for bar in +bars]
    shares = [times / spread.total() for times in (+bars).values()]
    axes.bar(middles, shares, width * scale * 0.85, color=BRASS)
    for share, name, side in ((0.5, "median ", "right"), (0.9, " 90%", "left")):
        place = (quantile(spread, share).value or 0) * scale
        axes.axvline(place, color=IVORY, linewidth=1, linestyle="-" if share == 0.5 else ":")
        axes.text(place, 0.99, name, ha=side, va="top", transform=axes.get_xaxis_transform())
    axes.set_ylim(0, max(shares) * 1.15)
    if lowest >= 0:
        axes.set_xlim(left=max(axes.get_xlim()[0], -scale / 2))
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=scale == 1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def dots(
    axes: Axes, labels: Sequence[str], series: Mapping[str, Sequence[Reading]], *, percent: bool
) -> None:
    """A row for each label, with a dot and an interval for each of up to two series."""
    for number, (name, readings) in enumerate(series.items()):
        colour, marker = ((BRASS, "o"), (BLUED, "s"))[number]
        shift = (number - (len(series) - 1) / 2) * 0.3
        rows = [(row + shift, each) for row, each in enumerate(readings) if each.value is not None]
        for row, each in rows:
            if each.low is not None and each.high is not None:
                axes.plot([each.low, each.high], [row, row], color=colour, linewidth=2)
        values, places = [each.value or 0 for _, each in rows], [row for row, _ in rows]
        axes.plot(values, places, marker, color=colour, markersize=6, label=name, clip_on=False)
        if (first := readings[0].value) is not None:
            axes.axvline(first, color=colour, linewidth=0.8, linestyle=":")
    _label_rows(axes, labels)
    every = [each for readings in series.values() for each in readings]
    ends = [end for each in every for end in each[:3] if end is not None]
    left, right = axes.get_xlim()
    if ends and min(ends) >= 0:
        axes.set_xlim(max(left, 0), min(right, 1) if percent else right)
    if percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def ranges(
    axes: Axes, labels: Sequence[str], spreads: Sequence[Counter[int]], scale: float
) -> None:
    """A row for each label: a line for eight games in ten, a box for half, and their median."""
    for row, spread in enumerate(spreads):
        if spread:
            low, lower, median, higher, high = (
                (quantile(spread, share).value or 0) * scale
                for share in (0.1, 0.25, 0.5, 0.75, 0.9)
            )
            axes.plot([low, high], [row, row], color=BRASS, linewidth=2)
            axes.plot([lower, higher], [row, row], color=BRASS, linewidth=9, solid_capstyle="butt")
            axes.plot(median, row, "|", color=IVORY, markersize=14, mew=2, clip_on=False)
    _label_rows(axes, labels)
    if all(min(spread, default=0) >= 0 for spread in spreads):
        axes.set_xlim(left=max(axes.get_xlim()[0], 0))


def _label_rows(axes: Axes, labels: Sequence[str]) -> None:
    short = [text if len(text) <= _LABEL_LENGTH else f"…{text[-_LABEL_LENGTH:]}" for text in labels]
    axes.set_yticks(range(len(labels)), short)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.grid(axis="both")
