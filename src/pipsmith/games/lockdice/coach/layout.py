"""Locks that someone has typed, checked and laid out as positions."""

from collections.abc import Iterable, Mapping
from typing import cast

from pipsmith.core.errors import BadOption
from pipsmith.core.pasted import words_of
from pipsmith.core.state import replace
from pipsmith.core.text import counted, quoted, spaced
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.rules.lock import Lock, Pins
from pipsmith.games.lockdice.rules.position import Player
from pipsmith.games.lockdice.rules.state import LockDice

MOST_PINS = 20
"""Twice the longest lock of any game."""


def read_pins(text: str, sides: int) -> Pins:
    """Up to ten sides a digit is a pin, so they need nothing between them.

    >>> read_pins("3 2,4 56", 6), read_pins("10 5 03", 10), read_pins("12 1,2", 12)
    ((3, 2, 4, 5, 6), (10, 5, 10, 3), (12, 1, 2))
    """
    faces = {str(face): face for face in range(1, sides + 1)} | ({"0": 10} if sides == 10 else {})
    words = words_of(text)
    if sides == 10 and any("10" in word and word != "10" for word in words):
        raise BadOption(f"In {quoted(text)}, 10 could be one pin or two. Put spaces between pins.")
    if sides <= 10:
        words = [pin for word in words for pin in ([word] if word in faces else word)]
    if not words or not faces.keys() >= set(words):
        example = spaced(min(pin, sides) for pin in (3, 2, 4, 5, 6))
        apart = " with spaces or commas between them" if sides > 10 else ""
        raise BadOption(f"Pins are 1 to {sides}{apart}, as in {example}, not {quoted(text)}.")
    if len(words) > MOST_PINS:
        raise BadOption(f"A lock has at most {MOST_PINS} pins, not {len(words)}.")
    return tuple(faces[word] for word in words)


def sides_in(options: Mapping[str, object]) -> int:
    return _start(options).house.sides


def facing(pins: Pins, tool: int, skill: int, **options: object) -> LockDice:
    """Seat 0 at these levels. The pins are both seat 1's lock and the Challenge Lock."""
    state = _start(options)
    top = state.house.levels.top
    for what, level in (("Tool", tool), ("Skill", skill)):
        if not 1 <= level <= top:
            raise BadOption(f"{what} is 1 to {top}, not {quoted(level)}.")
    seats = (Player(tool, skill), replace(state.seats[1], lock=Lock(pins)), *state.seats[2:])
    return replace(state, seats=seats, challenge=Lock(pins))


def laid_out(challenge: Pins, locks: Iterable[Pins], **options: object) -> LockDice:
    """The first turn of a game that seat 0 starts. A lock that fits no anchor is given none."""
    state, locks = _start(options), list(locks)
    players, share = state.players, state.options.share
    if len(locks) != players:
        raise BadOption(f"Give {players} personal locks, the starter's first, not {len(locks)}.")
    _need(challenge, players * share, "The Challenge Lock")
    seats = []
    for seat, pins in enumerate(locks):
        _need(pins, state.house.personal_pins(state.options), "With its anchor, a personal lock")
        anchor = next((place for place in state.share(seat) if challenge[place] == pins[0]), None)
        seats.append(replace(state.seats[seat], lock=Lock(pins), anchor=anchor))
    return replace(state, seats=tuple(seats), challenge=Lock(challenge))


def _start(options: Mapping[str, object]) -> LockDice:
    return replace(cast(LockDice, GAME.set_up(options).first_state), phase="turn", starter=0)


def _need(pins: Pins, count: int, name: str) -> None:
    if len(pins) != count:
        raise BadOption(f"{name} has {counted(count, 'pin')}, not {len(pins)}.")
