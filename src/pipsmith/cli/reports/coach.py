"""Hints and reviews in the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.coach import story
from pipsmith.coach.advice import Advice, amount, shown
from pipsmith.coach.review import Review, Swing
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.text import counted, listed

_GRAPH_ROWS, _GRAPH_WIDTH = 9, 68
_SEAT_DIGITS = "12345678"
_MOVES_SHOWN = 12
_ERRORS_SHOWN = 5
_OWNER_WIDTH = 18
_PLURALS = {"inaccuracy": "inaccuracies"}


def _label(exact: bool) -> str:
    return "exact" if exact else "estimated"


def advice_page(
    advice: Advice, chosen: Move | None = None, most: int = _MOVES_SHOWN
) -> RenderableType:
    """A chosen move is marked, and is shown however low it ranks."""
    worth = "Chance to win" if advice.unit == "win" else "Expected points"
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", no_wrap=True)
    moves = [it for rank, it in enumerate(advice.moves) if rank < most or it.move == chosen]
    for each, reason in zip(moves, _reasons(moves), strict=True):
        mark = _mark(advice, each)
        move = Text(f"{mark} {each.move}", "bold green" if mark == "✓" else "")
        if chosen is not None:
            move = Text.assemble(("› " if each.move == chosen else "  ", "key"), move)
        grid.add_row(move, shown(each, advice.unit), reason)
    rest = len(advice.moves) - len(moves)
    tick = "✓ marks the best" + ("." if advice.exact else ", and ~ what is too close to call.")
    tick += "" if chosen is None else " › is yours."
    return Group(
        Text(f"{worth} after each move, {_label(advice.exact)}", "title"),
        grid,
        Text(f"{tick} {counted(rest, 'lesser move')} not shown." if rest > 0 else tick, "quiet"),
    )


def _mark(advice: Advice, appraisal: Appraisal) -> str:
    """An estimate ticks one move, since a column of ticks is no advice."""
    if advice.loss(appraisal.move):
        return " "
    return "✓" if advice.exact or appraisal is advice.moves[0] else "~"


def _reasons(moves: Sequence[Appraisal]) -> Iterator[str]:
    """Each is said in full only once."""
    reasons = [each.reason for each in moves]
    for number, reason in enumerate(reasons):
        first = reasons.index(reason)
        if first == number or not reason:
            yield reason
        else:
            yield "As above." if reason == reasons[number - 1] else f"As for '{moves[first].move}'."


def review_page(review: Review, counting: str = "") -> RenderableType:
    parts: list[RenderableType] = [
        Text(f"Luck and error, in {story.measure(review)}, {_label(review.exact)}", "title"),
        _seats(review),
        *([Text(counting, "quiet")] if counting else []),
        *([Text(story.BY_ROLLOUTS, "quiet")] if review.by_rollouts else []),
        "",
        Text("Chance to win" if review.unit == "win" else "Expected points", "title"),
        _graph(review),
    ]
    swings = review.turning_points()
    parts += _listing("Turning points", swings, review)
    told = {swing.first for swing in swings}
    errors = [each for each in review.errors(_ERRORS_SHOWN) if each.number not in told]
    losses = [Swing.of([each]) for each in errors]
    return Group(*parts, *_listing("Choices to look at again", losses, review))


def _seats(review: Review) -> Grid:
    grid = Grid(box=None, padding=(0, 2, 0, 0), header_style="quiet")
    grid.add_column(no_wrap=True, max_width=20)
    for title in ("Start", "Luck", "Error", "End"):
        grid.add_column(title, justify="right", no_wrap=True)
    grid.add_column()
    for seat, name in enumerate(review.names):
        grades = review.grades(seat).items()
        grid.add_row(
            f"{_SEAT_DIGITS[seat]} {name}" if len(review.names) > 2 else name,
            shown(review.start[seat], review.unit),
            story.signed(review.luck(seat), review),
            f"{amount(review.error(seat), review.unit):.1f}",
            shown(review.end[seat], review.unit),
            listed(counted(n, grade, _PLURALS.get(grade)) for grade, n in grades if n),
        )
    return grid


def _graph(review: Review) -> Text:
    """One line for the first seat, as its rival's is its mirror; with more, a line for each."""
    several = len(review.names) > 2
    lines = [review.graph(seat) for seat in range(len(review.names) if several else 1)]
    low, high = (0.0, 1.0) if review.unit == "win" else (min(lines[0]), max(lines[0]))
    rows = [["·" if n == _GRAPH_ROWS // 2 else " "] * _GRAPH_WIDTH for n in range(_GRAPH_ROWS)]
    for seat, line in reversed(list(enumerate(lines))):
        for column in range(_GRAPH_WIDTH):
            value = line[round(column * (len(line) - 1) / (_GRAPH_WIDTH - 1))]
            row = round((high - value) / (high - low or 1) * (_GRAPH_ROWS - 1))
            rows[min(max(row, 0), _GRAPH_ROWS - 1)][column] = _SEAT_DIGITS[seat] if several else "•"
    text, sign = Text(no_wrap=True), "%" if review.unit == "win" else ""
    for number, cells in enumerate(rows):
        level = amount(high - (high - low) * number / (_GRAPH_ROWS - 1), review.unit)
        label = f"{level:.0f}{sign}" if number % (_GRAPH_ROWS // 2) == 0 else ""
        text.append(f"{label:>6} │", "quiet").append("".join(cells) + "\n", "brass")
    whose = "each seat by its number" if several else review.names[0]
    return text.append(f"{'':8}{whose}, over {counted(len(review.moves), 'move')}", "quiet")


def _listing(title: str, swings: list[Swing], review: Review) -> list[RenderableType]:
    swings = [each for each in swings if story.shows(each.gain, review)]
    grid = Grid.grid(padding=(0, 2))
    grid.add_column(no_wrap=True, style="quiet")
    grid.add_column(justify="right", no_wrap=True)
    if several := len(review.names) > 1:
        grid.add_column(no_wrap=True, max_width=_OWNER_WIDTH)
    for each in swings:
        change = Text(story.gain(each, review), "good" if each.gain > 0 else "bad")
        owner = [Text(f"for {review.names[each.seat]}")] if several else []
        grid.add_row(f"move {each.first}", change, *owner, story.swing(each, review))
    return ["", Text(title, "title"), grid] if swings else []
