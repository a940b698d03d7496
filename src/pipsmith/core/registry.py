"""Finds games through the `pipsmith.games` entry points, loading each only when it is wanted."""

import copyreg
import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pipsmith.core.errors import BadOption, BrokenGame, blame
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
    """Every game that works, loaded, in a menu's order. One that is broken spoils no other."""
    return sorted(map(find, filter(_works, game_ids())), key=lambda game: game.shelf)


@cache
def _works(name: str) -> bool:
    try:
        find(name).set_up({})
        find(name).bots()
    except Exception as error:
        logging.getLogger(__name__).warning("The game %s is left out. %s", name, blame(error))
        return False
    return True


def find(name: object) -> Game:
    """The game with this id, in any case."""
    if not isinstance(name, str) or (wanted := plain(name).strip().lower()) not in _entries():
        raise BadOption(f"There is no game {quoted(name)}. {suggestion(name, game_ids())}")
    return _load(wanted)


# By its id, so that a match can be copied or sent to another process whatever its game holds.
copyreg.pickle(Game, lambda game: (find, (game.id,)))


@cache
def _load(name: str) -> Game:
    try:
        game: Game = _entries()[name].load()
    except Exception as error:
        raise BrokenGame(f"The game {name} cannot be imported: {blame(error)}") from error
    if game.id != name:
        raise BrokenGame(f"The entry point {name} must be its game's id, which is {game.id}.")
    return game


def new(game: str, /, **options: Any) -> State:
    """The first state of a game, from its options, `house` and `edition`.

    >>> new("lockdice", players=4, overlift=True).chance()
    Roll(count=1, sides=6)
    """
    return find(game).set_up(options).first_state
