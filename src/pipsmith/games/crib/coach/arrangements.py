"""Every way to finish a roll, and the best of them."""

from collections.abc import Iterator
from functools import lru_cache
from operator import ge
from typing import Literal, NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.move import Move
from pipsmith.core.state import Json, replace
from pipsmith.core.text import listed, quoted, suggestion
from pipsmith.games.crib.coach.coverage import ARRANGEMENTS
from pipsmith.games.crib.rules.house import CRIB_DICE
from pipsmith.games.crib.rules.scoring import Combinations
from pipsmith.games.crib.rules.state import PLACES, Crib, die_and_place

Preference = Literal["pairs", "fifteens", "run"]
"""The trigger that a player wants most of. For a run, more means longer."""

PREFERENCES: tuple[Preference, ...] = ("pairs", "fifteens", "run")
COUNTING = "With the target met, points that were traded for triggers are no loss."
"""What a review says of `traded`."""


class Arrangement(NamedTuple):
    swaps: tuple[Move, ...]
    state: Crib
    total: int
    """The state's own, as are the combinations: kept because every comparison reads them."""
    combinations: Combinations

    @property
    def merit(self) -> tuple[int, ...]:
        """The higher result, then the more triggers, then the fewest swaps.

        What the rulings leave tied goes to the stronger triggers.
        """
        found = self.combinations
        return self.total, found.triggers, -len(self.swaps), found.run, found.fifteens

    @property
    def yields(self) -> tuple[int, ...]:
        """The result, and how much of each trigger."""
        return self.total, *map(self.amount, PREFERENCES)

    def amount(self, trigger: Preference) -> int:
        return int(getattr(self.combinations, trigger))

    @property
    def words(self) -> str:
        """Such as "the 6 in for the 3 and the 9 in for the virtue die"."""
        return in_words(self.state, self.swaps) or "no swap"

    def report(self) -> Json:
        view = self.state.view()
        keys = ("crib", "virtue", "result", "success", *Combinations._fields)
        swaps = {"moves": list(map(str, self.swaps)), "words": self.words}
        return {key: view[key] for key in keys} | swaps


def in_words(state: Crib, swaps: tuple[Move, ...]) -> str:
    def told(swap: Move) -> str:
        die, place = die_and_place(swap)
        replaced = "virtue die" if place == CRIB_DICE else state.rolled[place]
        return f"the {state.augmented[die]} in for the {replaced}"

    return listed(map(told, swaps))


def preference(word: str) -> Preference:
    """
    >>> preference("Fifteen"), preference("runs")
    ('fifteens', 'run')
    """
    for trigger in PREFERENCES:
        if word.strip().lower().removesuffix("s") == trigger.removesuffix("s"):
            return trigger
    raise BadOption(f"There is no trigger {quoted(word)}. {suggestion(word, PREFERENCES)}")


def unswapped(state: Crib) -> Crib:
    """The dice as they fell, with every swap still open."""
    return replace(state, swaps=(None,) * len(PLACES), phase="swapping") if state.rolled else state


@lru_cache(maxsize=16)
def arrangements(state: Crib) -> tuple[Arrangement, ...]:
    """Each placing of the unused augmented dice, once. The first leaves the dice as they lie."""
    ARRANGEMENTS.require("Cribbage Dice's search for swaps", state.options, state.house)
    if not state.rolled:
        raise BadOption("There is nothing to arrange until the dice are rolled.")
    legal = [(move, *die_and_place(move)) for move in state.legal_moves() if move.verb == "swap"]

    # Swaps commute, so they are taken in the dice's order, and skip `play`'s checks and events.
    def extended(state: Crib, swaps: tuple[Move, ...], last: int) -> Iterator[Arrangement]:
        yield Arrangement(swaps, state, state.total, state.combinations)
        for move, die, place in legal:
            if die > last and state.swaps[place] is None:
                taken = (*state.swaps[:place], die, *state.swaps[place + 1 :])
                yield from extended(replace(state, swaps=taken), (*swaps, move), die)

    return tuple(extended(replace(state, events=()), (), -1))


def highest(state: Crib) -> Arrangement:
    """The highest result, then the most triggers, then the fewest swaps."""
    return max(arrangements(state), key=lambda way: way.merit)


def best(state: Crib, prefer: Preference | None = None) -> Arrangement:
    """The most of a trigger that still reaches any target. Failing that, the highest result."""
    untargeted = state.options.target is None
    if prefer is None:
        return highest(state)
    enough = [way for way in arrangements(state) if untargeted or way.state.success]
    return max(enough, key=lambda way: (way.amount(prefer), way.merit), default=highest(state))


def unbeaten(state: Crib) -> list[Arrangement]:
    """Those that no other matches on the result and every trigger, the highest first.

    Of several that yield the same, one with the fewest swaps represents them all.
    """
    simplest: dict[tuple[int, ...], Arrangement] = {}
    for way in sorted(arrangements(state), key=lambda way: len(way.swaps)):
        simplest.setdefault(way.yields, way)
    front: list[tuple[int, ...]] = []
    # Whatever beats an arrangement sorts before it.
    for yields in sorted(simplest, reverse=True):
        if not any(all(map(ge, other, yields)) for other in front):
            front.append(yields)
    return sorted(map(simplest.__getitem__, front), key=lambda way: way.merit, reverse=True)


def traded(way: Arrangement) -> int:
    """The points that its triggers cannot be had without giving up, if it still meets a target."""
    return _price(unswapped(way.state), way.yields[1:]) if way.state.success else 0


@lru_cache(maxsize=256)
def _price(rolled: Crib, triggers: tuple[int, ...]) -> int:
    every = {way.yields for way in arrangements(rolled)}
    with_them = (total for total, *amounts in every if all(map(ge, amounts, triggers)))
    return max(every)[0] - max(with_them)


def advice(state: Crib, prefer: Preference | None = None) -> Json:
    return {
        "exact": True,
        "target": state.options.target,
        "prefer": prefer,
        "best": best(state, prefer).report(),
        "highest": highest(state).report(),
        "options": [way.report() for way in unbeaten(state)],
    }
