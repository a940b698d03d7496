"""How near a run came to each feat. Only the rules say whether it was earned."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.catalogue import HEATS, Condition
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.tables.timeline import Timeline


class Nearness(NamedTuple):
    """Only a feat that is earned has reached what is needed."""

    measure: str
    reached: int
    needed: int
    only_to_win: bool = False
    """The crew or the deck was as the feat wants it, which is nearer than any share of them."""

    @property
    def share(self) -> float:
        return min(1, self.reached / self.needed) if self.needed else 0


class Kit(NamedTuple):
    """What a run held, with so many vaults open."""

    vaults: int = 0
    crew: int = 0
    shed: int = 0
    tools: int = 0


@dataclass
class Highs:
    """What a run reached of each thing that a feat can ask for."""

    chain: int = 0
    exact: list[tuple[int, int]] = field(default_factory=list)
    """How many of a vault's dials, from its first and with no fall, and how many it has."""
    kits: list[Kit] = field(default_factory=lambda: [Kit()])
    """Up to the win, which settles the feats that ask for a crew or a deck."""


def highs_of(timeline: Timeline, first: Lockwork) -> Highs:
    kit, dial, perfect = Kit(crew=len(first.rail), tools=first.tools_held), (0, 0), True
    highs, gear = Highs(kits=[kit]), first.house.gear
    for event in (event for step in timeline.steps for event in step.events):
        match event:
            case events.DialReached():
                dial = event.dial, event.dials
            case events.Called():
                highs.chain = max(highs.chain, event.chain)
                if perfect := perfect and event.dial == event.number:
                    highs.exact.append(dial)
            case events.VaultOpened():
                kit, perfect = kit._replace(vaults=event.job), True
            case events.Fell():
                kit, perfect = kit._replace(crew=kit.crew - 1), False
            case events.Dismissed():
                kit = kit._replace(crew=kit.crew - 1)
            case events.Bought(recruit=True):
                kit = kit._replace(crew=kit.crew + 1)
            case events.Bought():
                kit = kit._replace(shed=kit.shed - 1, tools=kit.tools + (event.item in gear))
            case events.Burned():
                kit = kit._replace(shed=kit.shed + 1, tools=kit.tools - (event.item in gear))
        if kit != highs.kits[-1] and highs.kits[-1].vaults < first.house.last_job:
            highs.kits.append(kit)
    return highs


def nearness(condition: Condition, run: Lockwork, highs: Highs) -> Nearness:
    """By whichever part of the condition sets the feat apart, in a run at the Heat for it."""
    lowest = condition.heat_at_least
    if lowest and condition == Condition("win", heat_at_least=lowest):
        return Nearness("Highest Heat won", run.heat if run.won else 0, lowest)
    if lowest <= 1:
        return _at_any_heat(condition, run, highs)
    counts = run.heat >= lowest
    near = _at_any_heat(condition, run, highs if counts else Highs())
    heat = HEATS[min(lowest, len(HEATS)) - 1]
    measure = f"{near.measure}, from Heat {heat}"
    return near._replace(measure=measure, reached=near.reached if counts else 0)


def _at_any_heat(condition: Condition, run: Lockwork, highs: Highs) -> Nearness:
    vaults, cards = run.job - 1, len(run.loadout.deck.items)
    if condition.chain_at_least:
        return Nearness("Longest chain", highs.chain, condition.chain_at_least)
    if condition.all_exact:
        return _exact(highs, max(1, condition.dials_at_least))
    if condition.deck_divisor:
        needed = cards - cards // condition.deck_divisor
        shed = Nearness("Cards shed", max(kit.shed for kit in highs.kits), needed)
        return _to_win(shed, [kit for kit in highs.kits if kit.shed >= needed], "deck", run)
    if needed := condition.crew_at_least:
        crew = Nearness("Largest crew", max(kit.crew for kit in highs.kits), needed)
        return _to_win(crew, [kit for kit in highs.kits if kit.crew >= needed], "crew", run)
    if needed := condition.tools_at_least:
        tools = Nearness("Most tools", max(kit.tools for kit in highs.kits), needed)
        return _to_win(tools, [kit for kit in highs.kits if kit.tools >= needed], "tools", run)
    needed = condition.job_at_least or run.house.last_job
    if condition.falls_at_most is None:
        return Nearness("Vaults opened", vaults, needed)
    spoiled = [job for _, job, _ in run.falls[condition.falls_at_most :]]
    return Nearness("Vaults before a fall", spoiled[0] - 1 if spoiled else vaults, needed)


def _exact(highs: Highs, fewest: int) -> Nearness:
    """Every dial of the vault is needed, and a smaller vault is no start."""
    measure = "Exact dials in one vault"
    tries = (Nearness(measure, exact, dials) for exact, dials in highs.exact if dials >= fewest)
    return max(tries, key=lambda each: each.share, default=Nearness(measure, 0, fewest))


def _to_win(gathering: Nearness, enough: list[Kit], what: str, run: Lockwork) -> Nearness:
    """Once the crew or the deck is there, what counts is how far the run took it."""
    if not enough:
        return gathering
    measure = f"Vaults open while you had the {what} for it"
    return Nearness(measure, enough[-1].vaults, run.house.last_job, only_to_win=True)
