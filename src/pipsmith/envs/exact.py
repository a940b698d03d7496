"""The known optimum of the one game that is solved for any policy, which is Lock In."""

from typing import Any

from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.envs.policies import Policy

_SOLVED = "lockin"


def optimum(*, seat: int = 0, **options: Any) -> float:
    """What perfect play earns: points alone, or a seat's share of the win against a perfect rival.

    >>> round(optimum(), 2), round(optimum(players=2, rounds=1), 3)
    (40.77, 0.424)
    """
    return float(part(find(_SOLVED).package, "regret").optimum(seat, options))


def regret(policy: Policy, *, seat: int = 0, **options: Any) -> float:
    """How much less than `optimum` a policy earns. A rival makes the most of its mistakes."""
    return float(part(find(_SOLVED).package, "regret").regret(policy, seat, options))
