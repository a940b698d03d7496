"""Each game's terminal table. A game with no module here gets the plain one."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pipsmith.cli.boards.board import Board
from pipsmith.core.text import listed

if TYPE_CHECKING:
    from pipsmith.tables.table import Table


def board_for(game: str) -> Board:
    own = f"{__name__}.{game}"
    module = import_module(own if game.isidentifier() and find_spec(own) else f"{__name__}.plain")
    board: Board = module.BOARD
    return board


def summary(table: "Table") -> str:
    """Enough to tell one saved game from another."""
    result, names = table.state.result(), table.names
    if result and len(names) > 1:
        return f"won by {listed(names[seat] for seat in result['winners'])} · {', '.join(names)}"
    facts = (
        [f"scored {result['scores'][0]}"]
        if result
        else board_for(table.setup.game.id).facts(table.state)[:1]
    )
    return " · ".join([*facts, ", ".join(names)])
