"""What every game's state can do."""

import dataclasses
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, Self, TypedDict

from pipsmith.core.chance import Request
from pipsmith.core.errors import IllegalMove, MalformedMove
from pipsmith.core.event import Event
from pipsmith.core.move import Move
from pipsmith.core.text import listed, quoted

CHANCE: Final = "chance"

Actor = int | Literal["chance"] | None
Json = dict[str, Any]
Log = list[Event]

_new, _set = object.__new__, object.__setattr__

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """`dataclasses.replace` without its walk over the fields, which would dominate a step."""
        held = value.__dict__
        changed = held | changes
        if not held or len(changed) > len(held):
            # Its fields are in slots, or one is misspelt.
            return dataclasses.replace(value, **changes)
        copy = _new(type(value))
        _set(copy, "__dict__", changed)
        return copy


class Result(TypedDict):
    scores: list[int]
    winners: list[int]


@dataclass(frozen=True)
class State(ABC):
    """A position: an immutable value with no secret, clock or randomness in it."""

    verbs: ClassVar[frozenset[str]]
    """Every verb of the game's notation, chance's included."""

    events: tuple[Event, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """What the last move did."""

    @property
    @abstractmethod
    def players(self) -> int:
        """How many seats there are."""

    @property
    @abstractmethod
    def actor(self) -> Actor:
        """The seat to move, "chance", or None when the game is over."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """All of the acting seat's moves; none for chance or at the end."""

    @abstractmethod
    def view(self) -> Json:
        """Everything about the position, as plain JSON data."""

    @abstractmethod
    def result(self) -> Result | None:
        """The scores and the winning seats, or None until the game is over."""

    def chance(self) -> Request:
        """What chance is asked for."""
        if self.actor != CHANCE:
            raise IllegalMove(
                "Nothing is left to chance here. Ask only when the actor is 'chance'."
            )
        return self._request()

    def play(self, move: Move | str) -> Self:
        """The state after a move or its notation."""
        log: Log = []
        after = self._after(self.parse(move), log)
        if after is self:
            after = replace(self)
        # Nobody else has seen the new state yet, so its events go in without one more copy.
        _set(after, "events", tuple(log))
        return after

    def parse(self, move: Move | str) -> Move:
        """The legal move that is meant, as a record writes it."""
        if not isinstance(move, Move):
            move = self._read(move)
        actor = self.actor
        if actor == CHANCE:
            return self._request().check(move)
        if actor is None:
            raise IllegalMove(f"The game is over, so {quoted(str(move))} cannot be played.")
        legal = self.legal_moves()
        if move in legal:
            return move
        # Notation ignores case, and a game may spell its cards `KH`.
        if spelled := {str(each).lower(): each for each in legal}.get(str(move)):
            return spelled
        reason = (self._objection(move) or "").removesuffix(".")
        raise IllegalMove(
            f"{quoted(str(move))} cannot be played now{': ' + reason if reason else ''}. "
            f"{self._advice(move.verb)}"
        )

    def _read(self, text: str) -> Move:
        move = Move.read(text)
        if move.verb in self.verbs or any(each.verb == move.verb for each in self.legal_moves()):
            move = self._spelled(move)
            if self._well_formed(move):
                return move
        raise MalformedMove(f"{quoted(text)} is not a move. {self._advice(move.verb)}")

    def _advice(self, verb: str) -> str:
        if self.actor == CHANCE:
            return f"Chance is to move, as in '{self._request().deal(lambda size: size // 2)}'."
        legal = self.legal_moves()
        alike = [move for move in legal if move.verb == verb]
        return f"Try {listed(alike or legal, 'or')}." if legal else "The game is over."

    @abstractmethod
    def _request(self) -> Request:
        """The request, given that chance is to move."""

    @abstractmethod
    def _after(self, move: Move, log: Log) -> Self:
        """Apply a move that is known to be legal, log what it does, and return a new object."""

    def _spelled(self, move: Move) -> Move:
        """A typed move in the game's own spelling."""
        return move

    def _well_formed(self, move: Move) -> bool:
        """Whether a known verb has the kind of words that it takes. Requests judge chance's."""
        return True

    def _objection(self, move: Move) -> str | None:
        """The rule that an illegal move breaks, where naming it helps."""
        return None
