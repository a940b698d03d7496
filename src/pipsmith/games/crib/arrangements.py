"""Every way to finish a roll, and the best of them."""

from collections.abc import Iterator
from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.games.crib.rules import Crib


class Arrangement(NamedTuple):
    swaps: tuple[Move, ...]
    state: Crib


def arrangements(state: Crib, swaps: tuple[Move, ...] = ()) -> Iterator[Arrangement]:
    """Each placing of the unused augmented dice, once. The first leaves the dice as they lie."""
    yield Arrangement(swaps, state)
    for move in state.legal_moves():
        if move.verb == "swap" and (not swaps or int(move.words[0]) > int(swaps[-1].words[0])):
            yield from arrangements(state.play(move), (*swaps, move))


def highest(state: Crib) -> Arrangement:
    """The highest result, then the most triggers, then the fewest swaps."""
    return max(
        arrangements(state),
        key=lambda way: (way.state.total, way.state.combinations.triggers, -len(way.swaps)),
    )
