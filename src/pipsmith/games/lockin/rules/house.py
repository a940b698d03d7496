"""Lock In's options and numbers."""

from dataclasses import dataclass, field
from typing import Annotated

from pipsmith.core.settings import Between

Points = Annotated[int, Between(0, 100)]
ChipCount = Annotated[int, Between(0, 20)]


@dataclass(frozen=True)
class Options:
    players: Annotated[int, Between(1, 8)] = field(default=2, metadata={"help": "1 to 8."})
    rounds: Annotated[int, Between(1, 20)] = field(default=5, metadata={"help": "1 to 20."})


@dataclass(frozen=True)
class House:
    dice: Annotated[int, Between(2, 12)]
    sides: Annotated[int, Between(2, 20)]
    chips_in_play: ChipCount
    chips_in_reserve: ChipCount
    chip_points: Points
    one_short_bonus: Points
    full_bonus: Points
    perfect_bonus: Points

    def odds(self, aside: int) -> tuple[float, float, float]:
        """The chances that the dice not aside show no match, one, and two or more."""
        dice, misses = self.dice - aside, self.sides - 1
        rolls, none, one = self.sides**dice, misses**dice, dice * misses ** (dice - 1)
        return none / rolls, one / rolls, (rolls - none - one) / rolls

    def points(self, aside: int, *, spent: bool) -> int:
        """What a turn scores with this many dice aside."""
        if aside == self.dice:
            return aside + (self.full_bonus if spent else self.perfect_bonus)
        return aside + self.one_short_bonus if aside == self.dice - 1 else aside
