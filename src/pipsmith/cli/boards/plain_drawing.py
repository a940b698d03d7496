"""Draws the plain table: the latest throws, the table's figures, and a column for each seat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import SegmentLines
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards import pieces
from pipsmith.cli.boards.pieces import one_line, side_by_side
from pipsmith.core.names import Cast
from pipsmith.core.state import State
from pipsmith.tables.plain.figures import Figure, Figures, figures
from pipsmith.tables.plain.pieces import Piece, Reader, die
from pipsmith.tables.plain.summary import verdict
from pipsmith.tables.plain.throws import Recent, Run, recent
from pipsmith.tables.saved_match import SavedMatch

SEE_ALL = "v"

_LEAST_ROWS = 16
_OTHER_ROWS = 8
"""The heading, the question and its keys."""
_LABEL_WIDTH = _COLUMN_WIDTH = 14


class _Large(NamedTuple):
    figure: Figure | None
    """None for the latest throws."""
    title: Text
    drawn: list[pieces.Piece]


@dataclass(frozen=True)
class Drawing:
    state: State
    table: SavedMatch
    whole: bool = False
    """Otherwise it shrinks its pieces to fit the screen, and then leaves the rest out."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        setup, names = self.table.setup, self.table.names
        lately = recent(setup.first_state, self.table.timeline)
        shown = figures(setup.game, self.state, Reader(names, lately.sides))
        lately, shown = lately._replace(runs=lately.beside(shown)), lately.unrepeated(shown)
        room = max(_LEAST_ROWS, console.height - _OTHER_ROWS)
        wanted = list(self._candidates(lately, shown, options.max_width))
        for count in range(len(wanted), -2, -1):
            parts = Group(
                *self._parts(
                    lately, shown, wanted[: max(0, count)], options.max_width, cramped=count < 0
                )
            )
            rows = console.render_lines(parts, options.update(height=None), pad=False)
            if self.whole or len(rows) <= room:
                yield SegmentLines(rows, new_lines=True)
                return
        yield SegmentLines(rows[: room - 1], new_lines=True)
        if isinstance(self.state.actor, int):
            yield Text.assemble((f"[{SEE_ALL}]", "key"), " See the rest")
        else:
            yield Text("There is more than fits here.", "quiet")

    def _candidates(self, lately: Recent, shown: Figures, width: int) -> Iterator[_Large]:
        """What could be drawn at full size, the most wanted first."""
        cast = Cast(self.table.names)
        people = [n for n, seat in enumerate(self.table.seats) if not seat.bot]
        seat = people[0] if len(people) == 1 else lately.mover
        for figure in shown.table:
            if _fits(figure, width):
                yield _Large(figure, Text(figure.label, "quiet"), list(map(_large, figure.rows[0])))
        if seat is not None:
            for figure in (each for each in shown.seats[seat] if _fits(each, width)):
                title = Text(f"{cast.whose(seat, opening=True)} {figure.label.lower()}", "quiet")
                yield _Large(figure, title, list(map(_large, figure.rows[0])))
        if lately.runs:
            latest = _latest(lately.runs, cast)
            yield from [latest] if _width(latest.drawn) <= width else []
        elif "dice" in self.state.verbs:
            blank = _large(die(None, lately.sides), "quiet")
            yield _Large(None, Text("Nothing rolled yet", "quiet"), [blank])

    def _parts(
        self, lately: Recent, shown: Figures, large: Sequence[_Large], width: int, *, cramped: bool
    ) -> Iterator[RenderableType]:
        cast, result = Cast(self.table.names), self.state.result()
        drawn = [each.figure for each in large]
        if None not in drawn:
            yield from (one_line(_told(run, cast)) for run in lately.runs[: 1 if cramped else 2])
        for each in large:
            yield one_line(each.title)
            yield side_by_side(each.drawn)
        others = _flowed([f for f in shown.table if all(f is not each for each in drawn)], width)
        mover = lately.mover if self.table.status == "live" else None
        seats = _seats(self.table.names, mover, shown.seats, width)
        ending = [Text(verdict(result, cast), "title")] if result else []
        # If something must be cut off, it is not to be the seats.
        yield Group(seats, *ending, *others) if cramped else Group(*others, seats, *ending)


