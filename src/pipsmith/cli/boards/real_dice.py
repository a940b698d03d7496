"""Questions for chance, when people roll the dice or draw the cards."""

import re
from random import Random

from pipsmith.cli.boards.question import ENTER, Choice, Moves, Question
from pipsmith.core.chance import UNSEEN, Draw, Roll
from pipsmith.core.errors import IllegalMove
from pipsmith.core.pasted import words_of
from pipsmith.core.text import counted

MISS = "."

_DIGITS = "0123456789"


def read_dice(roll: Roll, text: str) -> Moves:
    """Faces, with or without spaces between them.

    >>> read_dice(Roll(3, 6), "4.1"), read_dice(Roll(3, 10), "10 5 0")
    (('dice 4 ? 1',), ('dice 10 5 0',))
    """
    words = [re.sub(r"[.\-]", UNSEEN, word) for word in words_of(text)]
    if len(words) != roll.count and len(packed := "".join(words)) == roll.count:
        words = list(packed)
    if len(words) != roll.count:
        wanted = counted(roll.count, "face")
        raise IllegalMove(f"Type {wanted}, as in {'4152636251'[: roll.count]}.{_ten(roll)}")
    return (" ".join(["dice", *words]),)


def _ten(roll: Roll) -> str:
    return " 0 is ten." if roll.sides == 10 else ""


def ask_dice(roll: Roll, what: str, *choices: Choice) -> Question:
    faces = "its face" if roll.count == 1 else "the faces in order"
    if roll.handfuls == (roll.count,) and roll.count > 1:
        faces = "the faces"
    return Question(
        f"{what}: roll {counted(roll.count, 'die', 'dice')} and type {faces}.{_ten(roll)}",
        choices,
        read=lambda text: read_dice(roll, text),
        typing=_DIGITS + (MISS + "-" if roll.unseen else ""),
        length=roll.count if roll.sides < 10 else None,
    )


def ask_draw(draw: Draw, prompt: str) -> Question:
    # Not everything that is drawn has a card to stand for it.
    helped = Choice(ENTER, "Draw for me", (draw.sample(Random()),))
    return Question(
        prompt,
        (helped,),
        read=lambda text: (f"draw {text}",),
        typing=_DIGITS + "abcdefghijklmnopqrstvwyz♠♣♥♦",
    )
