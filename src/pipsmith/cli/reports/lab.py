"""The lab's tables in the terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.lab.cells import Cell, Table
from pipsmith.lab.pages import Page

_MARKS = {"higher": "▲", "lower": "▼", "": " "}
_GAP = 2


def results_text(page: Page) -> Group:
    return _framed(page, [part for table in page.tables for part in _section(table)])


def comparison_text(page: Page, width: int) -> Group:
    """Settings go down, and as many figures across as fit."""
    parts: list[RenderableType] = []
    labels = [label for table in page.tables[:1] for label, _ in table.rows]
    for tables in _packed(page.tables, width - max(map(cell_len, labels), default=0)):
        grid = _grid()
        for table in tables:
            grid.add_column(table.section.title, width=_width(table))
        for number, label in enumerate(labels):
            grid.add_row(label, *(_judged(*table.rows[number][1]) for table in tables))
        parts += ["", grid]
    for table in (*page.shares, *page.spreads.values()):
        parts += [part for piece in _split(table, width) for part in _section(piece)]
    return _framed(page, parts)


def _framed(page: Page, parts: Sequence[RenderableType]) -> Group:
    warnings = [Text(f"Warning: {warning}", "warning") for warning in page.warnings]
    facts = [f"{fact.removesuffix('.')}." for fact in page.facts]
    # Programs read edition 1's page as it is, so standard error names that one.
    if page.edition and page.edition > 1:
        facts.insert(0, f"Edition {page.edition}.")
    notes = [" ".join(page.notes), *(f"{term}: {words}" for term, words in page.meanings)]
    return Group(
        Text(page.title, "title"),
        "",
        *map(Text, page.summary),
        *(part for warning in warnings for part in ("", warning)),
        "",
        *(Text(fact, "quiet") for fact in facts),
        *parts,
        "",
        *(Text(note, "quiet") for note in notes),
    )


def _grid() -> Grid:
    grid = Grid(box=None, padding=(0, 0, 0, _GAP), pad_edge=False, header_style="quiet")
    grid.add_column(overflow="fold")
    return grid


def _section(table: Table) -> Iterator[RenderableType]:
    yield ""
    yield Text(table.section.title, "brass")
    if table.section.note:
        yield Text(table.section.note, "quiet")
    grid = _grid()
    grid.show_header = any(table.columns)
    columns = [_aligned([cells[n] for _, cells in table.rows]) for n in range(len(table.columns))]
    for name in table.columns:
        grid.add_column(name, overflow="fold")
    for (label, _), *cells in zip(table.rows, *columns, strict=True):
        grid.add_row(label, *cells)
    yield grid


def _split(table: Table, width: int) -> Iterator[Table]:
    """In pieces of as many columns as fit."""
    room = width - max(cell_len(label) for label, _ in table.rows)
    widths = (len(_judged(cell, cell)) for _, row in table.rows for cell in row)
    across = max(1, room // (max(*widths, *map(cell_len, table.columns)) + _GAP))
    for first in range(0, len(table.columns), across):
        rows = [(label, row[first : first + across]) for label, row in table.rows]
        yield Table(table.section, table.columns[first : first + across], rows)


def _aligned(cells: Sequence[Cell]) -> list[Text]:
    width = max(len(cell.value) for cell in cells)
    return [
        Text.assemble(
            (cell.value.rjust(width), "bold"),
            (f" {cell.interval}", "quiet"),
            (f" {_MARKS[cell.verdict]}".rstrip(), "key"),
        )
        for cell in cells
    ]


def _judged(cell: Cell, change: Cell) -> Text:
    return Text.assemble(
        (cell.value, "key" if change.verdict else "bold"),
        (f" {cell.interval}" if cell.interval else "", "quiet"),
        (f" {_MARKS[change.verdict]}", "key"),
    )


def _width(table: Table) -> int:
    words = map(cell_len, table.section.title.split())
    return max(*words, *(len(_judged(*cells)) for _, cells in table.rows))


def _packed(tables: Sequence[Table], room: int) -> Iterator[list[Table]]:
    row: list[Table] = []
    for table in tables:
        if row and sum(_width(each) + _GAP for each in (*row, table)) > room:
            yield row
            row = []
        row.append(table)
    if row:
        yield row
