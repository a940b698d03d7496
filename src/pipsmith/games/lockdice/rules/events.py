"""What happens in Lock Dice. A lock's `owner` is a seat, or None for the Challenge Lock."""

from pipsmith.core.chance import UNSEEN
from pipsmith.core.event import Event, event
from pipsmith.core.move import Word
from pipsmith.core.names import Cast, together
from pipsmith.core.text import counted, listed, spaced
from pipsmith.games.lockdice.rules.lock import Attack, Pins


def lock_name(cast: Cast, owner: int | None, *, opening: bool = False) -> str:
    if owner is None:
        return "The Challenge Lock" if opening else "the Challenge Lock"
    return f"{cast.whose(owner, opening=opening)} lock"


def a_face(face: int) -> str:
    """
    >>> a_face(6), a_face(8), a_face(11)
    ('a 6', 'an 8', 'an 11')
    """
    return f"{'an' if face in (8, 11, 18) else 'a'} {face}"


@event
class CentreRolled(Event):
    face: int

    def _words(self, cast: Cast) -> str:
        return f"The centre die shows {self.face}. Whoever alone matches it starts."


@event
class StartRolled(Event):
    seats: tuple[int, ...]
    dice: Pins
    matched: tuple[int, ...]

    def _words(self, cast: Cast) -> str:
        if len(self.matched) == 1:
            outcome = cast.does(self.matched[0], "start")
        elif self.matched:
            outcome = f"{together(map(cast.name, self.matched))} match and roll again"
        else:
            outcome = "Nobody matches"
        return f"The roll to start is {spaced(self.dice)}. {outcome}."


@event
class ShareRolled(Event):
    seat: int
    pins: Pins

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'add')} {spaced(self.pins)} to the Challenge Lock."


@event
class Anchored(Event):
    seat: int
    place: int
    height: int

    def _words(self, cast: Cast) -> str:
        pin = f"Challenge pin {self.place + 1}, {a_face(self.height)}"
        return f"{cast.does(self.seat, 'anchor')} on {pin}."


@event
class LockBuilt(Event):
    seat: int
    pins: Pins

    def _words(self, cast: Cast) -> str:
        return f"{lock_name(cast, self.seat, opening=True)} is {spaced(self.pins)}."


@event
class Picked(Event):
    seat: int
    owner: int | None

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'attack')} {lock_name(cast, self.owner)}."


@event
class Checked(Event):
    seat: int
    dice: Pins
    difficulty: int
    passed: bool

    def _words(self, cast: Cast) -> str:
        check = f"the check, {sum(self.dice)} against {self.difficulty}"
        if self.passed:
            return f"{cast.does(self.seat, 'pass')} {check}."
        return f"{cast.does(self.seat, 'fail')} {check}: Tool and Skill count as 1."


@event
class Attempted(Event):
    seat: int
    owner: int | None
    dice: tuple[Word, ...]
    before: Attack
    after: Attack

    @property
    def newly_set(self) -> list[int]:
        return [place for place in self.before.unset if place not in self.after.unset]

    def _words(self, cast: Cast) -> str:
        seen = spaced("-" if die == UNSEEN else die for die in self.dice)
        dice = seen if set(self.dice) != {UNSEEN} else counted(len(self.dice), "die", "dice")
        parts = [f"{cast.does(self.seat, 'roll')} {dice}."]
        if pins := [place + 1 for place in self.newly_set]:
            parts.append(f"{'Pins' if len(pins) > 1 else 'Pin'} {listed(pins)} set.")
        if self.after.overlifted is not None:
            parts.append(f"Pin {self.after.overlifted + 1} is over-lifted.")
        elif self.after.failures:
            parts.append("The front holds." if pins else "No pin sets.")
        return " ".join(parts)


@event
class LockHeld(Event):
    seat: int
    owner: int | None

    def _words(self, cast: Cast) -> str:
        return f"{lock_name(cast, self.owner, opening=True)} holds."


@event
class LockOpened(Event):
    seat: int
    owner: int | None

    def _words(self, cast: Cast) -> str:
        opens = f"{cast.does(self.seat, 'open')} {lock_name(cast, self.owner)}"
        return f"{opens}!" if self.owner is not None else f"{opens} for the win!"


@event
class ChallengeExposed(Event):
    def _words(self, cast: Cast) -> str:
        return "No personal lock stands: the race for the Challenge Lock is on."


@event
class Waited(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'wait')}, with no rival's lock to pick."


@event
class TurnLost(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'lose')} a turn."


@event
class XpGained(Event):
    seat: int
    xp: int
    levels_up: bool

    def _words(self, cast: Cast) -> str:
        level = " and a level" if self.levels_up else ""
        return f"{cast.does(self.seat, 'gain')} {self.xp} XP{level}."


@event
class Raised(Event):
    seat: int
    what: str
    level: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'raise')} {self.what.title()} to {self.level}."


@event
class Lowered(Event):
    seat: int
    what: str
    level: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'lower')} {self.what.title()} to {self.level} to rekey."


@event
class KeyRolled(Event):
    seat: int
    face: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'roll')} {a_face(self.face)} for the new pin."


@event
class Rekeyed(Event):
    seat: int
    owner: int | None
    place: int
    height: int

    def _words(self, cast: Cast) -> str:
        pin = f"pin {self.place + 1} of {lock_name(cast, self.owner)}"
        return f"{cast.does(self.seat, 'make')} {pin} {a_face(self.height)}."


@event
class KeyDropped(Event):
    seat: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(self.seat, 'leave')} every pin as it is."


@event
class PassesLost(Event):
    owner: int | None

    def _words(self, cast: Cast) -> str:
        return f"{lock_name(cast, self.owner, opening=True)} is harder: every pass on it is lost."
