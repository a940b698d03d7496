"""What both tables show and offer before a move is chosen."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from pipsmith.core.event import Event
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, replace
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.fence import RETIRE
from pipsmith.games.lockwork.rules.state import Lockwork

KEYS = "1234567890"
"""They pick the things in a row, from the left."""


def warning(crack: Crack, move: Move) -> str:
    """Why this turn would fail the crack, or nothing if it would not."""
    after, name = crack.turn(move), crack.house.name(str(move.words[0]))
    if after.tripped:
        return f"The {name} trips the alarm, and one of the crew takes the fall."
    if after.failed:
        return f"The {name} leaves you no cards, outside the band, so one of the crew falls."
    return ""


def influences(crack: Crack, card: str) -> list[str]:
    """The crew, complication and tools that change this card's move, links apart."""
    link = crack.link_to(card)
    moved = crack.travel(card, link)
    return [name for name, other in _without_each(crack) if other.travel(card, link) != moved]


@lru_cache(maxsize=256)
def _without_each(crack: Crack) -> list[tuple[str, Crack]]:
    """Each source's name, and the crack as it would be without it."""
    others = []
    for source in (*crack.in_force, *crack.tools):
        in_force = tuple(other for other in crack.in_force if other != source)
        tools = tuple(other for other in crack.tools if other != source)
        name = crack.house.name(source).removeprefix("The ")
        others.append((name, replace(crack, in_force=in_force).with_tools(tools)))
    return others


def hand_as_held(crack: Crack, latest: Iterable[Event]) -> list[str]:
    """The hand as a player holds it: a new card takes the place of the one that left."""
    since = list(takewhile(lambda it: not isinstance(it, events.DialReached | events.Fell), latest))
    places: list[str | None] = []
    for event in reversed(since):
        match event:
            case events.Drew():
                for item in event.items:
                    if None not in places:
                        places.append(None)
                    places[places.index(None)] = item
            case events.Played() | events.Slipped():
                places[places.index(event.card)] = None
            case events.ToolUsed():
                places[places.index(event.tool.id)] = None
    hand = [item for item in places if item]
    # A table that asks a move early has yet to see that move's events.
    return hand if sorted(hand) == sorted(crack.hand) else list(crack.hand)


def stock_as_laid_out(latest: Iterable[Event]) -> list[str]:
    """All that this visit has offered. What is sold stays, so that the rest keep their keys."""
    since = takewhile(
        lambda it: not isinstance(it, events.Complicated | events.VaultOpened), latest
    )
    offered = [event for event in since if isinstance(event, events.Offered)]
    return [item for event in reversed(offered) for item in event.items]


def retirement(state: Lockwork) -> tuple[Move, ...]:
    """The moves that end a won run between jobs, or none at any other time.

    A record needs the Fence stocked first. Nothing comes of that stock, so any draw will do.
    """
    if not state.won or state.on_a_job or state.phase == "over":
        return ()
    draws = []
    while state.actor == CHANCE:
        draws.append(state.chance().deal(lambda _: 0))
        state = state.play(draws[-1])
    return (*draws, RETIRE)
