"""Gymnasium's ids, such as `pipsmith/LockIn-v0`."""

import gymnasium

from pipsmith.core.parts import has_part
from pipsmith.core.registry import shelf


def register_ids() -> None:
    """One for each game with an `env.py`, named after its state's class."""
    for game in shelf():
        if has_part(game.package, "env"):
            name = type(game.set_up({}).first_state).__name__
            defaults = {"game": game.id, "opponent": "casual" if "casual" in game.bots() else None}
            gymnasium.register(f"pipsmith/{name}-v0", "pipsmith.envs:SoloEnv", kwargs=defaults)
