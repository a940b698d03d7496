"""Each game's terminal table. A game with no module here gets the plain one."""

from importlib import import_module
from importlib.util import find_spec

from pipsmith.cli.boards.board import Board


def board_for(game: str) -> Board:
    own = f"{__name__}.{game}"
    module = import_module(own if game.isidentifier() and find_spec(own) else f"{__name__}.plain")
    board: Board = module.BOARD
    return board
