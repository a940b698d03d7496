"""One HTML file that needs nothing else: no script, font or picture is fetched."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from pipsmith.lab import plots
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.findings import Findings
from pipsmith.lab.pages import Cell, Table, comparison_page, results_page

_WIDTH = 5.6
_TILES = 5


class Plot(NamedTuple):
    title: str
    alt: str
    svg: bytes

    @property
    def address(self) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg).decode()}"


def report(found: Findings | ComparedFindings) -> str:
    environment = Environment(
        loader=PackageLoader("pipsmith.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = environment.get_template("report.html", globals={"bars": _bars})
    if isinstance(found, Findings):
        page = results_page(found)
        cards = [(table, None) for table in page.tables]
        tiles = list(_tiles(page.tables))[:_TILES]
        return template.render(page=page, tiles=tiles, plots=list(_spreads(found)), cards=cards)
    page = comparison_page(found)
    compared = [(table, _dots(table)) for table in page.tables]
    return template.render(page=page, tiles=[], plots=[], cards=compared)


def _tiles(tables: Sequence[Table]) -> Iterator[tuple[str, Cell]]:
    """What a designer asks first."""
    by_title = {table.section.title: table for table in tables}
    players = by_title.get("By bot") or by_title["By seat"]
    label, (first, *_) = players.rows[0]
    yield f"{players.columns[0]}, {label}", first
    _, median, longer = dict(by_title["Length"].rows)["Minutes"]
    yield "Minutes, median", median
    yield "Minutes, 90th percentile", longer
    for label, (cell,) in by_title["A game"].rows:
        if cell.reading.value:
            yield label, cell


def _spreads(results: Findings) -> Iterator[Plot]:
    plan = results._plan
    spreads = [("Minutes", "steps", plan.pace / 60), ("Turns", "turns", 1)]
    if "scores" in plan.statistics.outcomes(plan.setup.first_state):
        spreads.append(("Scores", "scores", 1))
    for title, name, scale in spreads:
        if len(spread := results._tally.spread(name)) > 1:
            with plots.canvas(_WIDTH, 2.7) as figure:
                plots.histogram(figure.subplots(), spread, scale)
                ends = f"{min(spread) * scale:,.0f} to {max(spread) * scale:,.0f}"
                drawn = plots.svg(figure)
            yield Plot(title, f"A histogram of {title.lower()}, from {ends}.", drawn)


def _dots(table: Table) -> Plot:
    labels, cells = [label for label, _ in table.rows], [row[0] for _, row in table.rows]
    with plots.canvas(_WIDTH, 0.55 + 0.27 * len(labels)) as figure:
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
