"""Gymnasium's ids, such as `pipsmith/LockIn-v0`."""

import warnings

import gymnasium

from pipsmith.core.parts import has_part
from pipsmith.core.registry import shelf

_SOLO = "pipsmith.envs:SoloEnv"


def register_ids() -> None:
    """For each game with an `env.py`, named after its state's class. Edition 1 is `-v0`."""
    # Gymnasium warns of any version but the highest, and every edition is there to be used.
    warnings.filterwarnings("ignore", r".*pipsmith/\w+-v\d+ is out of date", DeprecationWarning)
    for game in shelf():
        if has_part(game.package, "env"):
            name = type(game.set_up({}).first_state).__name__
            defaults = {"game": game.id, "opponent": "casual" if "casual" in game.bots() else None}
            gymnasium.register(f"pipsmith/{name}-v0", _SOLO, kwargs=defaults)
            for edition in () if game.has_edition_option else game.editions[1:]:
                later = defaults | {"edition": edition}
                gymnasium.register(f"pipsmith/{name}-v{edition - 1}", _SOLO, kwargs=later)
