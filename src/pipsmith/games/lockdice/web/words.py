"""Lock Dice's moves and levels, as players say them."""

from dataclasses import replace

from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockdice.rules.events import a_face, lock_name
from pipsmith.games.lockdice.rules.moves import lock_owner
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.web.scene import Scene

ON_A_BUTTON = 9
IN_A_LABEL = 12
IN_A_SENTENCE = 24


def shortened(name: str, room: int) -> str:
    return name if len(name) <= room else f"{name[: room - 1].rstrip()}…"


def in_brief(scene: Scene[LockDice], room: int = IN_A_SENTENCE) -> Scene[LockDice]:
    """With names short enough to leave room for the rest of a title, a button or a prompt."""
    names = tuple(shortened(name, room) for name in scene.names)
    return scene if names == scene.names else replace(scene, names=names)


def buys(what: str, level: int) -> str:
    """
    >>> buys("tool", 1), buys("skill", 3)
    ('1 pin at a time', '3 tries a pin')
    """
    if what == "tool":
        return f"{counted(level, 'pin')} at a time"
    return f"{counted(level, 'try', 'tries')} a pin"


def own_pin(state: LockDice, move: Move) -> int:
    """The height of the Challenge pin that an anchor or a build names."""
    return state.challenge.pins[state.share(state.turn)[int(move.words[0]) - 1]]


def phrase(scene: Scene[LockDice], move: Move) -> str:
    state, words = scene.state, move.words
    match move.verb:
        case "pick":
            return f"Pick {lock_name(scene.cast, lock_owner(words[0]))}"
        case "roll" if state.attack:
            return f"Roll {counted(len(state.attack.window), 'die', 'dice')}"
        case "anchor" | "build":
            return f"{move.verb.title()} on the {own_pin(state, move)}"
        case "raise" if state.levelling is not None:
            what = str(words[0])
            return f"Raise {what.title()} to {state.seats[state.levelling].level(what) + 1}"
        case "rekey":
            what = str(words[0])
            return f"Lower {what.title()} to {state.seats[state.turn].level(what) - 1} and rekey"
        case "swap" if state.die:
            lock = lock_name(scene.cast, lock_owner(words[0]))
            return f"Make pin {words[1]} of {lock} {a_face(state.die)}"
        case "keep":
            return "Change nothing"
        case _:
            return str(move).capitalize()
