"""Each game's table in the browser. A game with no module here gets the plain one."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.web.boards.board import Board


@cache
def board_for(game: str) -> Board:
    own = f"{__name__}.{game}"
    module = part(find(game).package, "web board")
    module = module or import_module(
        own if game.isidentifier() and find_spec(own) else f"{__name__}.plain"
    )
    board: Board = module.BOARD
    return board
