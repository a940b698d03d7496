"""How near a run came to each feat. Only the rules say whether it was earned."""

from dataclasses import dataclass
from typing import NamedTuple

from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.catalogue import Condition
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.tables.timeline import Timeline


class Nearness(NamedTuple):
    measure: str
    reached: int
    needed: int

    @property
    def share(self) -> float:
        return min(1, self.reached / self.needed) if self.needed else 0


@dataclass
class Highs:
    """The most that a run reached of each thing that a feat can ask for."""

    chain: int = 0
    crew: int = 0
    thinned: int = 0
    exact: int = 0
    """Dials of one vault, from its first, each on its number and with no fall."""


def highs_of(timeline: Timeline, first: Lockwork) -> Highs:
    crew, thinned, exact, perfect = len(first.rail), 0, 0, True
    highs = Highs(crew=crew)
    for event in (event for step in timeline.steps for event in step.events):
        match event:
            case events.Called():
                perfect = perfect and event.dial == event.number
                exact += perfect
                highs.chain, highs.exact = max(highs.chain, event.chain), max(highs.exact, exact)
            case events.VaultOpened():
                exact, perfect = 0, True
            case events.Fell():
                crew, perfect = crew - 1, False
            case events.Bought(recruit=True):
                crew += 1
            case events.Bought():
                thinned -= 1
            case events.Burned():
                thinned += 1
        highs.crew, highs.thinned = max(highs.crew, crew), max(highs.thinned, thinned)
    return highs


def nearness(condition: Condition, run: Lockwork, highs: Highs) -> Nearness:
    """By whichever part of the condition sets the feat apart."""
    vaults, cards = run.job - 1, len(run.loadout.deck.items)
    if condition.chain_at_least:
        return Nearness("Longest chain", highs.chain, condition.chain_at_least)
    if condition.all_exact:
        return Nearness("Exact dials in one vault", highs.exact, max(1, condition.dials_at_least))
    if condition.deck_divisor:
        return Nearness("Cards shed", highs.thinned, cards - cards // condition.deck_divisor)
    if condition.crew_at_least:
        return Nearness("Largest crew", highs.crew, condition.crew_at_least)
    if condition.heat_at_least:
        return Nearness("Highest Heat won", run.heat if run.won else 0, condition.heat_at_least)
    needed = condition.job_at_least or run.house.last_job
    if condition.falls_at_most is None:
        return Nearness("Vaults opened", vaults, needed)
    spoiled = [job for _, job, _ in run.falls[condition.falls_at_most :]]
    return Nearness("Vaults before a fall", spoiled[0] - 1 if spoiled else vaults, needed)
