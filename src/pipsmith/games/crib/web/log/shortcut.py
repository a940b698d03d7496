"""Where a roll's moves leave its dice, read straight from their notation.

A replay takes several times as long, which matters in a log of thousands. A test compares the two.
"""

import re
from collections.abc import Iterable

from pipsmith.core.coverage import covered
from pipsmith.core.state import replace
from pipsmith.games.crib.coach.coverage import SHORTCUT
from pipsmith.games.crib.rules.house import SIDES
from pipsmith.games.crib.rules.state import PLACES, Crib

_ROLL = re.compile(r"roll\ndice (.+)((?:\nswap \S+ \S+)*)(\nkeep)?")
_SWAP = re.compile(r"swap (\S+) (\S+)")
_FACES = {str(face): face for face in range(1, SIDES + 1)}
_PLACES = {str(place): number for number, place in enumerate(PLACES)}


def state_after(first: Crib, moves: Iterable[str]) -> Crib | None:
    """None, for the rules to judge, unless it is a covered, legal roll as the table writes one."""
    found = _ROLL.fullmatch("\n".join(moves))
    if not found or not covered(first, SHORTCUT):
        return None
    dice, rank = tuple(_FACES.get(word, 0) for word in found[1].split(" ")), first.options.rank
    kept, whole_roll = bool(found[3]), len(dice) == len(PLACES) + rank and 0 not in dice
    if not whole_roll or (kept and not rank):
        return None
    unused = {str(die + 1): die for die in range(rank)}
    swaps = list(first.swaps)
    for die, place in _SWAP.findall(found[2]):
        if die not in unused or place not in _PLACES or swaps[_PLACES[place]] is not None:
            return None
        swaps[_PLACES[place]] = unused.pop(die)
    return replace(
        first,
        phase="over" if kept or not rank else "swapping",
        rolled=dice[: len(PLACES)],
        augmented=dice[len(PLACES) :],
        swaps=tuple(swaps),
    )
