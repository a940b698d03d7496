"""What a change of crew or deck is worth, by playing out a sample of the dials still to come."""

from collections import Counter
from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.core.state import replace
from pipsmith.games.lockwork.cards import RANK, is_red
from pipsmith.games.lockwork.kernel import Floats, Orders
from pipsmith.games.lockwork.run import Run
from pipsmith.games.lockwork.searcher import Searcher, nets, shuffles
from pipsmith.games.lockwork.tempers import temper

CRACKS = 500
_MOST_COMPLICATIONS = 10
_EASE = 8
"""An open crack seldom fails, so it is sampled this much more thinly."""


class Trial(NamedTuple):
    """A dial that stands for some of those to come."""

    job: int
    complication: str | None
    number: int
    dials: float


def trials(run: Run) -> list[Trial]:
    """The rest of this job, and each complication that may follow, until the run is won."""

    def trial(job: int, complication: str | None, dials: float) -> Trial:
        numbers = run.house.vault(job, run.heat).numbers
        return Trial(job, complication, numbers[len(numbers) // 2], dials)

    found = [trial(run.job, run.complication, run.vault.dials - run.cracked)]
    jobs = range(run.job + 1, run.house.last_job + 1)
    later = [job for job in jobs for _ in range(run.house.vault(job, run.heat).dials)]
    if later:
        every = [each.id for each in run.house.complications]
        fresh = ([each for each in every if each not in run.served] or every)[:_MOST_COMPLICATIONS]
        quartiles = Counter((later[len(later) // 4], later[3 * len(later) // 4]))
        found += [
            trial(job, complication, len(later) * share / (2 * len(fresh)))
            for job, share in quartiles.items()
            for complication in fresh
        ]
    return found


class Prospects:
    """The searcher's results on the dials to come, against which changes are measured."""

    def __init__(self, run: Run, life: float) -> None:
        self._run, self._life, self._trials = run, life, trials(run)
        self._cracks = [self._searcher(run, trial).crack for trial in self._trials]
        shares = [
            trial.dials / (_EASE if temper(crack) == "open" else 1)
            for trial, crack in zip(self._trials, self._cracks, strict=True)
        ]
        effort = CRACKS / max(sum(shares), sum(trial.dials for trial in self._trials) / 3)
        seed = run.job, run.complication, run.crew
        # One place more than the deck has, for a card that may be bought.
        self._orders = [
            shuffles(len(run.deck) + 1, max(8, round(effort * share)), trial, *seed)
            for trial, share in zip(self._trials, shares, strict=True)
        ]

    @staticmethod
    def _searcher(run: Run, trial: Trial) -> Searcher:
        then = replace(run, job=trial.job, complication=trial.complication)
        return Searcher(then, then.crack_at(trial.number))

    def _results(self, run: Run) -> list[Floats]:
        return [
            nets(self._searcher(run, trial).cuts(_within(orders, len(run.deck))), self._life)
            for trial, orders in zip(self._trials, self._orders, strict=True)
        ]

    @cached_property
    def _as_it_is(self) -> list[Floats]:
        return self._results(self._run)

    def gain(self, changed: Run) -> Estimate:
        """With another crew, or with one more item at the end of the deck, on the same shuffles."""
        total = variance = 0.0
        for trial, old, new in zip(
            self._trials, self._as_it_is, self._results(changed), strict=True
        ):
            total += trial.dials * float((new - old).mean())
            variance += trial.dials**2 * float((new - old).var()) / len(old)
        return Estimate(total, sqrt(variance))

    def card_gain(self, item: str, copies: int) -> Estimate:
        """With one copy more (1) or fewer (-1).

        One card's effect is lost in the noise of a direct trial. So it is read from how results
        go with the make-up of the top of the deck, which pools the evidence of similar cards.
        """
        slopes, covariance, mean = self._trend
        shift = copies * (self._traits(item) - mean) / max(1, len(self._run.deck) + copies)
        return Estimate(float(slopes @ shift), sqrt(max(0.0, float(shift @ covariance @ shift))))

    @cached_property
    def _tools(self) -> list[str]:
        return sorted({item for item in self._run.deck if item not in RANK})

    def _traits(self, item: str) -> Floats:
        rank, red = RANK.get(item, 0), item in RANK and is_red(item)
        return np.array(
            [red, rank * red, rank * (not red), *(item == t for t in self._tools)], float
        )

    @cached_property
    def _trend(self) -> tuple[Floats, Floats, Floats]:
        """The slopes of the net on the deck's mean traits, their covariance, and that mean."""
        traits = np.array([self._traits(item) for item in self._run.deck])
        size, mean = len(traits), traits.mean(axis=0)
        # The inverse is known from the deck, and need not be estimated from a few shuffles.
        spread = np.linalg.pinv(np.cov(traits.T, bias=True), rcond=1e-9)
        slopes, covariance = np.zeros(len(mean)), np.zeros_like(spread)
        for trial, crack, orders, results in zip(
            self._trials, self._cracks, self._orders, self._as_it_is, strict=True
        ):
            top = max(1, min(crack.par + crack.hand_size, 2 * size // 3))
            tops = traits[_within(orders, size)[:, :top]].mean(axis=1) - mean
            scale = trial.dials * top * (size - 1) / max(1, size - top)
            each = scale * (tops @ spread) * (results - results.mean())[:, None]
            slopes += each.mean(axis=0)
            covariance += np.cov(each.T) / len(each)
        return slopes, covariance, mean


def _within(orders: Orders, size: int) -> Orders:
    """The same shuffles, of the first `size` places only."""
    return orders[orders < size].reshape(len(orders), size)
