"""Cribbage Dice for a learner: which swaps to make."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import ClassVar

from pipsmith.core.errors import BadOption
from pipsmith.core.evaluation import Unit
from pipsmith.core.move import Move
from pipsmith.envs.encoding import Encoding, Feature
from pipsmith.games.crib.rules.house import CRIB_DICE, SIDES
from pipsmith.games.crib.rules.scoring import combinations_in
from pipsmith.games.crib.rules.state import KEEP, PLACES, Crib


class CribEncoding(Encoding[Crib]):
    solo_options: ClassVar = {"rank": 2}

    def rewards(self, first: Crib) -> tuple[Unit, ...]:
        if not first.options.rank:
            raise BadOption("At rank 0 there is nothing to choose. Use a rank from 1 to 4.")
        return ("points",) if first.options.target is None else ("win", "points")

    def every_move(self) -> list[Move]:
        dice = range(1, self.first.options.rank + 1)
        return [KEEP, *(Move("swap", (die, place)) for die in dice for place in PLACES)]

    def score_bounds(self) -> tuple[float, float]:
        options, house = self.first.options, self.first.house
        points = [
            combinations_in(crib, double_runs=options.double_runs).points(house)
            for crib in combinations_with_replacement(range(1, SIDES + 1), CRIB_DICE)
        ]
        return 1 + min(points) + options.modifier, SIDES + max(points) + options.modifier

    def features(self, state: Crib, seat: int) -> Iterator[Feature]:
        faces = list(state.faces or (0,) * len(PLACES))
        augmented = state.augmented or (0,) * state.options.rank
        unused = [0 if die in state.swaps else face for die, face in enumerate(augmented)]
        yield Feature("crib", faces[:CRIB_DICE], SIDES)
        yield Feature("virtue", faces[-1], SIDES)
        yield Feature("augmented", unused, SIDES)
        yield Feature("swapped", [die is not None for die in state.swaps])


ENCODING = CribEncoding
