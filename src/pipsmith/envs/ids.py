"""Gymnasium's ids, such as `pipsmith/LockIn-v0`."""

import logging
import warnings

import gymnasium

from pipsmith.core.game import Game
from pipsmith.core.parts import has_part
from pipsmith.core.registry import shelf

_SOLO = "pipsmith.envs:SoloEnv"
_VECTOR = "pipsmith.envs.vector:vector_env"


def register_ids() -> None:
    """For each game with an `env.py`, named after its state's class."""
    # Gymnasium warns of any version but the highest, and every edition is there to be used.
    warnings.filterwarnings("ignore", r".*pipsmith/\w+-v\d+ is out of date", DeprecationWarning)
    owners: dict[str, Game] = {}
    for game in shelf():
        if has_part(game.package, "env"):
            name = f"pipsmith/{type(game.set_up({}).first_state).__name__}"
            if owners.setdefault(name, game) is game:
                _register(name, game)
            else:
                message = (
                    "The game %s has no Gymnasium id, as %s is %s's. Rename its state's class."
                )
                logging.getLogger(__name__).warning(message, game.id, name, owners[name].id)


def _register(name: str, game: Game) -> None:
    defaults = {"game": game.id, "opponent": "casual" if "casual" in game.bots() else None}
    for version, (edition, vector) in enumerate(_versions(game)):
        kwargs = defaults | ({"edition": edition} if edition > 1 else {})
        gymnasium.register(f"{name}-v{version}", _SOLO, vector_entry_point=vector, kwargs=kwargs)


def _versions(game: Game) -> list[tuple[int, str | None]]:
    """From `-v0` on, each id's edition and vector entry point.

    A kernel changes what `make_vec` returns, so `-v0` never has one, and edition 1 comes again.
    """
    editions = [1] if game.has_edition_option else game.editions
    if has_part(game.package, "vector"):
        return [(1, None), *((edition, _VECTOR) for edition in editions)]
    return [(edition, None) for edition in editions]
