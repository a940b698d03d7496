"""One HTML file that needs nothing else: no script, font or picture is fetched."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipsmith.lab import plots
from pipsmith.lab.cells import Cell, Table
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.findings import Findings
from pipsmith.lab.intervals import is_constant
from pipsmith.lab.pages import Page, comparison_page, results_page
from pipsmith.lab.wording import amounts

_WIDTH = 4.6
"""Inches: few enough that a phone can read the labels."""
_TILES = 5


class Plot(NamedTuple):
    title: str
    alt: str
    svg: bytes
    key: str = ""
    """How to read it."""

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg).decode()}"


def rendered(
    page: Page,
    cards: Sequence[tuple[Table, Plot | None]],
    tiles: Sequence[tuple[str, Cell]] = (),
    drawn: Sequence[Plot] = (),
    *,
    stacked: bool = False,
) -> str:
    """With `stacked`, a phone gives each row's label a line of its own."""
    environment = Environment(
        loader=PackageLoader("pipsmith.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("report.html", globals={"bars": _bars})
    return template.render(page=page, tiles=tiles, plots=drawn, cards=cards, stacked=stacked)


def report(found: Findings | ComparedFindings) -> str:
    if isinstance(found, Findings):
        page = results_page(found)
        cards = [(table, None) for table in page.tables]
        tiles = [
            tile
            for tile in _tiles(found, page.tables)
            if not is_constant([tile[1].reading], tile[1].kind)
        ]
        return rendered(page, cards, tiles[:_TILES], list(_histograms(found)))
    page = comparison_page(found)
    compared = [
        *((table, None) for table in page.shares),
        *((table, _ranges(found, unit, table)) for unit, table in page.spreads.items()),
        *((table, dot_plot(table)) for table in page.tables),
    ]
    return rendered(page, compared)


def _tiles(results: Findings, tables: Sequence[Table]) -> Iterator[tuple[str, Cell]]:
    """What a designer asks first."""
    by_title = {table.section.title: table for table in tables}
    players = by_title.get("By bot") or by_title["By seat"]
    label, (first, *_) = players.rows[0]
    yield f"{players.columns[0]}, {label}", first
    if results._varies("minutes"):
        yield "Minutes, mean", dict(by_title["Length"].rows)["Minutes"][0]
    for label, (cell,) in by_title["A game"].rows:
        yield label, cell


def _histograms(results: Findings) -> Iterator[Plot]:
    for unit, (name, scale) in results._spreads.items():
        if results._varies(unit):
            spread = results._tally.spread(name)
            with plots.canvas(_WIDTH, 2.4) as figure:
                plots.histogram(figure.subplots(), spread, scale)
                drawn = plots.svg(figure)
            ends = " to ".join(amounts([min(spread) * scale, max(spread) * scale]))
            yield Plot(unit.capitalize(), f"A histogram of {unit}, from {ends}.", drawn)


def _ranges(found: ComparedFindings, unit: str, table: Table) -> Plot:
    name, scale = found.results[0]._spreads[unit]
    spreads = [each._tally.spread(name) for each in found.results]
    with plots.canvas(_WIDTH, 0.5 + 0.32 * len(spreads)) as figure:
        plots.ranges(figure.subplots(), found._names, spreads, scale)
        key = "The line holds eight in ten, the box holds half, and the white mark is the median."
        return Plot(table.section.title, "The table below, as a plot.", plots.svg(figure), key)


def dot_plot(table: Table) -> Plot | None:
    labels, cells = [label for label, _ in table.rows], [row[0] for _, row in table.rows]
    if all(is_constant([cell.reading], cell.kind) for cell in cells):
        return None
    with plots.canvas(_WIDTH, 0.5 + 0.27 * len(labels)) as figure:
        series = {"": [cell.reading for cell in cells]}
        plots.dots(figure.subplots(), labels, series, percent=cells[0].kind != "mean")
        return Plot(table.section.title, "The table below, as a plot.", plots.svg(figure))


def _bars(table: Table, column: int) -> list[dict[str, float] | None]:
    """Where each bar and its interval lie, in percent. A rate's track is from none to all."""
    cells = [row[column] for _, row in table.rows]
    effects = [cell.reading for cell in cells if cell.kind == "effect"]
    reach = max((abs(end or 0) for each in effects for end in (each.low, each.high)), default=0)
    lowest, span = (-reach, 2 * reach) if reach else (0, 1)

    def bar(cell: Cell) -> dict[str, float] | None:
        value, low, high, *_ = cell.reading
        if cell.kind == "mean" or value is None or low is None or high is None:
            return None
        places = {"from": min(0, value), "to": max(0, value), "low": low, "high": high}
        return {name: round(100 * (place - lowest) / span, 1) for name, place in places.items()}

    return list(map(bar, cells))
