"""The exact odds of a roll, as whole numbers of rolls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from pipsmith.core.state import Json
from pipsmith.games.crib.coach.counting import count_best, cribs
from pipsmith.games.crib.coach.coverage import ODDS
from pipsmith.games.crib.rules.house import SIDES, TOP_RANK, House, Options
from pipsmith.games.crib.rules.scoring import Combinations, combinations_in

TRIGGERS: Mapping[str, Callable[[Combinations], bool]] = {
    "pair": lambda found: found.pairs > 0,
    "fifteen": lambda found: found.fifteens > 0,
    "run": lambda found: found.run > 0,
    "run_of_four": lambda found: found.run == 4,
}


@dataclass(frozen=True)
class Odds:
    """The results of a player who always swaps for the highest."""

    counts: Mapping[int, int]
    """Rolls by result, rising."""

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return sum(result * rolls for result, rolls in self.counts.items()) / self.total

    @property
    def span(self) -> range:
        """From the lowest result to the highest."""
        return range(min(self.counts), max(self.counts) + 1)

    def chance(self, result: int) -> float:
        return self.counts.get(result, 0) / self.total

    def reaching(self, target: int) -> float:
        return sum(rolls for result, rolls in self.counts.items() if result >= target) / self.total


class TriggerOdds(NamedTuple):
    """The chances that a roll can be arranged to set off one kind of trigger."""

    possible: float
    """Whatever it costs."""
    free: float
    """With the highest result too."""
    with_success: float | None
    """With the target reached too, if there is one."""


@lru_cache(maxsize=16)
def _scored(house: House, double_runs: bool) -> tuple[tuple[Combinations, int], ...]:
    found = (combinations_in(crib, double_runs=double_runs) for crib in cribs())
    return tuple((each, each.points(house)) for each in found)


@lru_cache(maxsize=64)
def _counts(house: House, double_runs: bool, rank: int) -> tuple[tuple[int, int], ...]:
    worths = [points for _, points in _scored(house, double_runs)]
    return tuple(sorted(count_best(worths, rank).items()))


def odds(options: Options, house: House) -> Odds:
    ODDS.require("Cribbage Dice's odds calculator", options, house)
    counts = _counts(house, options.double_runs, options.rank)
    return Odds({result + options.modifier: rolls for result, rolls in counts})


def odds_by_rank(options: Options, house: House) -> list[Odds]:
    return [odds(replace(options, rank=rank), house) for rank in range(TOP_RANK + 1)]


def target_table(options: Options, house: House) -> dict[int, list[float]]:
    """For each target from the lowest result to the highest, each rank's chance to reach it."""
    ranks = odds_by_rank(options, house)
    results = [result for each in ranks for result in each.counts]
    targets = range(min(results), max(results) + 1)
    return {target: [each.reaching(target) for each in ranks] for target in targets}


@lru_cache(maxsize=256)
def trigger_odds(options: Options, house: House, trigger: str) -> TriggerOdds:
    ODDS.require("Cribbage Dice's odds calculator", options, house)
    scored = [(TRIGGERS[trigger](each), n) for each, n in _scored(house, options.double_runs)]
    # Worth more than any result, the trigger is taken whenever it can be.
    prize = max(points for _, points in scored) + SIDES + 1
    sought = Odds(count_best([points + prize * has for has, points in scored], options.rank))
    # Worth half a point, it only breaks ties, and shows as an odd count of halves.
    halves = count_best([2 * points + has for has, points in scored], options.rank, pip=2)
    target = options.target
    return TriggerOdds(
        sought.reaching(prize),
        sum(rolls for worth, rolls in halves.items() if worth % 2) / halves.total(),
        None if target is None else sought.reaching(prize + max(target - options.modifier, 0)),
    )


def report(options: Options, house: House) -> Json:
    results = odds(options, house)
    return {
        "exact": True,
        **vars(options),
        "counts": dict(results.counts),
        "total": results.total,
        "mean": results.mean,
        "success": None if options.target is None else results.reaching(options.target),
        "at_least": {target: results.reaching(target) for target in results.span},
        "triggers": {name: trigger_odds(options, house, name)._asdict() for name in TRIGGERS},
        "table": target_table(options, house),
    }
