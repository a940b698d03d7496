"""Each game's terminal table. A game without one of its own gets the plain one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pipsmith.cli.boards import plain
from pipsmith.cli.boards.board import Board
from pipsmith.core.house_rules import HEADING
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
    from pipsmith.tables.saved_match import with_house_noted

    result = table.state.result()
    summary = dict(result or {"facts": board_for(table.setup.game.id).facts(table.state)[:1]})
    return with_house_noted(summary, table.setup)


def summary_in_words(summed: Json, names: Sequence[str]) -> str:
    if "winners" in summed and len(names) > 1:
        facts = [f"won by {together(names[seat] for seat in summed['winners'])}"]
    else:
        facts = [f"scored {summed['scores'][0]}"] if "scores" in summed else summed["facts"]
    house = [HEADING] if summed.get("house_rules") else []
    return " · ".join([*facts, *house, ", ".join(names)])
