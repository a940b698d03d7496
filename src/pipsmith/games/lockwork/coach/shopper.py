"""The prices that the coach puts on a life and on unspent Cut, and who should take the fall."""

from math import hypot
from statistics import fmean
from typing import NamedTuple

from pipsmith.core.evaluation import Estimate
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.prospects import Prospects
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.run import Run

_VAULTS_A_LIFE = 2
_LONG_CHAIN = 8
"""A dial is taken to pay its standing Cut, or half the pay of this chain if that is more."""
_RECRUITS_A_VISIT = 1.5
"""About what a visit to the Fence can use, in recruits' prices."""
_MODEL_ERROR = 0.25
"""Of a gain. Only a few of the run's dials are played, and later purchases are left out."""


class Bargain(NamedTuple):
    gain: float
    """Points over the dials to come, with any life that is bought."""
    stderr: float
    price: int
    """In Cut; a refund is negative."""
    net: float


def doubt(gain: Estimate) -> float:
    return hypot(gain.stderr, _MODEL_ERROR * gain.value)


def life_price(run: Run) -> int:
    """A life in Cut: an average recruit's price, and about twice what the last vault pays.

    The second part keeps a life dear where crew are cheap, since a recruit cannot always be had.
    """
    last = replace(run, job=run.house.last_job)
    a_dial = max(last.standing_cut, run.house.cut.for_chain(_LONG_CHAIN) // 2)
    return max(1, round(_recruit_price(run) + _VAULTS_A_LIFE * last.vault.dials * a_dial))


def _recruit_price(run: Run) -> float:
    return fmean([fence.price(run, member) for member in run.house.members])


class Savings:
    """Spending never lowers the score, so unspent Cut is worth only what it can buy later.

    Up to a recruit's price that is a share of a life, so the planner saves up where crew are dear.
    """

    def __init__(self, run: Run, life: float) -> None:
        self._life, self._recruit = life, _recruit_price(run)
        visits = max(0, run.house.last_job - run.job)
        self._most = visits * _RECRUITS_A_VISIT * self._recruit

    def worth(self, cut: float) -> float:
        cut = min(cut, self._most)
        saved = min(cut, self._recruit)
        return cut - saved + (self._life * saved / self._recruit if saved else 0)


def falls(run: Run, life: float) -> dict[Move, Bargain]:
    """Losing each member, against keeping them all. The life itself is already spent."""
    prospects, savings, found = Prospects(run, life), Savings(run, life), {}
    for member in run.rail:
        gain, refund = prospects.gain_without(member.id), run.refund(member)
        net = gain.value + savings.worth(run.cut + refund) - savings.worth(run.cut)
        found[Move("fall", (member.id,))] = Bargain(gain.value, doubt(gain), -refund, net)
    return found
