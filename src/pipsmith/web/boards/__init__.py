"""Each game's table in the browser. A game without one of its own gets the plain one."""

from functools import cache

from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.web.boards import plain
from pipsmith.web.boards.board import Board


@cache
def board_for(game: str) -> Board:
    own = part(find(game).package, "web board")
    board: Board = own.BOARD if own else plain.board_of(find(game))
    return board
