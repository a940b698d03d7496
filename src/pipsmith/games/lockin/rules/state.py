"""The rules of Lock In."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, Self

from pipsmith.core.chance import Roll
from pipsmith.core.move import Move, Word
from pipsmith.core.state import CHANCE, Actor, Json, Log, Result, State, replace
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.house import House, Options

ROLL, SPEND, STOP = Move("roll"), Move("spend"), Move("stop")

_NOTATION = re.compile(r"dice.*|roll|lock \d+|spend|stop", re.ASCII)

Phase = Literal["open", "opening", "choose", "hit", "rolling", "miss", "over"]

_MOVES: dict[Phase, tuple[Move, ...]] = {
    "open": (ROLL,),
    "hit": (ROLL, STOP),
    "miss": (SPEND, STOP),
}


class Chips(NamedTuple):
    """One player's three piles."""

    in_play: int
    reserve: int
    discard: int = 0

    def spend(self) -> "Chips":
        return Chips(self.in_play - 1, self.reserve, self.discard + 1)

    def earn(self) -> "Chips":
        return Chips(self.in_play + 1, self.reserve, self.discard - 1)

    def release(self) -> "Chips":
        return Chips(self.in_play + 1, self.reserve - 1, self.discard)


@dataclass(frozen=True)
class LockIn(State):
    verbs = frozenset({"dice", "roll", "lock", "spend", "stop"})

    options: Options
    house: House
    scores: tuple[int, ...]
    """With any head start, and before the chips' final points."""
    chips: tuple[Chips, ...]
    round: int = 1
    turn: int = 0
    phase: Phase = "open"
    showing: frozenset[Word] = frozenset()
    """The faces of the opening roll, until one is chosen."""
    target: int | None = None
    aside: int = 0
    spent: bool = False
    starter: int = 0
    """The seat that began this round."""

    @classmethod
    def start(cls, options: Options, house: House) -> Self:
        seats = range(options.players)
        chips = tuple(Chips(house.first_chips(seat), house.chips_in_reserve) for seat in seats)
        return cls(options, house, tuple(map(house.first_score, seats)), chips)

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def rounds(self) -> int:
        return self.options.rounds

    @property
    def actor(self) -> Actor:
        if self.phase in ("opening", "rolling"):
            return CHANCE
        return None if self.phase == "over" else self.turn

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's score with its chips in play counted."""
        return tuple(
            score + chips.in_play * self.house.chip_points
            for score, chips in zip(self.scores, self.chips, strict=True)
        )

    @property
    def order_changes(self) -> bool:
        """Whether the start of a round can move from seat to seat."""
        return self.house.turn_order != "fixed" and self.players > 1

    @property
    def is_last_turn(self) -> bool:
        return self.round == self.rounds and self.place(self.turn) == self.players - 1

    def place(self, seat: int) -> int:
        """How many play before this seat in this round."""
        return (seat - self.starter) % self.players

    def legal_moves(self) -> tuple[Move, ...]:
        return _locks(self.showing) if self.phase == "choose" else _MOVES.get(self.phase, ())

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        ranks = self._ranks()
        winners = [seat for seat, own in enumerate(ranks) if own == max(ranks)]
        return {"scores": list(self.totals), "winners": winners}

    def _ranks(self) -> list[tuple[int, int]]:
        """The highest would win now."""
        return list(zip(self.totals, (chips.in_play for chips in self.chips), strict=True))

    def view(self) -> Json:
        return {
            "phase": self.phase,
            "round": self.round,
            "rounds": self.rounds,
            "turn": self.turn,
            **({"starter": self.starter} if self.order_changes else {}),
            "showing": [move.words[0] for move in _locks(self.showing)],
            "target": self.target,
            "aside": self.aside,
            "spent": self.spent,
            "seats": [
                {"score": score, "chips": in_play, "reserve": reserve, "discard": discard}
                for score, (in_play, reserve, discard) in zip(self.scores, self.chips, strict=True)
            ],
        }

    def _request(self) -> Roll:
        return _roll(self.house.dice - self.aside, self.house.sides, self.phase == "opening")

    def _spelled(self, move: Move) -> Move:
        """A d10's 0 is ten."""
        return Move("lock", (10,)) if self.house.sides == 10 and move == ("lock", (0,)) else move

    def _well_formed(self, move: Move) -> bool:
        return bool(_NOTATION.fullmatch(str(move)))

    def _objection(self, move: Move) -> str | None:
        if move.verb == "lock" and self.phase == "choose":
            return "the target must be a face that is showing"
        if move == ROLL and self.phase == "miss":
            return "after a miss another roll costs a chip"
        if move == SPEND and self.phase == "hit":
            return "after a hit the next roll is free"
        return None

    def _after(self, move: Move, log: Log) -> Self:
        match move.verb:
            case "dice" if self.phase == "opening":
                log.append(events.Opened(self.turn, move.words))
                return replace(self, phase="choose", showing=frozenset(move.words))
            case "dice":
                return self._rolled(move.words, log)
            case "roll":
                return replace(self, phase="opening" if self.phase == "open" else "rolling")
            case "lock":
                target = int(move.words[0])
                log.append(events.Locked(self.turn, target))
                return replace(self, phase="hit", showing=frozenset(), target=target, aside=1)
            case "spend":
                log.append(events.ChipSpent(self.turn))
                chips = self._own_chips(self.chips[self.turn].spend())
                return replace(self, phase="rolling", spent=True, chips=chips)
            case _:
                return self._score_turn(log)

    def _rolled(self, dice: tuple[Word, ...], log: Log) -> Self:
        own = self.chips[self.turn]
        matches = dice.count(self.target)
        log.append(events.Rolled(self.turn, dice, matches, self.aside + bool(matches)))
        if not matches:
            return replace(self, phase="miss") if own.in_play else self._score_turn(log)
        state = replace(self, phase="hit", aside=self.aside + 1)
        if matches >= 2 and own.discard:
            log.append(events.ChipEarned(self.turn))
            state = replace(state, chips=self._own_chips(own.earn()))
        return state._score_turn(log) if state.aside == self.house.dice else state

    def _score_turn(self, log: Log) -> Self:
        seat, chips, scores = self.turn, self.chips, list(self.scores)
        full = self.aside == self.house.dice
        points = self.house.points(self.aside, spent=self.spent)
        scores[seat] += points
        log.append(events.TurnScored(seat, self.round, self.aside, points, full and not self.spent))
        if full and chips[seat].reserve:
            log.append(events.ChipReleased(seat))
            chips = self._own_chips(chips[seat].release())
        state = replace(self, scores=tuple(scores), chips=chips, target=None, aside=0, spent=False)
        return state._next_turn(log)

    def _next_turn(self, log: Log) -> Self:
        following = (self.turn + 1) % self.players
        if following != self.starter:
            return replace(self, phase="open", turn=following)
        if self.round < self.rounds:
            return self._next_round(log)
        state = replace(self, phase="over")
        result = state.result()
        assert result
        log.append(events.GameEnded(tuple(result["winners"]), state.totals))
        return state

    def _next_round(self, log: Log) -> Self:
        number, starter = self.round + 1, self.starter
        if self.order_changes:
            seats = self.house.starters(number, self.players)
            # Of seats that tie, `max` takes the earliest.
            starter = max(seats, key=self._ranks().__getitem__)
            log.append(events.RoundStarted(starter, number, as_leader=len(seats) > 1))
        return replace(self, phase="open", round=number, turn=starter, starter=starter)

    def _own_chips(self, chips: Chips) -> tuple[Chips, ...]:
        return (*self.chips[: self.turn], chips, *self.chips[self.turn + 1 :])


@cache
def _locks(showing: frozenset[Word]) -> tuple[Move, ...]:
    faces = sorted(face for face in showing if isinstance(face, int))
    return tuple(Move("lock", (face,)) for face in faces)


@cache
def _roll(count: int, sides: int, opening: bool) -> Roll:
    return Roll(count, sides, handfuls=(count,), unseen=count - 1 if opening else count)
