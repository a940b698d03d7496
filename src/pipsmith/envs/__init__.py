"""Learning environments: PettingZoo's for a table, Gymnasium's for one agent, and exact regret.

The names exported here are public. Importing this registers the Gymnasium ids.
"""

from pipsmith.core.extras import needing

with needing("envs", "The learning environments need Gymnasium and PettingZoo."):
    from pipsmith.envs.encoding import Encoding, Feature
    from pipsmith.envs.exact import optimum, regret
    from pipsmith.envs.ids import register_ids
    from pipsmith.envs.policies import policy_bot
    from pipsmith.envs.solo import SoloEnv
    from pipsmith.envs.table import TableEnv

__all__ = ["Encoding", "Feature", "SoloEnv", "TableEnv", "optimum", "policy_bot", "regret"]

register_ids()
