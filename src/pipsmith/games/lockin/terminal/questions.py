"""What a Lock In player is asked in the terminal, and their keys."""

from dataclasses import replace
from string import digits

from pipsmith.cli.boards.question import ENTER, Choice, Moves, Question
from pipsmith.core.chance import UNSEEN, Roll
from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.core.names import Cast
from pipsmith.core.pasted import whole_number
from pipsmith.core.text import counted, percent
from pipsmith.core.typed_dice import read_dice
from pipsmith.games.lockin.coach.coverage import ODDS
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn
from pipsmith.tables.saved_match import SavedMatch

_KEYED_SIDES = 10
"""Up to a d10 each face has a key, 0 being ten. A larger die's face is typed."""


def ask(state: LockIn, table: SavedMatch) -> Question:
    who = Cast(table.names).whose(state.turn, opening=True)
    left = counted(state.house.dice - state.aside, "die", "dice")
    stop = Choice("s", f"Stop with {state.house.points(state.aside, spent=state.spent)}", (STOP,))
    roll = Choice(ENTER, f"Roll {left}", (ROLL,))
    roll_on = Choice("a", "Roll until a miss", (ROLL,), held=True)
    match state.phase:
        case "open":
            return Question(f"{who} turn.", (roll, roll_on))
        case "choose":
            return _ask_target(state, who)
        case "hit" if table.real_dice:
            question = ask(state.play(ROLL), table).behind(ROLL)
            return Question(question.prompt, (*question.choices, stop), question.read)
        case "hit":
            return Question(f"{who} next roll is free.", (roll, roll_on, stop), mid_turn=True)
        case "miss":
            chance = percent(1 - state.house.odds(state.aside)[0])
            odds = f"would hit {chance} of the time" if covered(state, ODDS) else "to roll"
            prompt = f"{who} call: {left} {odds}. Stopping loses nothing."
            spend = f"Spend a chip (worth {state.house.chip_points}) and roll"
            return Question(prompt, (Choice("c", spend, (SPEND,)), stop))
        case _:
            return _ask_roll(state, who, left)


def _ask_target(state: LockIn, who: str) -> Question:
    moves, sides = state.legal_moves(), state.house.sides
    faces = [_face(int(move.words[0]), sides, (move,)) for move in moves]
    either = (
        Choice(ENTER, "Any", moves[-1:]),
        Choice("a", "Any, and roll on", moves[-1:], held=True),
    )
    question = Question(
        f"{who} target: which face? They are all equally good.",
        (*faces, *either),
        read=lambda text: (text if whole_number(text) is None else f"lock {text}",),
        mid_turn=True,
    )
    if sides > _KEYED_SIDES:
        return replace(question, prompt=f"{who} target: type any face, then Enter.", typing=digits)
    return question


def _ask_roll(state: LockIn, who: str, left: str) -> Question:
    roll = state.chance()
    assert isinstance(roll, Roll)
    if state.target is None:
        return _ask_opening(roll, f"{who} turn: roll {left}. Which face goes aside?")
    choices = [
        Choice(key, label, (_showing(roll, *[state.target] * matches),))
        for matches, (key, label) in enumerate([("m", "Miss"), ("h", "Hit"), ("t", "Two or more")])
        if matches <= roll.count
    ]
    prompt = f"{who} roll: {left}, for {state.target}s."
    return Question(prompt, tuple(choices), read=lambda text: (read_dice(roll, text),))


def _ask_opening(roll: Roll, prompt: str) -> Question:
    faces = range(1, roll.sides + 1)

    def aside(face: int) -> Moves:
        return _showing(roll, face), Move("lock", (face,))

    def read(text: str) -> Moves:
        """One face, or all of them."""
        face = whole_number(text)
        is_one = face in faces and not text.startswith("0")
        return aside(face) if face and is_one else (read_dice(roll, text),)

    if roll.sides > _KEYED_SIDES:
        return Question(f"{prompt} Type it, then Enter.", read=read, typing=digits)
    return Question(prompt, tuple(_face(face, roll.sides, aside(face)) for face in faces), read)


def _face(face: int, sides: int, moves: Moves) -> Choice:
    return Choice(str(face % 10 if sides == 10 else face), f"{face}s", moves)


def _showing(roll: Roll, *faces: int) -> Move:
    return Move("dice", faces + (UNSEEN,) * (roll.count - len(faces)))
