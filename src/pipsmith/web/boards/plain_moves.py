"""How the plain table offers moves: a few as buttons in the dock, and many as a list."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from pipsmith.core.chance import Draw, Roll
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, State
from pipsmith.core.text import listed, spaced
from pipsmith.tables.plain.figures import gains
from pipsmith.tables.plain.pieces import Piece, label, parted, phrase
from pipsmith.web.boards.board import plain_worth
from pipsmith.web.scene import Action, Scene

_IN_THE_DOCK = 4
_LONGEST_LABELS = 36
"""Letters in all. More would not fit across a phone."""
_PAGE_KEYS = "NPU"
"""New game, people and undo."""
_ROLL = Move("roll")


class Listed(NamedTuple):
    move: Move
    pieces: tuple[Piece, ...]
    label: str
    key: str
    detail: str
    best: bool

    @property
    def letters(self) -> int:
        """About how wide its button must be. The detail is in smaller type."""
        words = spaced(piece.text for piece in self.pieces)
        return max(len(words) + 3 * bool(self.key), len(self.detail) * 3 // 4)


class Offer(NamedTuple):
    words: str = ""
    actions: tuple[Action, ...] = ()
    listed: tuple[tuple[str, tuple[Listed, ...]], ...] = ()
    """The moves that the dock has no room for, under their verbs."""
    roll: Roll | None = None
    draw: Draw | None = None
    lead: tuple[Move, ...] = ()
    """Played before the dice that are typed."""


def offer(scene: Scene[State]) -> Offer:
    state = scene.state
    if not scene.asked:
        return Offer()
    if state.actor == CHANCE:
        return _chance(scene)
    # Two cards alike may give the same move twice.
    moves = list(dict.fromkeys(state.legal_moves()))
    keys, changes = keys_for(state.verbs, moves), gains(state)

    def action(move: Move) -> Action:
        detail = f"Score {changes[move]}" if move in changes else ""
        key, only = keys.get(move, ""), not moves[1:]
        return Action(phrase(move), (move,), key, detail, primary=only, routine=only)

    if roll := _real_roll(scene):
        others = [move for move in moves if move != _ROLL]
        words = ", or ".join([_type(roll), *(phrase(move).lower() for move in others)])
        return Offer(f"{words}.", tuple(map(action, others)), roll=roll, lead=(_ROLL,))
    docked = _docked(moves)
    rest = [move for move in moves if move not in docked]
    # The first move is last, where it also is when it is the only one.
    docked.sort(key=lambda move: 0 if move.words else len(moves) - moves.index(move))
    docked += filter(scene.is_best, rest)
    verbs = [label(verb).lower() for verb in dict.fromkeys(move.verb for move in moves)]
    words = f"{label(listed(verbs, 'or'))}?" if verbs[1:] else "Choose a move." if moves[1:] else ""
    return Offer(words, tuple(map(action, docked)), _listed(scene, rest, keys, changes))


def keys_for(verbs: frozenset[str], moves: Sequence[Move]) -> dict[Move, str]:
    """A verb keeps its letter all game. Where it has several moves, they get digits.

    >>> keys = keys_for(frozenset({"pass", "add", "dice"}), [Move("pass"), Move("add")])
    >>> keys[Move("add")], keys[Move("pass")]
    ('A', 'S')
    """
    letters: dict[str, str] = {}
    # Initials go first, so that no verb loses its own to the middle of another.
    for reach in (1, None):
        for verb in sorted(verbs - {"dice"} - letters.keys(), key=lambda v: (v == "draw", v)):
            free = set(ascii_uppercase) - {*_PAGE_KEYS, *letters.values()}
            tried = (verb.upper() + ascii_uppercase)[:reach]
            if letter := next((each for each in tried if each in free), None):
                letters[verb] = letter
    counts = Counter(move.verb for move in moves)
    keys = {move: letters.get(move.verb, "") for move in moves if counts[move.verb] == 1}
    several = [move for move in moves if move not in keys]
    digits = ["".join(map(str, move.words)) for move in several]
    if len(set(digits) & set("0123456789")) == len(several):
        return keys | dict(zip(several, digits, strict=True))
    return keys | (dict(zip(several, "123456789", strict=False)) if len(several) < 10 else {})


def _docked(moves: Sequence[Move]) -> list[Move]:
    """All of the moves if they fit, and otherwise those that are a word alone, if those do."""
    for some in (list(moves), [move for move in moves if not move.words]):
        if len(some) <= _IN_THE_DOCK and sum(len(phrase(m)) for m in some) <= _LONGEST_LABELS:
            return some
    return [] if moves[1:] else list(moves)


def _listed(
    scene: Scene[State], moves: Sequence[Move], keys: dict[Move, str], changes: dict[Move, str]
) -> tuple[tuple[str, tuple[Listed, ...]], ...]:
    groups: dict[str, list[Listed]] = {}
    for move in moves:
        if scene.advice and (appraisal := scene.appraisal(move)):
            detail = plain_worth(appraisal, scene.advice)
        else:
            detail = changes.get(move, "")
        pieces = parted(move.words or [label(move.verb)])
        each = Listed(move, pieces, phrase(move), keys.get(move, ""), detail, scene.is_best(move))
        groups.setdefault(label(move.verb) if move.words else "Moves", []).append(each)
    return tuple((verb, tuple(group)) for verb, group in groups.items())


def _real_roll(scene: Scene[State]) -> Roll | None:
    """With real dice, there is no need to say "roll" before saying what was rolled."""
    moves = scene.state.legal_moves()
    simple = _ROLL in moves and len(moves) <= 2 and not any(move.words for move in moves)
    if not (scene.real_dice and CHANCE in scene.mine and simple):
        return None
    rolling = scene.state.play(_ROLL)
    request = rolling.chance() if rolling.actor == CHANCE else None
    return request if isinstance(request, Roll) else None


def _type(roll: Roll) -> str:
    return "Enter your roll" if roll.count == 1 else f"Roll {roll.count} dice and enter them"


def _chance(scene: Scene[State]) -> Offer:
    request = scene.state.chance()
    if isinstance(request, Roll):
        return Offer(f"{_type(request)}.", roll=request)
    # Not everything that is drawn has a card to stand for it. Every screen offers the same.
    helped = request.sample(Random(f"{scene.url} {len(scene.timeline.steps)}"))
    words = f"Draw {request.count} and enter what came."
    if request.count > 1:
        words = f"Draw {request.count} and enter them, as in {spaced(request.pool[:2])}."
    return Offer(words, (Action("Draw for me", (helped,)),), draw=request)
