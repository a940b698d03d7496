"""Cribbage Dice's odds as a picture file."""

from io import BytesIO
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from pipsmith.core.errors import PipsmithError
from pipsmith.core.text import cannot, harmless, percent, quoted
from pipsmith.games.crib.coach.odds import Odds, odds, target_table
from pipsmith.games.crib.rules.house import House, Options
from pipsmith.games.crib.terminal.odds_report import conditions

SIGNATURE = "pipsmith odds chart"
"""Written into each chart, so that only an earlier chart is ever replaced."""

_SIGNED_WITHIN = 4096
_SIGNED_AS = {"png": "Software", "svg": "Creator"}
_BRASS, _GREY, _INK = "#b5832a", "#c9c5bb", "#2b2b2b"
_MARKERS = "os^Dv"


class BadChart(PipsmithError):
    """A chart that cannot be written where it was asked for."""


def save_chart(options: Options, house: House, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _SIGNED_AS:
        raise BadChart(f"A chart's file ends in .png or .svg, unlike {quoted(path.name)}.")
    try:
        if path.exists() and not _is_chart(path):
            words = f"{path} is there already and is not one of these charts. Choose another name."
            raise BadChart(harmless(words))
        # Drawn in full first, so that a failure spares an earlier chart.
        picture = BytesIO()
        _figure(options, house).savefig(
            picture, format=kind, dpi=150, metadata={_SIGNED_AS[kind]: SIGNATURE}
        )
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise BadChart(cannot("write", path, error)) from None


def _is_chart(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(_SIGNED_WITHIN)


def _figure(options: Options, house: House) -> Figure:
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    figure.suptitle(" · ".join(["Cribbage Dice", "Exact odds", *conditions(options)]))
    left, right = figure.subplots(1, 2)
    _results(left, options, odds(options, house))
    _targets(right, options, target_table(options, house))
    for axes in (left, right):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(axis="y", alpha=0.3)
    return figure


def _results(axes: Axes, options: Options, results: Odds) -> None:
    target, span = options.target, results.span
    colours = [_GREY if target is not None and result < target else _BRASS for result in span]
    axes.bar(span, [results.chance(result) for result in span], color=colours)
    title = f"Rank {options.rank}: mean {results.mean:.2f}"
    if target is not None:
        title += f", {percent(results.reaching(target), 2)} reach {target}"
        if target in span:
            axes.axvline(target - 0.5, color=_INK, linestyle=":")
    axes.set(title=title, xlabel="Highest result", ylabel="Chance")


def _targets(axes: Axes, options: Options, table: dict[int, list[float]]) -> None:
    for rank, chances in enumerate(zip(*table.values(), strict=True)):
        axes.plot(
            list(table),
            chances,
            label=f"Rank {rank}",
            color=_BRASS if rank == options.rank else _INK,
            alpha=1 if rank == options.rank else 0.45,
            marker=_MARKERS[rank],
            markersize=4,
        )
    if options.target is not None and options.target in table:
        axes.axvline(options.target, color=_INK, linestyle=":")
    axes.set(title="Every rank", xlabel="Target", ylabel="Chance to reach it")
    axes.legend(frameon=False)
