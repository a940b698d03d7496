"""What can be done with the augmented dice: single swaps, and whole arrangements."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.core.text import counted
from pipsmith.games.crib.coach.arrangements import (
    PREFERENCES,
    Arrangement,
    arrangements,
    in_words,
    unbeaten,
)
from pipsmith.games.crib.rules.state import PLACES, Crib
from pipsmith.games.crib.web.hand import dice_in, marks_of
from pipsmith.web.templating import macros

_MORE = {"pairs": "More pairs", "fifteens": "More fifteens", "run": "For the run"}


class Swap(NamedTuple):
    move: Move
    die: int
    place: int
    words: str
    after: Crib
    total: int
    found: str
    """What would score, in words. This and the total are kept, as every frame reads them."""


class Way(NamedTuple):
    swaps: tuple[str, ...]
    words: str
    state: Crib
    drawing: Markup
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
            after,
            after.total,
            str(after.combinations),
        )
        for move in state.legal_moves()
        if move.verb == "swap"
        for after in [state.play(move)]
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
        name = counted(len(way.swaps), "swap") if way.swaps else "As rolled"
        ways.append(
            Way(
                tuple(map(str, way.swaps)),
                way.words,
                way.state,
                macros("crib/pieces.html").little(dice_in(way.state), marks_of(way.state)),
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
