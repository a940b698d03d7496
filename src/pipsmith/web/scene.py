"""A position as one person sees it, and what they are asked."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.game import Setup
from pipsmith.core.house_rules import Change, house_rules
from pipsmith.core.move import Move
from pipsmith.core.names import Cast
from pipsmith.core.state import Actor, State
from pipsmith.store.matches import Seat, Status
from pipsmith.tables.in_play import Difference, in_play
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Timeline
from pipsmith.web.visitors import Coaching

Exercise = Literal["lesson", "drill"]

_S = TypeVar("_S", bound=State)


@dataclass(frozen=True)
class Scene(Generic[_S]):
    setup: Setup
    timeline: Timeline
    seats: tuple[Seat, ...]
    names: tuple[str, ...]
    status: Status
    real_dice: bool
    room: Room
    viewer: int
    table: Table | None = None
    """None in a replay or an exercise, and in a room of rolls before the viewer's first."""
    mine: frozenset[Actor] = frozenset()
    """Whom the viewer moves for."""
    coach: Coaching = "off"
    advice: Advice | None = None
    """Only when the viewer is to see it."""
    replay: bool = False
    zone: tzinfo | None = None
    """The viewer's, or None for the server's."""
    exercise: Exercise | None = None
    """One move is wanted, and the board must not give it away."""

    @property
    def state(self) -> _S:
        state: Any = self.timeline.state
        return state  # type: ignore[no-any-return]

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.names)

    @cached_property
    def asked(self) -> bool:
        """Whether the viewer is to move."""
        actor = self.timeline.state.actor
        bot_stands_in = isinstance(actor, int) and self.seats[actor].absence is not None
        return self.status == "live" and actor in self.mine and not bot_stands_in

    @property
    def minded(self) -> bool:
        """Whether a bot is playing for the viewer."""
        own = (seat for number, seat in enumerate(self.seats) if number in self.mine)
        return self.status == "live" and any(seat.absence for seat in own)

    @cached_property
    def deciding(self) -> bool:
        return self.asked and len(self.timeline.state.legal_moves()) > 1

    @property
    def awaits_advice(self) -> bool:
        """Whether the coach is always on, and has yet to speak on this decision."""
        return self.coach == "always" and self.deciding and self.advice is None

    @property
    def forced(self) -> bool:
        return self.asked and len(self.timeline.state.legal_moves()) == 1

    @property
    def undoable(self) -> bool:
        if self.table is None or not self.mine:
            return False
        return self.room.may_undo(self.viewer, self.table)

    @property
    def in_play(self) -> tuple[Difference, ...]:
        return in_play(self.setup)

    @property
    def house_rules(self) -> tuple[Change, ...]:
        return house_rules(self.setup)

    @property
    def url(self) -> str:
        """The match's page. Its routes are under `/api` and the same path."""
        return f"/rooms/{self.room.id}/matches/{self.table.id if self.table else 0}"

    def appraisal(self, move: Move | str | None) -> Appraisal | None:
        moves = self.advice.moves if self.advice else ()
        return next((each for each in moves if str(each.move) == str(move)), None)

    def is_best(self, move: Move | str | None) -> bool:
        return self.advice is not None and str(self.advice.moves[0].move) == str(move)


class Action(NamedTuple):
    """A button in the dock. It plays `moves`, or else `opens` the dialog with that id."""

    label: str
    moves: tuple[Move | str, ...] = ()
    key: str = ""
    detail: str = ""
    primary: bool = False
    """The obvious next step, which Enter also takes. A real decision has none but the coach's."""
    held: str = ""
    """Names a stretch of play. Once pressed, it presses itself while that stretch offers it."""
    confirm: str = ""
    """What to warn of, if it is to be pressed twice."""
    opens: str = ""
    routine: bool = False
    """It loses nothing, so it may take a tap that was meant for whatever was in its place."""


class Prompt(NamedTuple):
    words: str
    """What is happening or wanted, in terms that someone new to the game can act on."""
    actions: tuple[Action, ...] = ()
