"""A table for any game, such as one from another package, drawn from its rules alone."""

from collections.abc import Sequence

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.plain_drawing import SEE_ALL, Drawing
from pipsmith.cli.boards.question import ENTER, Choice, Question
from pipsmith.cli.boards.real_dice import ask_dice, ask_draw
from pipsmith.core.chance import Roll
from pipsmith.core.move import Move
from pipsmith.core.names import Cast
from pipsmith.core.state import State
from pipsmith.core.text import harmless, listed, spaced
from pipsmith.tables.plain.figures import gains
from pipsmith.tables.plain.pieces import phrase
from pipsmith.tables.plain.summary import facts
from pipsmith.tables.plain.throws import recent
from pipsmith.tables.saved_match import SavedMatch

MORE = "m"

_DIGITS = "123456789"
_THINGS_NAMED = 8


def _ask(state: State, table: SavedMatch) -> Question:
    if not isinstance(state.actor, int):
        return _ask_chance(state, table)
    moves = state.legal_moves()
    changes = gains(state)
    choices = [_choice(changes, key, move) for key, move in zip(_DIGITS, moves, strict=False)]
    if len(moves) == 1:
        choices.append(Choice(ENTER, "", moves, on_board=True))
    if len(moves) > len(_DIGITS):
        choices.append(
            Choice(
                MORE,
                f"All {len(moves)} moves",
                then=_narrowing(changes, list(dict.fromkeys(moves))),
            )
        )
    choices.append(Choice(SEE_ALL, "", page=Drawing(state, table, whole=True), on_board=True))
    return Question(f"{Cast(table.names).whose(state.actor, opening=True)} move.", tuple(choices))


def _choice(changes: dict[Move, str], key: str, move: Move) -> Choice:
    change = changes.get(move)
    return Choice(key, f"{phrase(move)} ({change})" if change else phrase(move), (move,))


def _narrowing(changes: dict[Move, str], moves: Sequence[Move], words: int = 0) -> Question:
    """Asks for a move a word at a time, in pages of nine."""
    groups: dict[Move, list[Move]] = {}
    for move in moves:
        start = move if len(moves) <= len(_DIGITS) else Move(move.verb, move.words[:words])
        groups.setdefault(start, []).append(move)
    # The verb needs no question of its own if it fits on one page with the next word.
    if not words and len({(move.verb, move.words[:1]) for move in moves}) <= len(_DIGITS):
        return _narrowing(changes, moves, 1)
    if len(groups) == 1 and moves[1:]:
        return _narrowing(changes, moves, words + 1)
    choices = [
        _choice(changes, _DIGITS[n % 9], group[0])
        if len(group) == 1
        else Choice(
            _DIGITS[n % 9], f"{phrase(start)} …", then=_narrowing(changes, group, words + 1)
        )
        for n, (start, group) in enumerate(groups.items())
    ]
    onward: tuple[Choice, ...] = ()
    for first in reversed(range(0, len(choices), 9)):
        page = Question("Which move?", (*choices[first : first + 9], *onward))
        onward = (Choice(MORE, "More", then=page),)
    return page


def _ask_chance(state: State, table: SavedMatch) -> Question:
    request = state.chance()
    if isinstance(request, Roll):
        mover = recent(table.setup.first_state, table.timeline).mover
        return ask_dice(request, "Chance" if mover is None else table.names[mover])
    things = list(dict.fromkeys(request.pool))
    example = spaced(request.pool[: min(request.count, 3)])
    what = f", as in {example}" if things[_THINGS_NAMED:] else f": {listed(things, 'or')}"
    return ask_draw(request, harmless(f"Draw {request.count} and type what came{what}."))


_PRIMER = f"""\
## At this table

The latest rolls and draws are at the top, and › marks the seat that is to move. The digits play
the first nine moves, and `{MORE}` leads to all of them. `{SEE_ALL}` shows the whole position.
"""

BOARD = Board(facts=facts, draw=Drawing, ask=_ask, primer=_PRIMER)
