"""Which moves and rolls a Lock Dice position allows."""

import re
from functools import cache

from pipsmith.core.chance import Roll
from pipsmith.core.move import Move, Word
from pipsmith.games.lockdice.rules.position import Position

ROLL, WAIT, KEEP = Move("roll"), Move("wait"), Move("keep")
LEVELS = ("tool", "skill")
RAISE = {what: Move("raise", (what,)) for what in LEVELS}

_NOTATION = re.compile(
    r"dice.*|roll|wait|keep|(anchor|build) \d+|(raise|rekey) (tool|skill)"
    r"|pick (\d+|challenge)|swap (\d+|challenge) \d+",
    re.ASCII,
)


def lock_word(owner: int | None) -> Word:
    """A lock as notation names it."""
    return "challenge" if owner is None else owner + 1


def lock_owner(word: Word) -> int | None:
    return None if word == "challenge" else int(word) - 1


@cache
def pick(owner: int | None) -> Move:
    return Move("pick", (lock_word(owner),))


def legal(at: Position) -> tuple[Move, ...]:
    match at.phase:
        case "attack":
            return (ROLL,)
        case "turn":
            return (*_attacks(at), *_builds(at), *_rekeys(at))
        case "level":
            assert at.levelling is not None
            player, top = at.seats[at.levelling], at.house.levels.top
            return tuple(move for what, move in RAISE.items() if player.level(what) < top)
        case "anchor":
            return tuple(Move("anchor", (pin + 1,)) for pin in range(at.options.share))
        case "swap":
            swaps = [
                Move("swap", (lock_word(owner), place + 1))
                for owner in (*at.unopened, None)
                for place in range(len(at.lock(owner).pins))
            ]
            return (*swaps, KEEP)
        case _:
            return ()


def _attacks(at: Position) -> list[Move]:
    unopened = at.unopened
    if not unopened:
        return [pick(None)]
    return [pick(owner) for owner in unopened if owner != at.turn] or [WAIT]


def _builds(at: Position) -> list[Move]:
    player = at.seats[at.turn]
    if not at.options.replacement or player.lock or player.rebuilt:
        return []
    if sum(other.rebuilt for other in at.seats) >= at.options.replacements:
        return []
    own = enumerate(at.share(at.turn), 1)
    return [Move("build", (pin,)) for pin, place in own if place != player.anchor]


def _rekeys(at: Position) -> list[Move]:
    if not at.options.rekey:
        return []
    return [Move("rekey", (what,)) for what in LEVELS if at.seats[at.turn].level(what) > 1]


def well_formed(at: Position, move: Move) -> bool:
    return bool(_NOTATION.fullmatch(str(move)))


def objection(at: Position, move: Move) -> str | None:
    if at.phase == "level":
        return f"no level passes {at.house.levels.top}" if move.verb == "raise" else None
    if at.phase != "turn":
        return None
    if move == pick(at.turn):
        return "nobody attacks their own lock"
    if move == pick(None):
        return "the Challenge Lock is shut while a personal lock stands"
    if move.verb == "pick":
        return "no such lock stands"
    if move == WAIT:
        return "you wait only when yours is the only lock standing"
    if move.verb == "build" and not at.options.replacement:
        return "building needs the replacement variant"
    if move.verb == "rekey":
        return "no level goes below 1" if at.options.rekey else "that needs the rekey variant"
    return None


def request(at: Position) -> Roll:
    sides = at.house.sides
    match at.phase:
        case "attempt":
            assert at.attack
            return _attempt(len(at.attack.window), sides)
        case "check":
            tool = at.seats[at.turn].tool
            return Roll(tool, sides, handfuls=(tool,))
        case "start":
            return Roll(len(at.contenders), sides)
        case "share":
            return Roll(at.options.share, sides)
        case "personal" | "building":
            return Roll(at.house.lock_dice - at.options.share, sides)
        case _:
            return Roll(1, sides)


@cache
def _attempt(count: int, sides: int) -> Roll:
    return Roll(count, sides, unseen=count)
