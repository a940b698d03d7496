"""What happens in a Cribbage Dice roll."""

from pipsmith.core.event import Event, event
from pipsmith.core.names import Cast
from pipsmith.core.text import spaced
from pipsmith.games.crib.rules.scoring import Combinations, Dice


@event
class Rolled(Event):
    crib: Dice
    virtue: int
    augmented: Dice

    def _words(self, cast: Cast) -> str:
        augmented = f", augmented {spaced(self.augmented)}" if self.augmented else ""
        return f"{cast.does(0, 'roll')} {spaced(self.crib)}, virtue {self.virtue}{augmented}."


@event
class Swapped(Event):
    face: int
    replaced: int
    into_virtue: bool
    result: int

    def _words(self, cast: Cast) -> str:
        place = "virtue die" if self.into_virtue else self.replaced
        return f"The {self.face} replaces the {place}: {self.result}."


@event
class Resolved(Event):
    result: int
    combinations: Combinations
    target: int | None
    success: bool

    def _words(self, cast: Cast) -> str:
        words = f"The result is {self.result}, with {self.combinations}"
        if self.target is None:
            return f"{words}."
        return f"{words}: {'success' if self.success else 'failure'} against {self.target}."


@event
class Triggered(Event):
    combinations: Combinations

    def _words(self, cast: Cast) -> str:
        return f"Triggers: {self.combinations.effects()}."
