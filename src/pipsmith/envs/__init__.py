"""Learning environments: PettingZoo's for a table, Gymnasium's for one player, and exact regret.

The names exported here are public. Importing this registers the Gymnasium ids.
"""

from pipsmith.core.extras import needing

with needing("envs", "The learning environments need Gymnasium and PettingZoo."):
    import gymnasium

    from pipsmith.envs.exact import optimum, regret
    from pipsmith.envs.solo import SoloEnv
    from pipsmith.envs.table import TableEnv

__all__ = ["SoloEnv", "TableEnv", "optimum", "regret"]

for _name, _game in {"LockIn": "lockin", "Lockwork": "lockwork", "Crib": "crib"}.items():
    gymnasium.register(f"pipsmith/{_name}-v0", "pipsmith.envs:SoloEnv", kwargs={"game": _game})
