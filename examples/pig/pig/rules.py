"""The rules of Pig."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pipsmith import Between, Event, Move, Roll, State

ROLL, HOLD = Move("roll"), Move("hold")


@dataclass(frozen=True)
class Options:
    players: Annotated[int, Between(2, 6)] = field(default=2, metadata={"help": "2 to 6."})


@dataclass(frozen=True)
class House:
    goal: Annotated[int, Between(1, 1000)]
    sides: Annotated[int, Between(2, 20)]


@dataclass(frozen=True)
class Rolled(Event):
    seat: int
    die: int

    def _words(self, cast):
        return f"{cast.does(self.seat, 'roll')} {self.die}."


@dataclass(frozen=True)
class Banked(Event):
    seat: int
    points: int

    def _words(self, cast):
        return f"{cast.does(self.seat, 'bank')} {self.points or 'nothing'}."


@dataclass(frozen=True)
class Pig(State):
    verbs = frozenset({"roll", "hold", "dice"})

    house: House
    scores: tuple[int, ...]
    turn: int = 0
    at_risk: int = 0
    rolling: bool = False

    @classmethod
    def start(cls, options, house):
        return cls(house, (0,) * options.players)

    @property
    def players(self):
        return len(self.scores)

    @property
    def actor(self):
        if max(self.scores) >= self.house.goal:
            return None
        return "chance" if self.rolling else self.turn

    def legal_moves(self):
        if self.actor != self.turn:
            return ()
        return (ROLL, HOLD) if self.at_risk else (ROLL,)

    def view(self):
        return {"turn": self.turn, "at_risk": self.at_risk, "scores": list(self.scores)}

    def result(self):
        if self.actor is not None:
            return None
        return {"scores": list(self.scores), "winners": [self.scores.index(max(self.scores))]}

    def _request(self):
        return Roll(1, self.house.sides)

    def _after(self, move, log):
        if move == ROLL:
            return replace(self, rolling=True)
        if move == HOLD:
            return self._bank(self.at_risk, log)
        (die,) = move.words
        log.append(Rolled(self.turn, die))
        if die == 1:
            return self._bank(0, log)
        return replace(self, at_risk=self.at_risk + die, rolling=False)

    def _bank(self, points, log):
        log.append(Banked(self.turn, points))
        scores = list(self.scores)
        scores[self.turn] += points
        return Pig(self.house, tuple(scores), (self.turn + 1) % self.players)
