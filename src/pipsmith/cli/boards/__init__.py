"""Each game's terminal table. A game without one of its own gets the plain one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pipsmith.cli.boards import plain
from pipsmith.cli.boards.board import Board
from pipsmith.core.names import together
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.core.state import Json

if TYPE_CHECKING:
    from pipsmith.tables.table import Table


def board_for(game: str) -> Board:
    own = part(find(game).package, "terminal board")
    board: Board = own.BOARD if own else plain.BOARD
    return board


def summary(table: "Table") -> str:
    """Enough to tell one saved game from another."""
    return summary_in_words(summed_up(table), table.names)


def summed_up(table: "Table") -> Json:
    """Its result, or how far it has got."""
    result = table.state.result()
    return dict(result or {"facts": board_for(table.setup.game.id).facts(table.state)[:1]})


def summary_in_words(summed: Json, names: Sequence[str]) -> str:
    if "winners" in summed and len(names) > 1:
        return f"won by {together(names[seat] for seat in summed['winners'])} · {', '.join(names)}"
    facts = [f"scored {summed['scores'][0]}"] if "scores" in summed else summed["facts"]
    return " · ".join([*facts, ", ".join(names)])
