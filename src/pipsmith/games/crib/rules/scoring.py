"""What four crib dice are worth."""

from functools import lru_cache
from itertools import combinations
from math import prod
from typing import NamedTuple

from pipsmith.core.text import counted, listed
from pipsmith.games.crib.rules.house import House

Dice = tuple[int, ...]

USES = {
    "pair": "help your next roll, or hinder a foe's specialisation",
    "fifteen": "help allies, hinder a foe, sidestep or shove",
    "run": "add defence, perception or damage, or floor a foe",
}
"""A reminder of what each trigger is typically used for."""


class Combinations(NamedTuple):
    knob: bool
    pairs: int
    fifteens: int
    run: int
    """The length of the run: 0, 3 or 4."""
    runs: int
    """How often it scores: more than once only under `double_runs`."""

    @property
    def triggers(self) -> int:
        return self.pairs + self.fifteens + self.runs

    def parts(self, house: House) -> dict[str, int]:
        """The points from each kind of combination."""
        return {
            "knob": self.knob * house.knob,
            "pairs": self.pairs * house.pair,
            "fifteens": self.fifteens * house.fifteen,
            "run": self.runs * (house.run_of_four if self.run == 4 else house.run_of_three),
        }

    def points(self, house: House) -> int:
        return sum(self.parts(house).values())

    def __str__(self) -> str:
        parts = [
            "the knob" if self.knob else "",
            counted(self.pairs, "pair") if self.pairs else "",
            counted(self.fifteens, "fifteen") if self.fifteens else "",
            f"{counted(self.runs, 'run')} of {self.run}" if self.runs else "",
        ]
        return listed(filter(None, parts)) or "no combination"

    def strengths(self) -> dict[str, str]:
        """For each kind of trigger that these set off, how many and how strong."""
        major = "double major" if self.run == 4 else "major"
        kinds = {"pair": (self.pairs, "minor"), "fifteen": (self.fifteens, "medium")}
        kinds["run"] = (self.runs, major)
        return {kind: f"{count} {strength}" for kind, (count, strength) in kinds.items() if count}

    def effects(self) -> str:
        return listed(self.strengths().values())


@lru_cache(maxsize=4096)
def combinations_in(crib: Dice, *, double_runs: bool = False) -> Combinations:
    """
    >>> print(combinations_in((10, 5, 6, 6)))
    the knob, 1 pair and 1 fifteen
    """
    twos = list(combinations(crib, 2))
    run = run_in(crib)
    ways = prod(map(crib.count, run)) if double_runs else 1
    return Combinations(
        knob=10 in crib,
        pairs=sum(one == other for one, other in twos),
        fifteens=sum(one + other == 15 for one, other in twos),
        run=len(run),
        runs=ways if run else 0,
    )


def run_in(crib: Dice) -> range:
    """The longest run's values, or none."""
    runs = (range(low, low + length) for length in (4, 3) for low in crib)
    return next((run for run in runs if all(value in crib for value in run)), range(0))
