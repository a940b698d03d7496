"""Kinds of mistake, in a game's own words if it has a `mistakes` part, or else by their moves."""

from typing import NamedTuple

from pipsmith.coach.advice import Advice
from pipsmith.core.errors import BrokenGame
from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.parts import has_part, part
from pipsmith.core.state import State
from pipsmith.core.text import quoted

_INSTEAD_OF = "-for-"


class Kind(NamedTuple):
    words: str
    """What the player did, as in "Stopping with chips in hand while behind"."""
    tip: str = ""
    """What to do instead, in a sentence or two."""


def kind_of(game: Game, state: State, chosen: Move, advice: Advice) -> str:
    """The key of the mistake that a move is, given that it is worse than the best."""
    own = part(game.package, "mistakes")
    # Where a game's own evaluator gives way to rollouts, its kinds would miss that one's facts.
    gives_way = has_part(game.package, "evaluator") and game.evaluator().uses_rollouts(state)
    if own and not gives_way:
        key: str | None = own.kind(state, chosen, advice)
        if key in own.KINDS:
            return str(key)
        if key is not None:
            raise BrokenGame(f"{game.title}'s kind of mistake {quoted(key)} is not in KINDS.")
    return f"{chosen.verb}{_INSTEAD_OF}{advice.moves[0].move.verb}"


def described(game: Game, key: str) -> Kind:
    """
    >>> from pipsmith.core.registry import find
    >>> described(find("lockin"), "hold-for-roll").words
    "'hold' when 'roll' was better"
    """
    own = part(game.package, "mistakes")
    if own and key in own.KINDS:
        return Kind(*own.KINDS[key])
    chosen, by_moves, best = key.partition(_INSTEAD_OF)
    if not by_moves:
        return Kind(
            key.replace("-", " ").capitalize()
        )  # An earlier release's, until it is renewed.
    return Kind(f"The wrong '{best}'" if chosen == best else f"'{chosen}' when '{best}' was better")
