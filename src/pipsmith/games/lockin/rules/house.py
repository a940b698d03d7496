"""Lock In's options and numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pipsmith.core.errors import BadOption
from pipsmith.core.keys import about
from pipsmith.core.settings import Between

MOST_PLAYERS = 8

Points = Annotated[int, Between(0, 100)]
ChipCount = Annotated[int, Between(0, 20)]


@dataclass(frozen=True)
class Options:
    players: Annotated[int, Between(1, MOST_PLAYERS)] = field(
        default=2, metadata={"help": "1 to 8."}
    )
    rounds: Annotated[int, Between(1, 20)] = field(default=5, metadata={"help": "1 to 20."})


@dataclass(frozen=True)
class House:
    dice: Annotated[int, Between(2, 12)] = field(
        metadata=about("Dice", "How many dice open a turn, and so how many can be set aside.")
    )
    sides: Annotated[int, Between(2, 20)] = field(
        metadata=about("Sides on a die", "With more sides, the target comes up less often.")
    )
    chips_in_play: ChipCount = field(
        metadata=about("Chips in play", "The chips that each player can spend from the start.")
    )
    chips_in_reserve: ChipCount = field(
        metadata=about(
            "Chips in reserve", "Each turn that sets every die aside brings one of these into play."
        )
    )
    chip_points: Points = field(
        metadata=about("Points for a chip", "What each chip still in play is worth at the end.")
    )
    one_short_bonus: Points = field(
        metadata=about(
            "Bonus for all dice but one",
            "Added to the point for each die, when a turn ends with only one die not aside.",
        )
    )
    full_bonus: Points = field(
        metadata=about(
            "Bonus for every die",
            "Added to the point for each die, when all are aside and a chip was spent that turn.",
        )
    )
    perfect_bonus: Points = field(
        metadata=about(
            "Bonus for a Perfect Run",
            "Added instead of the bonus for every die, when no chip was spent that turn.",
        )
    )
    turn_order: Literal["fixed", "rotate", "leader-first"] = field(
        default="fixed",
        metadata=about(
            "Turn order",
            "Who starts each round after the first, with play going round the table from them.",
            labels={
                "fixed": "the first seat starts every round",
                "rotate": "each round starts one seat later",
                "leader-first": "the leader starts each round",
            },
        ),
    )
    head_start: tuple[Points, ...] = field(
        default=(),
        metadata=about(
            "Head start",
            "Points that each seat begins with, from the first seat on; a seat left out gets none.",
            each="seat",
        ),
    )
    extra_chips: tuple[ChipCount, ...] = field(
        default=(),
        metadata=about(
            "Extra chips",
            "More chips in play for each seat, from the first seat on; a seat left out gets none.",
            each="seat",
        ),
    )

    def __post_init__(self) -> None:
        for key in ("head_start", "extra_chips"):
            by_seat = getattr(self, key)
            if len(by_seat) > MOST_PLAYERS:
                raise BadOption(
                    f"house.{key} has a number for each of at most {MOST_PLAYERS} seats, "
                    f"not {len(by_seat)}."
                )
            if not any(by_seat):
                # A list of zeros is the published game, and must compare equal to it.
                object.__setattr__(self, key, ())

    def first_score(self, seat: int) -> int:
        return _of_seat(self.head_start, seat)

    def first_chips(self, seat: int) -> int:
        """In play."""
        return self.chips_in_play + _of_seat(self.extra_chips, seat)

    def starters(self, round: int, players: int) -> Sequence[int]:
        """The seats that may start a round. Of several, the one in the lead does."""
        if self.turn_order == "leader-first" and round > 1:
            return range(players)
        return [(round - 1) % players if self.turn_order == "rotate" else 0]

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


def _of_seat(numbers: tuple[int, ...], seat: int) -> int:
    return numbers[seat] if seat < len(numbers) else 0
