"""Lock In in the terminal."""

from collections import defaultdict
from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.pieces import (
    DOUBLE,
    PLAIN,
    Piece,
    boxed,
    captioned,
    die,
    one_line,
    side_by_side,
)
from pipsmith.core.chance import UNSEEN
from pipsmith.core.move import Word
from pipsmith.core.text import counted
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.recap import LastTurn, last_turn, started
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.games.lockin.terminal.questions import ask
from pipsmith.tables.saved_match import SavedMatch

# What fits in 80 columns.
_ROUNDS_SHOWN = 6
_CHIPS_DRAWN = 12
_WIDE_DICE = 10
_NARROW_DIE = 5


def _facts(state: LockIn) -> list[str]:
    return ["Game over" if state.phase == "over" else f"Round {state.round} of {state.rounds}"]


def _draw(state: LockIn, table: SavedMatch) -> RenderableType:
    return Group(*_dice(state, table), _sheet(state, table))


def _dice(state: LockIn, table: SavedMatch) -> tuple[Text, Text]:
    turn = last_turn(state, table.latest_events())
    loose: list[Word] = list(turn.dice or ("",) * state.house.dice)
    if turn.target and turn.matches != 0:
        loose.remove(turn.target)
    aside, narrow = turn.aside, state.house.dice > _WIDE_DICE
    draw = partial(_narrow_die if narrow else die, sides=state.house.sides)
    dice = [draw(turn.target, "brass", DOUBLE)] * aside
    dice += [draw("" if face == UNSEEN else face) for face in loose]
    points = [state.house.points(count, spent=turn.spent) for count in range(1, len(dice) + 1)]
    captions = [
        Text(str(worth) if narrow else counted(worth, "pt"), "reverse")
        if count == aside
        else Text(f"→ {worth}" if count > aside > 0 else "", "quiet")
        for count, worth in enumerate(points, 1)
    ]
    return side_by_side(map(captioned, dice, captions)), one_line(_news(turn, table))


def _narrow_die(face: object, style: str = "", border: str = PLAIN, *, sides: int) -> Piece:
    return boxed(("", str(face), "" if sides == 6 else f"d{sides}"), _NARROW_DIE, style, border)


def _news(turn: LastTurn, table: SavedMatch) -> Text:
    if turn.scored:
        return Text(turn.scored.tell(table.names), "title" if turn.scored.perfect else "bold")
    if turn.matches is None:
        return Text()
    return Text("✓ Hit", "bold green") if turn.matches else Text("✗ Miss", "bold red")


def _sheet(state: LockIn, table: SavedMatch) -> Grid:
    scored: defaultdict[tuple[int, int], str] = defaultdict(lambda: "·")
    for event in table.latest_events():
        if isinstance(event, events.TurnScored):
            scored[event.seat, event.round] = str(event.points)
    for turn in started(state, table.latest_events()):
        scored[turn] = f"*{scored[turn]}"
    head_starts = any(map(state.house.first_score, range(state.players)))
    shown = _ROUNDS_SHOWN - 3 * head_starts - state.order_changes
    last = min(state.rounds, max(state.round, shown))
    rounds = range(max(1, last - shown + 1), last + 1)
    grid = Grid(box=None, padding=(0, 1, 0, 0), header_style="quiet")
    grid.add_column("  * starts" if state.order_changes else "", no_wrap=True, max_width=15)
    if head_starts:
        grid.add_column("Head start", justify="right", no_wrap=True)
    for title in (*(f"R{number}" for number in rounds), " Score"):
        grid.add_column(title, justify="right", min_width=2, no_wrap=True)
    grid.add_column("  Chips", no_wrap=True)
    grid.add_column("Reserve", justify="right", no_wrap=True)
    grid.add_column("With chips", justify="right", no_wrap=True)
    result = state.result()
    for seat, name in enumerate(table.names):
        highlighted = seat in result["winners"] if result else seat == state.turn
        head_start = [f"+{state.house.first_score(seat)}"] if head_starts else []
        grid.add_row(
            Text(f"{'›' if highlighted else ' '} {name}"),
            *head_start,
            *(scored[seat, number] for number in rounds),
            str(state.scores[seat]),
            _chips(state, seat),
            str(state.chips[seat].reserve),
            str(state.totals[seat]),
            style="bold" if highlighted else "",
        )
    return grid


def _chips(state: LockIn, seat: int) -> Text:
    in_play, _, discard = state.chips[seat]
    if max(map(sum, state.chips)) > _CHIPS_DRAWN:
        return Text.assemble(f"{in_play:>3} ", ("●", "brass"), (f" {discard:>2} ○", "quiet"))
    return Text.assemble(f"{in_play:>3} ", ("●" * in_play, "brass"), ("○" * discard, "quiet"))


_PRIMER = """\
## Lock In at a glance

Choose a face, then keep rolling for it. Each hit sets **one** more die aside, and the turn scores
by how many are aside: the number under the last of them. After a miss, stop and keep that score,
or spend a chip to roll again. Chips that you still hold count at the end.

Dice with a double border are aside. On the sheet, ● is a chip in play and ○ one in the discard.
"""

BOARD = Board(_facts, _draw, ask, _PRIMER)
