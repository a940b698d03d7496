"""Legal moves that are made on the board itself, with what the coach thinks of them."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.text import percent
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.words import phrase
from pipsmith.web.scene import Scene


class Offer(NamedTuple):
    move: Move
    label: str
    live: bool
    """Whether the viewer can make it."""
    worth: str = ""
    best: bool = False
    routine: bool = False
    """It is the only legal move."""


Offers = dict[Move, Offer]


def offers(scene: Scene[LockDice]) -> Offers:
    # After a lesson's answer, the next choice would hide what the answer did.
    studied = scene.replay and (scene.advice is not None or not scene.exercise)
    if not (scene.asked or studied):
        return {}
    moves = scene.state.legal_moves()
    found = {m: Offer(m, phrase(scene, m), scene.asked, routine=scene.forced) for m in moves}
    if scene.advice and len(found) > 1:
        for rank, each in enumerate(scene.advice.moves):
            found[each.move] = found[each.move]._replace(worth=percent(each.value), best=not rank)
    return found
