"""Real dice as people type them, at any table."""

import re

from pipsmith.core.chance import UNSEEN, Roll
from pipsmith.core.errors import IllegalMove
from pipsmith.core.move import Move
from pipsmith.core.pasted import words_of
from pipsmith.core.state import CHANCE, State
from pipsmith.core.text import counted, spaced

MISS_MARKS = ".-"
"""Easier to reach than `?`, on a number pad."""

_MISS = re.compile(f"[{MISS_MARKS}]")
_TWO_DIGITS = re.compile("[1-9][0-9]")


def read_dice(roll: Roll, text: str) -> str:
    """The notation of faces typed with or without spaces between them.

    >>> read_dice(Roll(3, 6, unseen=2), "4.1"), read_dice(Roll(2, 6), "dice 3 1")
    ('dice 4 ? 1', 'dice 3 1')
    >>> read_dice(Roll(3, 10), "053"), read_dice(Roll(3, 10), "1053")
    ('dice 0 5 3', 'dice 10 5 3')
    """
    words = [word for word in words_of(text) if word.lower() != "dice"]
    if roll.unseen:
        words = [_MISS.sub(UNSEEN, word) for word in words]
    readings = [words, _unpacked(words, ".", roll.sides)]
    if roll.sides == 10:
        readings.append(_unpacked(words, "10|.", roll.sides))
    for faces in readings:
        if len(faces) == roll.count:
            return spaced(["dice", *faces])
    example = spaced((place * 3 + 3) % min(roll.sides, 7) + 1 for place in range(roll.count))
    wanted = "its face" if roll.count == 1 else "every face"
    raise IllegalMove(
        f"This roll is {counted(roll.count, 'die', 'dice')}. Type {wanted}, as in {example}."
        + zero_is_ten(roll)
    )


def _unpacked(words: list[str], face: str, sides: int) -> list[str]:
    """A word that is itself a face, such as 10, is never split."""
    return [
        part
        for word in words
        for part in (
            [word] if _TWO_DIGITS.fullmatch(word) and int(word) <= sides else re.findall(face, word)
        )
    ]


def zero_is_ten(roll: Roll) -> str:
    return " 0 is ten." if roll.sides == 10 else ""


def as_typed(state: State, move: Move | str) -> Move | str:
    """A person's move, with any dice in it read as `read_dice` does."""
    if isinstance(move, str) and state.actor == CHANCE and Move.read(move).verb == "dice":
        request = state.chance()
        if isinstance(request, Roll):
            return read_dice(request, move)
    return move
