"""What can be done with the augmented dice: single swaps, and whole arrangements."""

from functools import lru_cache
from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.core.text import counted
from pipsmith.games.crib.arrangements import (
    PREFERENCES,
    Arrangement,
    arrangements,
    in_words,
    unbeaten,
)
from pipsmith.games.crib.rules import PLACES, Crib
from pipsmith.web.boards.crib.hand import Arc, Die, dice_in, marks_of

_MORE = {"pairs": "More pairs", "fifteens": "More fifteens", "run": "For the run"}


class Swap(NamedTuple):
    move: Move
    die: int
    place: int
    words: str
    after: Crib


class Way(NamedTuple):
    swaps: tuple[str, ...]
    words: str
    state: Crib
    dice: list[Die]
    arcs: list[Arc]
    run: list[int]
    name: str
    strength: str
    """What the coach calls it, for what it does better than the rest."""


def unswapped(state: Crib) -> Crib:
    """The dice as they fell, with every swap still open."""
    return replace(state, swaps=(None,) * len(PLACES), phase="swapping") if state.rolled else state


@lru_cache(maxsize=256)
def swaps_in(state: Crib) -> list[Swap]:
    return [
        Swap(
            move,
            int(move.words[0]) - 1,
            PLACES.index(move.words[1]),
            in_words(state, (move,)),
            state.play(move),
        )
        for move in state.legal_moves()
        if move.verb == "swap"
    ]


@lru_cache(maxsize=256)
def ways_from(rolled: Crib) -> list[Way]:
    """The dice as rolled, and each arrangement that no other beats.

    They stand in the order of their notation, which says nothing of their worth.
    """
    front = unbeaten(rolled)
    every = {way.swaps: way for way in (arrangements(rolled)[0], *front)}
    ways = []
    for way in sorted(every.values(), key=lambda way: list(map(str, way.swaps))):
        marks = marks_of(way.state)
        name = counted(len(way.swaps), "swap") if way.swaps else "As rolled"
        ways.append(
            Way(
                tuple(map(str, way.swaps)),
                way.words,
                way.state,
                dice_in(way.state),
                marks.arcs,
                marks.run.places if marks.run else [],
                name,
                _strength(way, front[0]) or name,
            )
        )
    return ways


def _strength(way: Arrangement, top: Arrangement) -> str:
    if way.swaps == top.swaps:
        return "Highest"
    more = [each for each in PREFERENCES if way.amount(each) > top.amount(each)]
    return _MORE[more[-1]] if more and way.swaps else ""
