"""What a change of crew or deck is worth, by playing out a sample of the dials still to come."""

from collections import Counter
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

from pipsmith.core.evaluation import Estimate
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.kernel import Floats, Orders
from pipsmith.games.lockwork.coach.searcher import Searcher, nets, shuffles
from pipsmith.games.lockwork.coach.trend import Trend
from pipsmith.games.lockwork.coach.weights import LONG_RUN
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, count_cards, red_cards, without
from pipsmith.games.lockwork.rules.run import Run

CRACKS = 300
_FEWEST_DECKS = 8
_MOST_COMPLICATIONS = 10
_ROOMY_THINNING = 8
"""A roomy crack that stops at the band seldom fails, so it is sampled this much more thinly."""


class Trial(NamedTuple):
    """A dial that is played for several of those to come. Its repr seeds its shuffles."""

    job: int
    complication: str | None
    number: int
    dials: float
    burned: tuple[str, ...]
    """By then. A deck that never improved would overvalue every purchase."""


def trials(run: Run) -> list[Trial]:
    """The rest of this job, and each complication that may follow, until the run is won."""
    reds = sorted(red_cards(run.deck), key=RANK.__getitem__)
    spare = max(0, count_cards(run.deck) - run.house.limits.min_playing_cards)
    to_burn = tuple(reversed(reds))[: min(spare, len(reds) // 2)]

    # As many as a dial's standing Cut pays for, and at least one.
    burns_a_visit = max(1, len(fence.burn_totals(run, run.standing_cut, len(run.deck))))

    def trial(job: int, complication: str | None, dials: float) -> Trial:
        numbers = run.house.vault(job, run.heat).numbers
        burned = to_burn[: (job - run.job) * burns_a_visit]
        return Trial(job, complication, numbers[len(numbers) // 2], dials, burned)

    found = [trial(run.job, run.complication, run.vault.dials - run.cracked)]
    jobs = range(run.job + 1, run.house.last_job + 1)
    later = [job for job in jobs for _ in range(run.house.vault(job, run.heat).dials)]
    if later:
        every = [each.id for each in run.house.complications]
        fresh = ([each for each in every if each not in run.served] or every)[:_MOST_COMPLICATIONS]
        # Radau's two-point rule. Its second point is the last vault, which the deck must reach.
        shares = Counter([later[len(later) // 3]] * 3 + [later[-1]])
        found += [
            trial(job, complication, len(later) * share / (shares.total() * len(fresh)))
            for job, share in shares.items()
            for complication in fresh
        ]
    return found


class Prospects:
    """The searcher's results on the dials to come, against which changes are measured."""

    def __init__(self, run: Run, life: float, cracks_each: int = CRACKS) -> None:
        self._run, self._life, self._trials = run, life, trials(run)
        self.dials = sum(trial.dials for trial in self._trials)
        searchers = [self._searcher(run, trial) for trial in self._trials]
        cracks = [searcher.crack for searcher in searchers]
        shares = [
            trial.dials / (_ROOMY_THINNING if searcher.weights is LONG_RUN["roomy"] else 1)
            for trial, searcher in zip(self._trials, searchers, strict=True)
        ]
        effort = cracks_each / max(sum(shares), self.dials / 3)
        seed = run.job, run.complication, run.crew
        # One place more than the deck has, for a card that may be bought.
        self._orders = [
            shuffles(len(crack.deck) + 1, max(_FEWEST_DECKS, round(effort * share)), trial, *seed)
            for trial, crack, share in zip(self._trials, cracks, shares, strict=True)
        ]

    @staticmethod
    def _searcher(run: Run, trial: Trial) -> Searcher:
        deck = without(run.deck, trial.burned)
        then = replace(run, job=trial.job, complication=trial.complication, deck=deck)
        return Searcher(then, then.crack_at(trial.number))

    def _results(self, run: Run) -> list[Floats]:
        searchers = (self._searcher(run, trial) for trial in trials(run))
        return [
            nets(searcher.cuts(_within(orders, len(searcher.crack.deck))), self._life)
            for searcher, orders in zip(searchers, self._orders, strict=True)
        ]

    @cached_property
    def _unchanged(self) -> list[Floats]:
        return self._results(self._run)

    def gain(self, changed: Run) -> Estimate:
        """With another crew, fewer cards, or one more item last in the deck, on shared shuffles."""
        pairs = zip(self._unchanged, self._results(changed), strict=True)
        gains = [new - old for old, new in pairs]
        return self._total([Estimate(it.mean(), it.std() / sqrt(len(it))) for it in gains])

    def gain_without(self, member: str) -> Estimate:
        rail = tuple(each for each in self._run.rail if each.id != member)
        return self.gain(replace(self._run, rail=rail))

    def card_gain(self, item: str) -> Estimate:
        """With one copy more of a card, or of a tool that the deck holds.

        One card's effect is lost in the noise of a direct trial. So it is read from how results
        go with the make-up of the deck, which pools the evidence of similar cards.
        """
        return self._total([trend.of(item) for trend in self._trends])

    def _total(self, each_dial: list[Estimate]) -> Estimate:
        """Over all the dials to come, from a figure for one dial of each trial."""
        pairs = list(zip(self._trials, each_dial, strict=True))
        value = sum(trial.dials * float(each.value) for trial, each in pairs)
        return Estimate(value, hypot(*(trial.dials * each.stderr for trial, each in pairs)))

    @cached_property
    def _trends(self) -> list[Trend]:
        return [
            Trend(self._searcher(self._run, trial), self._life, len(orders), trial, self._run.crew)
            for trial, orders in zip(self._trials, self._orders, strict=True)
        ]


def _within(orders: Orders, size: int) -> Orders:
    """The same shuffles, of the first `size` places only."""
    return orders[orders < size].reshape(len(orders), size)
