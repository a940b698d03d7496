"""A table for any game, such as one from another package: its view, and its moves by number."""

from rich.pretty import Pretty

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.real_dice import ask_dice, ask_draw
from pipsmith.cli.terminal.question import Choice, Question
from pipsmith.core.chance import Roll
from pipsmith.core.state import State
from pipsmith.core.text import listed
from pipsmith.tables.table import Table


def _ask(state: State, table: Table) -> Question:
    if isinstance(state.actor, int):
        moves = zip("123456789", state.legal_moves(), strict=False)
        choices = tuple(Choice(key, str(move), (move,)) for key, move in moves)
        return Question(f"{table.names[state.actor]} to move.", choices)
    request = state.chance()
    if isinstance(request, Roll):
        return ask_dice(request, "Chance")
    return ask_draw(request, f"Draw {request.count} from {listed(request.pool)}.")


BOARD = Board(facts=lambda state: [], draw=lambda state, table: Pretty(state.view()), ask=_ask)