def _width(drawn: Iterable[pieces.Piece]) -> int:
    return sum(piece[0].cell_len + 1 for piece in drawn) - 1


def _fits(figure: Figure, width: int) -> bool:
    """Whether it is one row of dice or cards that there is room to draw."""
    row = figure.rows[0]
    if figure.rows[1:] or any(piece.kind not in ("die", "card") for piece in row):
        return False
    return _width(map(_large, row)) <= width


def _large(piece: Piece, style: str = "") -> pieces.Piece:
    if piece.kind == "card":
        return pieces.card(piece.text[:-1], piece.text[-1], "red" if piece.red else "")
    if piece.kind == "die":
        return pieces.die(int(piece.text) if piece.text else "", style, sides=piece.sides)
    inner = max(cell_len(piece.text), 3) + 2
    face = Text(piece.text)
    face.align("center", inner)
    top, blank, bottom = pieces.boxed(("",), inner + 2, style)
    return [top, blank, Text(f"│{face}│", style), blank, bottom]


def _small(row: Sequence[Piece]) -> Text:
    text, last = Text(), ""
    for piece in row:
        if text:
            text.append(", " if piece.kind == "label" or piece.kind == last == "tile" else " ")
        style = "red" if piece.red else "" if piece.kind == "label" else "bold"
        text.append(f"[{piece.text or ' '}]" if piece.kind == "die" else piece.text, style)
        last = piece.kind
    return text


def _value(figure: Figure) -> Text:
    return Text("\n").join(map(_small, figure.rows))


def _told(run: Run, cast: Cast) -> Text:
    throws = (_small(throw.pieces) for throw in run.throws)
    return Text.assemble((f"{run.title(cast)} ", "quiet"), Text("  ").join(throws))


def _latest(runs: Sequence[Run], cast: Cast) -> _Large:
    run = runs[0]
    drawn = [
        _large(piece, "brass" if throw is run.throws[-1] else "")
        for throw in run.throws
        for piece in throw.pieces
    ]
    before = (Text.assemble(("    Before: ", "quiet"), _told(each, cast)) for each in runs[1:])
    return _Large(None, Text.assemble(run.title(cast), *before), drawn)


def _flowed(shown: Sequence[Figure], width: int) -> Iterator[Text]:
    """Several figures to a line, and none split that could be whole."""
    line = Text()
    for figure in shown:
        gap = "\n" if figure.rows[1:] else " "
        text = Text.assemble((f"{figure.label}:{gap}", "quiet"), _value(figure))
        if line and (line.cell_len + text.cell_len + 3 > width or "\n" in line.plain + gap):
            yield line
            line = Text()
        line.append("   " if line else "").append(text)
    if line:
        yield line


def _seats(
    names: Sequence[str],
    mover: int | None,
    seats: Sequence[Sequence[Figure]],
    width: int,
) -> Grid:
    labels = min(_LABEL_WIDTH, max((cell_len(each.label) for each in seats[0]), default=0))
    widest = max((_small(row).cell_len for s in seats for f in s for row in f.rows), default=0)
    share = max(1, (width - labels - 1) // len(names) - 1)
    each = min(share, max(widest + 1, _COLUMN_WIDTH))
    grid = Grid(
        box=box.SIMPLE_HEAD, show_edge=False, padding=0, header_style="", border_style="quiet"
    )
    grid.add_column(style="quiet", width=labels, overflow="fold")
    for seat, name in enumerate(names):
        title = Text(f"›{name}", "title") if seat == mover else Text(name)
        title.truncate(each, overflow="ellipsis")
        grid.add_column(one_line(title), width=each, justify="center", overflow="fold")
    for row in zip(*seats, strict=True):
        grid.add_row(Text(row[0].label), *map(_value, row))
    return grid
