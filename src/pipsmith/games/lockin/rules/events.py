"""What happens in Lock In."""

from pipsmith.core.chance import UNSEEN
from pipsmith.core.event import Event, event
from pipsmith.core.move import Word
from pipsmith.core.names import Cast, together
from pipsmith.core.text import counted, spaced


@event
class Opened(Event):
    seat: int
    dice: tuple[Word, ...]

    def _words(self, cast: Cast) -> str:
        seen = spaced(face for face in self.dice if face != UNSEEN)
        return f"{cast.does(self.seat, 'open')} with {seen}."


@event
class Locked(Event):
    seat: int
    target: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'lock')} in {self.target}s."


@event
class Rolled(Event):
    seat: int
    dice: tuple[Word, ...]
    matches: int
    aside: int

    def _words(self, cast: Cast) -> str:
        dice = counted(len(self.dice), "die", "dice") if UNSEEN in self.dice else spaced(self.dice)
        outcome = f"Hit: {self.aside} aside in all" if self.matches else "Miss"
        return f"{cast.does(self.seat, 'roll')} {dice}. {outcome}."


@event
class ChipSpent(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'spend')} a chip."


@event
class ChipEarned(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"Two or more match, so {cast.whose(self.seat)} discard gives a chip back."


@event
class ChipReleased(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'take')} a chip from reserve."


@event
class TurnScored(Event):
    seat: int
    round: int
    aside: int
    points: int
    perfect: bool

    def _words(self, cast: Cast) -> str:
        cheer = "A Perfect Run! " if self.perfect else ""
        return f"{cheer}{cast.does(self.seat, 'score')} {self.points} in round {self.round}."


@event
class RoundStarted(Event):
    """Only where the start can move from seat to seat."""

    seat: int
    round: int
    as_leader: bool

    def _words(self, cast: Cast) -> str:
        why = ", as the leader" if self.as_leader else ""
        return f"{cast.does(self.seat, 'start')} round {self.round}{why}."


@event
class GameEnded(Event):
    winners: tuple[int, ...]
    scores: tuple[int, ...]

    def _words(self, cast: Cast) -> str:
        best = max(self.scores)
        if len(self.scores) == 1:
            return f"{cast.does(0, 'finish')} with {counted(best, 'point')}."
        if len(self.winners) > 1:
            return f"{together(map(cast.name, self.winners))} share the win with {best}."
        tie = ", by holding more chips" if self.scores.count(best) > 1 else ""
        return f"{cast.does(self.winners[0], 'win')} with {best}{tie}."
