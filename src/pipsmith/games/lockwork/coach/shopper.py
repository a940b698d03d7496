"""Choices about the crew and the deck: what to buy and burn, and who takes the fall."""

from math import hypot
from statistics import fmean
from typing import NamedTuple

from pipsmith.core.evaluation import Estimate
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.prospects import Prospects
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.run import Hired, Run

_VAULTS_A_LIFE = 2
_MODEL_ERROR = 0.25
"""Of a gain. Only a few of the run's dials are played, and later purchases are left out."""


class Bargain(NamedTuple):
    gain: float
    """Points over the dials to come, with any life that is bought."""
    stderr: float
    price: int
    """In Cut; a refund is negative."""
    net: float


def life_price(run: Run) -> int:
    """A life in Cut: an average recruit's price, and twice the last vault's standing Cut.

    The second part keeps a life dear where crew are cheap, since a recruit cannot always be had.
    """
    last = replace(run, job=run.house.last_job)
    vault = last.vault.dials * last.payout(Crack(run.house, last.vault, 0, (), ())).standing
    return max(1, round(_recruit_price(run) + _VAULTS_A_LIFE * vault))


def _recruit_price(run: Run) -> float:
    return fmean([fence.price(run, member) for member in run.house.members])


class _Savings:
    """Spending never lowers the score, so unspent Cut is worth only what it can buy later.

    Up to a recruit's price that is a share of a life, so the planner saves up where crew are dear.
    """

    def __init__(self, run: Run, life: float) -> None:
        self._run, self._life, self._recruit = run, life, _recruit_price(run)

    def _worth(self, cut: int) -> float:
        if self._run.job >= self._run.house.last_job:
            return 0
        saved = min(cut, self._recruit)
        return cut - saved + (self._life * saved / self._recruit if saved else 0)

    def bargain(self, gain: Estimate, price: int, *, lives: int = 0) -> Bargain:
        spent = self._worth(self._run.cut) - self._worth(self._run.cut - price)
        total = gain.value + lives * self._life
        stderr = hypot(gain.stderr, _MODEL_ERROR * gain.value)
        return Bargain(total, stderr, price, total - spent)


def purchases(run: Run, life: float) -> dict[Move, Bargain]:
    """Every legal buy and burn, against leaving."""
    prospects, savings, found = Prospects(run, life), _Savings(run, life), {}
    for move in (move for move in fence.moves(run) if move.words):
        item = str(move.words[0])
        price = fence.burn_price(run) if move.verb == "burn" else fence.price(run, item)
        if move.verb == "burn" or item in RANK:
            gain = prospects.card_gain(item, -1 if move.verb == "burn" else 1)
        elif item in run.house.gear:
            gain = prospects.gain(replace(run, deck=(*run.deck, item)))
        else:
            gain = prospects.gain(replace(run, rail=(*run.rail, Hired(item, price))))
        found[move] = savings.bargain(gain, price, lives=item in run.house.members)
    return found


def falls(run: Run, life: float) -> dict[Move, Bargain]:
    """Losing each member, against keeping them all. The life itself is already spent."""
    prospects, savings = Prospects(run, life), _Savings(run, life)
    return {
        Move("fall", (member.id,)): savings.bargain(
            prospects.gain(replace(run, rail=tuple(each for each in run.rail if each != member))),
            -run.refund(member),
        )
        for member in run.rail
    }
