"""Cribbage Dice's options and numbers."""

from dataclasses import dataclass, field
from typing import Annotated

from pipsmith.core.keys import about
from pipsmith.core.settings import Between

SIDES = 10
CRIB_DICE = 4
TOP_RANK = 4

Points = Annotated[int, Between(0, 100)]
Total = Annotated[int, Between(-1000, 1000)]


@dataclass(frozen=True)
class Options:
    rank: Annotated[int, Between(0, TOP_RANK)] = field(
        default=0, metadata={"help": "The virtue's rank, 0 to 4: that many augmented dice."}
    )
    target: Total | None = field(
        default=None, metadata={"help": "The lowest result that succeeds."}
    )
    modifier: Total = field(default=0, metadata={"help": "Added to the result."})
    double_runs: bool = field(default=False, metadata={"help": "House rule: 3 4 4 5 is two runs."})


@dataclass(frozen=True)
class House:
    knob: Points = field(metadata=about("Knob", "Points for at least one 10, given once."))
    pair: Points = field(metadata=about("Pair", "Points for each two dice that match."))
    fifteen: Points = field(metadata=about("Fifteen", "Points for each set that adds up to 15."))
    run_of_three: Points = field(metadata=about("Run of three", "Points for a run such as 3 4 5."))
    run_of_four: Points = field(metadata=about("Run of four", "Points for a run such as 3 4 5 6."))
