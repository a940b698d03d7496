"""Lock Dice's options and numbers."""

from dataclasses import dataclass, field
from typing import Annotated

from pipsmith.core.errors import BadOption
from pipsmith.core.keys import about
from pipsmith.core.settings import Between

PUBLISHED_SIDES = 6

Level = Annotated[int, Between(1, 12)]
Small = Annotated[int, Between(0, 100)]


def _variant(title: str, summary: str) -> bool:
    return field(default=False, metadata={"title": title, "help": summary})


@dataclass(frozen=True)
class Options:
    players: Annotated[int, Between(2, 8)] = field(default=2, metadata={"help": "2 to 8."})
    difficulty: bool = _variant(
        "Difficulty", "Your levels count only once you pass a lock's check."
    )
    overlift: bool = _variant("Over-lifting", "A die far below its pin ends the turn.")
    replacement: bool = _variant(
        "Replacement locks", "With up to five players, an opened lock may be replaced."
    )
    rekey: bool = _variant("Rekeying", "Give up a level to change any pin.")
    start_at_two: bool = _variant("Start at two", "Tool and Skill start at 2.")
    super_d: bool = _variant("Super D", "A lock that holds with no pin set earns 2 XP.")

    @property
    def share(self) -> int:
        """How many Challenge pins each player rolls."""
        return 3 if self.players == 2 else 2 if self.players <= 5 else 1

    @property
    def replacements(self) -> int:
        """How many replacement locks the game allows."""
        return self.players // 2 if self.replacement and self.players < 6 else 0


@dataclass(frozen=True)
class Levels:
    tool: Level = field(
        metadata=about("Starting Tool", "How many pins a player works on at once, at the start.")
    )
    skill: Level = field(
        metadata=about("Starting Skill", "How many tries a player gets at a pin, at the start.")
    )
    head_start: Level = field(
        metadata=about("Head start", "Where Tool and Skill both begin in the Start at two variant.")
    )
    top: Level = field(metadata=about("Top level", "Neither Tool nor Skill rises above this."))

    def __post_init__(self) -> None:
        if max(self.tool, self.skill, self.head_start) > self.top:
            raise BadOption("house.levels.top must be at least tool, skill and head_start.")


@dataclass(frozen=True)
class Awards:
    level: Annotated[int, Between(1, 100)] = field(
        metadata=about("Needed for a level", "This much XP raises Tool or Skill by one.")
    )
    attack: Small = field(
        metadata=about("For any attack", "What the attacker gains, however the attack goes.")
    )
    pin_set: Small = field(
        metadata=about("For setting a pin", "What the attacker gains on top if any pin was set.")
    )
    opened: Small = field(
        metadata=about("For opening a lock", "What the attacker gains on top if the lock opened.")
    )
    held: Small = field(
        metadata=about("For a lock that holds", "What its owner gains when an attack fails.")
    )
    untouched: Small = field(
        metadata=about(
            "For an untouched lock",
            "What its owner gains instead in the Super D variant, if no pin was set.",
        )
    )
    wait: Small = field(
        metadata=about("For waiting", "What a player gains when theirs is the only lock standing.")
    )

    def attacker(self, *, pin_set: bool, opened: bool) -> int:
        return self.attack + self.pin_set * pin_set + self.opened * opened

    def owner(self, *, pin_set: bool, super_d: bool) -> int:
        """For a lock that held."""
        return self.untouched if super_d and not pin_set else self.held


@dataclass(frozen=True)
class Caps:
    personal: Small = field(
        metadata=about("Personal lock", "The most that a personal lock's difficulty can be.")
    )
    challenge: Small = field(
        metadata=about(
            "Shared Challenge Lock", "The most that the Challenge Lock's difficulty can be."
        )
    )


@dataclass(frozen=True, kw_only=True)
class House:
    sides: Annotated[int, Between(2, 20)] = field(
        default=PUBLISHED_SIDES,
        metadata=about("Sides", "How many faces every die has. More make each pin harder to set."),
    )
    lock_dice: Annotated[int, Between(2, 12)] = field(
        default=6,
        metadata=about(
            "Lock dice",
            "Each player's dice for pins: their share goes to the Challenge Lock, and the rest "
            "follow the anchor in their own lock.",
        ),
    )
    lost_turns: Annotated[int, Between(0, 5)] = field(
        metadata=about("Lost turns", "How many turns the owner of an opened lock loses.")
    )
    overlift_margin: Annotated[int, Between(1, 6)] = field(
        metadata=about(
            "Over-lift margin",
            "In the Over-lifting variant, a die ends the turn if it is below its pin by at least "
            "this much times your level.",
        )
    )
    levels: Levels = field(metadata=about("Levels", "Where Tool and Skill start and stop."))
    xp: Awards = field(metadata=about("XP", "What earns experience, and how much makes a level."))
    difficulty: Caps = field(
        metadata=about("Highest difficulty", "How hard a check can be in the Difficulty variant.")
    )

    def personal_pins(self, options: Options) -> int:
        """The anchor, and the lock dice that are not in the Challenge Lock."""
        return 1 + self.lock_dice - options.share
