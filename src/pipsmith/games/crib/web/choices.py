"""What can be done with the augmented dice: single swaps, and whole arrangements."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.crib.coach.arrangements import (
    PREFERENCES,
    Arrangement,
    arrangements,
    in_words,
    unbeaten,
)
from pipsmith.games.crib.rules.state import Crib, die_and_place
from pipsmith.games.crib.web.hand import dice_in, highlights_of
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


@lru_cache(maxsize=256)
def swaps_in(state: Crib) -> list[Swap]:
    swaps = []
    for move in state.legal_moves():
        if move.verb == "swap":
            after, words = state.play(move), in_words(state, (move,))
            found = str(after.combinations)
            swaps.append(Swap(move, *die_and_place(move), words, after, after.total, found))
    return swaps


@lru_cache(maxsize=256)
def ways_from(rolled: Crib) -> list[Way]:
    """The dice as rolled, and each arrangement that no other beats.

    They are in the order of their notation, which says nothing of their worth.
    """
    front = unbeaten(rolled)
    every = {way.swaps: way for way in (arrangements(rolled)[0], *front)}
    ways = []
    for way in sorted(every.values(), key=lambda way: list(map(str, way.swaps))):
        name = counted(len(way.swaps), "swap") if way.swaps else "As rolled"
        drawing = macros("crib/pieces.html").little(dice_in(way.state), highlights_of(way.state))
        swaps, strength = tuple(map(str, way.swaps)), _strength(way, front[0]) or name
        ways.append(Way(swaps, way.words, way.state, drawing, name, strength))
    return ways


def _strength(way: Arrangement, top: Arrangement) -> str:
    if way.swaps == top.swaps:
        return "Highest"
    more = [each for each in PREFERENCES if way.amount(each) > top.amount(each)]
    return _MORE[more[-1]] if more and way.swaps else ""
