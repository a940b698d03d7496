"""The kinds of mistake that a person may ask to practise."""

from itertools import product

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.parts import part
from pipsmith.core.pasted import plain
from pipsmith.core.text import quoted, suggestion

_CHANCE_VERBS = {"dice", "draw"}


def kind_named(game: Game, name: str) -> str:
    """A game with kinds of its own falls back on verbs too, but only its own are suggested."""
    own = list(getattr(part(game.package, "mistakes"), "KINDS", ()))
    verbs = sorted(game.set_up({}, game.edition).first_state.verbs - _CHANCE_VERBS)
    by_verbs = [f"{chosen}-for-{best}" for chosen, best in product(verbs, repeat=2)]
    typed = plain(name).strip().lower()
    if kind := {each.lower(): each for each in (*by_verbs, *own)}.get(typed):
        return kind
    hint = suggestion(typed, own or by_verbs)
    raise BadOption(f"{game.title} has no kind of mistake called {quoted(name)}. {hint}")
