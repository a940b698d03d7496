"""Questions for chance, when people roll the dice or draw the cards."""

from random import Random

from pipsmith.cli.boards.question import ENTER, Choice, Question
from pipsmith.core.chance import Draw, Roll
from pipsmith.core.text import counted
from pipsmith.core.typed_dice import MISS_MARKS, read_dice, zero_is_ten

MISS = MISS_MARKS[0]

_DIGITS = "0123456789"


def ask_dice(roll: Roll, what: str, *choices: Choice) -> Question:
    faces = "its face" if roll.count == 1 else "the faces in order"
    if roll.handfuls == (roll.count,) and roll.count > 1:
        faces = "the faces"
    return Question(
        f"{what}: roll {counted(roll.count, 'die', 'dice')} and type {faces}.{zero_is_ten(roll)}",
        choices,
        read=lambda text: (read_dice(roll, text),),
        typing=_DIGITS + (MISS_MARKS if roll.unseen else ""),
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
