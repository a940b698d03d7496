"""Finds games through the `pipsmith.games` entry points, loading each only when it is wanted."""

import copyreg
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.pasted import plain
from pipsmith.core.state import State
from pipsmith.core.text import quoted, suggestion


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="pipsmith.games")}


def game_ids() -> list[str]:
    return sorted(_entries())


def shelf() -> list[Game]:
    """Every game, loaded, in a menu's order."""
    return sorted(map(find, game_ids()), key=lambda game: game.shelf)


def find(name: object) -> Game:
    """The game with this id, in any case."""
    if not isinstance(name, str) or (wanted := plain(name).strip().lower()) not in _entries():
        raise BadOption(f"There is no game {quoted(name)}. {suggestion(name, game_ids())}")
    return _load(wanted)


# By its id, so that a match can be copied or sent to another process whatever its game holds.
copyreg.pickle(Game, lambda game: (find, (game.id,)))


@cache
def _load(name: str) -> Game:
    game: Game = _entries()[name].load()
    return game


def new(game: str, /, **options: Any) -> State:
    """The first state of a game.

    >>> new("lockdice", players=4, overlift=True).chance()
    Roll(count=1, sides=6)
    """
    return find(game).set_up(options).first_state
