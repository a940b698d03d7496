"""Who plays whom, checked and ready to be sent to any worker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.game import Setup
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.core.text import quoted
from pipsmith.lab.bots import Entrant, is_built_in, load, names_of, read_bots
from pipsmith.lab.plan import Plan, planned

MOST_BOTS = 32
"""The sums kept for the intervals grow with the fourth power of the bots."""
MOVE_SECONDS = 10.0

Pair = tuple[int, int]
Seating = tuple[int, ...]
"""The bot in each seat."""


@dataclass(frozen=True)
class Schedule:
    """The games of each **deal**, which all have the same luck. Bots are places in `plan.bots`."""

    plan: Plan
    """Its `bots` are all that entered, and its `games` are for each pair, or each bot alone.
    Its `kernel` is whether one may be used."""
    playing: tuple[int, ...]
    """Those not withdrawn."""
    in_kernel: frozenset[Seating] = frozenset()

    @property
    def bots(self) -> tuple[Entrant, ...]:
        return tuple(self.plan.bots[bot] for bot in self.playing)

    @property
    def is_solo(self) -> bool:
        return self.plan.setup.first_state.players == 1

    @property
    def legs(self) -> int:
        """A pair's games in one deal."""
        return 1 if self.is_solo else 2

    @property
    def deals(self) -> int:
        return self.plan.games // self.legs

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.playing, 2))

    @property
    def seatings(self) -> list[Seating]:
        if self.is_solo:
            return [(bot,) for bot in self.playing]
        return [self.seating(*order) for pair in self.pairs for order in (pair, pair[::-1])]

    def seating(self, first: int, second: int) -> Seating:
        """They take alternate seats, so with their order swapped each has had every seat once."""
        return tuple(
            (first, second)[seat % 2] for seat in range(self.plan.setup.first_state.players)
        )

    @property
    def engines(self) -> list[str]:
        return sorted({"kernel" if each in self.in_kernel else "rules" for each in self.seatings})

    def without(self, bot: int) -> "Schedule":
        return replace(self, playing=tuple(each for each in self.playing if each != bot))


def scheduled(
    name: str,
    options: Mapping[str, Any],
    *,
    bots: Entrant | Sequence[Entrant] | None,
    kernel: bool,
    **how: Any,
) -> Schedule:
    game = find(name)
    entrants = None if bots is None else _entered(bots)
    plan = planned(name, options, bots="random", rotate=False, pace=None, kernel=False, **how)
    entrants = entrants or _entered(_built_in_bots(plan.setup))
    for bot in entrants:
        load(game, bot)
        if is_built_in(bot):
            plan.setup.require_bot(str(bot))
    plan = replace(plan, bots=entrants, names=names_of(entrants), kernel=bool(kernel))
    schedule = Schedule(plan, tuple(range(len(entrants))))
    even = replace(plan, games=plan.games + plan.games % schedule.legs)
    return Schedule(even, schedule.playing, _in_kernel(schedule) if kernel else frozenset())


def _entered(bots: Entrant | Sequence[Entrant]) -> tuple[Entrant, ...]:
    wanted = f"A tournament takes 2 to {MOST_BOTS} bots, as in best,casual,my_module:choose"
    try:
        entrants = read_bots(bots)
    except BadOption:
        raise BadOption(f"{wanted}.") from None
    if not 2 <= len(entrants) <= MOST_BOTS:
        raise BadOption(f"{wanted}, not {len(entrants):,}.")
    names = names_of(entrants)
    for name in names:
        if names.count(name) > 1:
            raise BadOption(f"The bot {quoted(name)} is entered twice. Name each bot once.")
    return entrants


def _built_in_bots(setup: Setup) -> list[str]:
    return [bot for bot in setup.game.bots() if _can_play(setup, bot)]


def _can_play(setup: Setup, bot: str) -> bool:
    try:
        setup.require_bot(bot)
    except PipsmithError:
        return False
    return True


def _in_kernel(schedule: Schedule) -> frozenset[Seating]:
    plan = schedule.plan
    built_in = [each for each in schedule.seatings if all(is_built_in(plan.bots[n]) for n in each)]
    if not built_in or part(plan.setup.game.package, "simulator") is None:
        return frozenset()
    start = plan.setup.first_state
    taken = [
        each for each in built_in if plan.simulator.takes(start, [plan.names[n] for n in each])
    ]
    # A kernel and the rules deal differently, so games that are compared must all be on one.
    if schedule.is_solo:
        return frozenset(taken if taken == schedule.seatings else ())
    return frozenset(each for each in taken if schedule.seating(each[1], each[0]) in taken)
