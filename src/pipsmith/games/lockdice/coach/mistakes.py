"""Lock Dice's kinds of mistake."""

from pipsmith.coach.advice import Advice
from pipsmith.coach.mistakes import Kind
from pipsmith.core.evaluation import TIE
from pipsmith.core.move import Move
from pipsmith.games.lockdice.rules.moves import RAISE
from pipsmith.games.lockdice.rules.state import LockDice

KINDS = {
    "tool-first": Kind(
        "Tool before Skill",
        "Skill usually opens more locks. After an early point of Tool, take whichever level "
        "opens the Challenge Lock more often.",
    ),
    "skill-first": Kind(
        "Skill before Tool",
        "Skill matters most, but an early point of Tool makes every try count for more. With "
        "over-lifting, a low Tool also ends turns.",
    ),
    "harder-lock": Kind(
        "Attacking a harder lock",
        "Compare the locks before you choose. Groups of equal pins make one easier, and so does "
        "a check that you have passed or can reach.",
    ),
    "wrong-rival": Kind(
        "Attacking the wrong rival",
        "Look at the owner as well as the pins. They gain XP if the lock holds, and usually "
        "lose a turn if it opens.",
    ),
    "wrong-anchor": Kind(
        "Choosing the wrong anchor",
        "Its height matters with over-lifting, where tall pins end more attacks, and with "
        "difficulty, where very low or tall pins add most.",
    ),
    "missed-build": Kind(
        "Passing up a replacement lock",
        "A new lock keeps the Challenge Lock shut, and earns you XP each time that it holds. "
        "That can be worth more than one attack.",
    ),
    "needless-build": Kind(
        "Building when the turn was worth more",
        "Building takes your whole turn and earns no XP. The new lock also keeps you from the "
        "Challenge Lock until a rival opens it.",
    ),
    "costly-rekey": Kind(
        "Rekeying away a level that was worth more",
        "A level helps in every attack to come, and one new pin seldom makes up for it.",
    ),
    "missed-rekey": Kind(
        "Missing the best way to rekey",
        "Look at every lock, your own included. A new pin can make a group where you will "
        "attack, or split one where your rivals will.",
    ),
}


def kind(state: LockDice, chosen: Move, advice: Advice) -> str | None:
    best = advice.moves[0]
    match chosen.verb, best.move.verb:
        case "raise", _:
            return "tool-first" if chosen == RAISE["tool"] else "skill-first"
        case "pick", "pick":
            harder = advice.of(chosen).facts["open"] < best.facts["open"] - TIE
            return "harder-lock" if harder else "wrong-rival"
        case ("anchor", _) | ("build", "build"):
            return "wrong-anchor"
        case "rekey", _:
            return "costly-rekey"
        case "build", _:
            return "needless-build"
        case _, "build":
            return "missed-build"
        case _:
            return "missed-rekey"
