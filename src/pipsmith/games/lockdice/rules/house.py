"""Lock Dice's options and numbers."""

from dataclasses import dataclass, field
from typing import Annotated

from pipsmith.core.errors import BadOption
from pipsmith.core.settings import Between

SIDES = 6
DICE_EACH = 6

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
    tool: Level
    skill: Level
    head_start: Level
    top: Level

    def __post_init__(self) -> None:
        if max(self.tool, self.skill, self.head_start) > self.top:
            raise BadOption("house.levels.top must be at least tool, skill and head_start.")


@dataclass(frozen=True)
class Awards:
    level: Annotated[int, Between(1, 100)]
    attack: Small
    pin_set: Small
    opened: Small
    held: Small
    untouched: Small
    wait: Small

    def attacker(self, *, pin_set: bool, opened: bool) -> int:
        return self.attack + self.pin_set * pin_set + self.opened * opened

    def owner(self, *, pin_set: bool, super_d: bool) -> int:
        """For a lock that held."""
        return self.untouched if super_d and not pin_set else self.held


@dataclass(frozen=True)
class Caps:
    personal: Small
    challenge: Small


@dataclass(frozen=True)
class House:
    lost_turns: Annotated[int, Between(0, 5)]
    overlift_margin: Annotated[int, Between(1, 6)]
    levels: Levels
    xp: Awards
    difficulty: Caps
