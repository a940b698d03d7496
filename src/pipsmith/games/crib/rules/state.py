"""The rules of a Cribbage Dice roll."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from pipsmith.core.chance import Roll
from pipsmith.core.move import Move, Word
from pipsmith.core.state import CHANCE, Actor, Json, Log, Result, State, replace
from pipsmith.games.crib.rules import events
from pipsmith.games.crib.rules.house import CRIB_DICE, SIDES, House, Options
from pipsmith.games.crib.rules.scoring import Combinations, Dice, combinations_in

ROLL, KEEP = Move("roll"), Move("keep")

PLACES: tuple[Word, ...] = (*range(1, CRIB_DICE + 1), "virtue")
"""As notation names them, in the order that their dice are rolled."""

_NOTATION = re.compile(r"dice.*|roll|swap \d+ (\d+|virtue)|keep", re.ASCII)

Phase = Literal["ready", "rolling", "swapping", "over"]


def die_and_place(swap: Move) -> tuple[int, int]:
    """Both count from 0."""
    return int(swap.words[0]) - 1, PLACES.index(swap.words[1])


@cache
def _swaps_left(augmented: int, swaps: tuple[int | None, ...]) -> tuple[Move, ...]:
    return tuple(
        Move("swap", (die + 1, place))
        for die in range(augmented)
        if die not in swaps
        for place, taken in zip(PLACES, swaps, strict=True)
        if taken is None
    )


@dataclass(frozen=True)
class Crib(State):
    verbs = frozenset({"dice", "roll", "swap", "keep"})

    options: Options
    house: House
    phase: Phase = "ready"
    rolled: Dice = ()
    """The crib dice and the virtue die, before any swap."""
    augmented: Dice = ()
    swaps: tuple[int | None, ...] = (None,) * len(PLACES)
    """For each place, which augmented die has taken it."""

    @classmethod
    def start(cls, options: Options, house: House) -> Self:
        return cls(options, house)

    @property
    def players(self) -> int:
        return 1

    @property
    def actor(self) -> Actor:
        if self.phase == "rolling":
            return CHANCE
        return None if self.phase == "over" else 0

    @property
    def faces(self) -> Dice:
        """The die in each place."""
        return tuple(
            face if die is None else self.augmented[die]
            for face, die in zip(self.rolled, self.swaps, strict=False)
        )

    @property
    def combinations(self) -> Combinations:
        return combinations_in(self.faces[:CRIB_DICE], double_runs=self.options.double_runs)

    @property
    def total(self) -> int:
        """The roll's result as the dice lie."""
        return self.faces[-1] + self.combinations.points(self.house) + self.options.modifier

    @property
    def success(self) -> bool:
        return self.options.target is not None and self.total >= self.options.target

    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase != "swapping":
            return (ROLL,) if self.phase == "ready" else ()
        return (*_swaps_left(len(self.augmented), self.swaps), KEEP)

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        return {"scores": [self.total], "winners": [0] if self.success else []}

    def view(self) -> Json:
        rolled = bool(self.rolled)
        return {
            "phase": self.phase,
            "rank": self.options.rank,
            "target": self.options.target,
            "modifier": self.options.modifier,
            "rolled": list(self.rolled),
            "crib": list(self.faces[:CRIB_DICE]),
            "virtue": self.faces[-1] if rolled else None,
            "augmented": list(self.augmented),
            "swaps": list(self.swaps),
            "result": self.total if rolled else None,
            "success": self.success if rolled and self.options.target is not None else None,
            **self.combinations._asdict(),
        }

    def _request(self) -> Roll:
        rank = self.options.rank
        return Roll(len(PLACES) + rank, SIDES, handfuls=(CRIB_DICE, 1, rank))

    def _well_formed(self, move: Move) -> bool:
        return bool(_NOTATION.fullmatch(str(move)))

    def _objection(self, move: Move) -> str | None:
        if move.verb == "swap" and self.phase == "swapping":
            return "a swap names an unused augmented die, then a place not yet swapped"
        return None

    def _after(self, move: Move, log: Log) -> Self:
        match move.verb:
            case "roll":
                return replace(self, phase="rolling")
            case "dice":
                dice = tuple(map(int, move.words))
                rolled, augmented = dice[: len(PLACES)], dice[len(PLACES) :]
                log.append(events.Rolled(rolled[:CRIB_DICE], rolled[-1], augmented))
                state = replace(self, phase="swapping", rolled=rolled, augmented=augmented)
                return state if augmented else state._resolve(log)
            case "swap":
                return self._swap(*die_and_place(move), log)
            case _:
                return self._resolve(log)

    def _swap(self, die: int, place: int, log: Log) -> Self:
        state = replace(self, swaps=(*self.swaps[:place], die, *self.swaps[place + 1 :]))
        face, replaced = self.augmented[die], self.rolled[place]
        log.append(events.Swapped(face, replaced, place == CRIB_DICE, state.total))
        return state

    def _resolve(self, log: Log) -> Self:
        combinations = self.combinations
        log.append(events.Resolved(self.total, combinations, self.options.target, self.success))
        if combinations.triggers:
            log.append(events.Triggered(combinations))
        return replace(self, phase="over")
