"""Lock In's faces and moves, as players say them."""

from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn
from pipsmith.web.scene import Scene

_FACES = ("ones", "twos", "threes", "fours", "fives", "sixes")


def plural(face: int) -> str:
    return _FACES[face - 1] if face <= len(_FACES) else f"{face}s"


def face_key(face: int, sides: int) -> str:
    """A d10's ten is its 0. A larger die's higher faces have no key."""
    return str(face % 10) if face < 10 or sides == 10 else ""


def phrase(scene: Scene[LockIn], move: Move) -> str:
    state = scene.state
    if move == STOP:
        return f"Stop with {state.house.points(state.aside, spent=state.spent)}"
    if move == ROLL:
        return f"Roll {counted(state.house.dice - state.aside, 'die', 'dice')}"
    return "Spend a chip" if move == SPEND else f"Lock in {plural(int(move.words[0]))}"
