"""What both tables show and offer before a move is chosen."""

from collections.abc import Iterable
from itertools import takewhile

from pipsmith.core.event import Event
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, replace
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import events, fence
from pipsmith.games.lockwork.rules.cards import RANK, is_red
from pipsmith.games.lockwork.rules.crack import Crack, move_for
from pipsmith.games.lockwork.rules.links import Link
from pipsmith.games.lockwork.rules.state import Lockwork

KEYS = "1234567890"
"""They pick the things in a row, from the left."""
BURNS_AT_ONCE = 10
"""As many moves as one request may make."""
EDITIONS_IN_WORDS = ("the longer first game", "about half an hour, 25 crew and builds")
"""From edition 1 on, for whoever is choosing."""
FEW_TURNS = 3
"""With no more than these left to finish a crack, a table stresses it."""


def turns_to_finish(crack: Crack) -> int | None:
    """How many turns can still end below the alarm line and in the band, if that is limited."""
    if not crack.effect.alarm_never_stops:
        return None
    # A card spends the tools that are armed for it before the line is read.
    crack = crack.with_tools(crack.lasting_tools)
    last_turn = crack.par + crack.alarm_after(crack.par) - crack.edges[0] - 1
    return max(0, last_turn - crack.turns)


def turns_left(turns: int) -> str:
    return f"{counted(turns, 'turn') if turns else 'No turns'} left"


def out_of_turns(crack: Crack) -> str:
    """What to tell a player for whom the alarm line has left nowhere safe."""
    if turns_to_finish(crack) != 0:
        return ""
    if crack.in_band:
        return "No turns are left: any card trips the alarm. Call it now."
    after_tools = (crack.turn(move_for(item)) for item in crack.hand if item not in RANK)
    if any(after.in_band or turns_to_finish(after) for after in after_tools):
        return "No turns are left: any card trips the alarm, but a tool can still help."
    return "No turns are left: the alarm line falls through the band, so any card trips it."


def colour_gives_the_direction(crack: Crack) -> bool:
    """Whether each black card still to come turns the dial up, and each red one down."""

    def follows_its_colour(card: str) -> bool:
        way = -1 if is_red(card) else 1
        may_hold = (each for each in crack.conditional if each.when and each.when.fits(card))
        return crack.travel(card, None) * way > 0 and not any(
            each.reverse or each.card_drift * way < 0 or (each.red_goes_up and is_red(card))
            for each in (crack.effect, *may_hold)
        )

    return all(follows_its_colour(item) for item in {*crack.hand, *crack.deck} if item in RANK)


def warning(state: Lockwork, move: Move) -> str:
    """Why this turn would fail the crack. Whoever does their own sums is not told."""
    crack = state.crack
    if crack is None or state.options.hide_previews:
        return ""
    after, name = crack.turn(move), crack.house.name(str(move.words[0]))
    if after.tripped and turns_to_finish(crack) == 0:
        return f"No turns are left, so the {name} trips the alarm wherever it lands."
    if after.tripped:
        return f"The {name} trips the alarm, and one of the crew takes the fall."
    if after.failed:
        return f"The {name} leaves you no cards, outside the band, so one of the crew falls."
    return ""


def links_in_force(crack: Crack) -> list[Link]:
    """The highest first. Of two sources of one link, only the higher can ever fire."""
    highest: dict[str, Link] = {}
    for link in crack.links:
        highest.setdefault(link.id, link)
    return list(highest.values())


def chain_pay(state: Lockwork, crack: Crack, further: int) -> list[int]:
    """What the chain pays now, and then with each further link, which takes a turn."""
    longer = (
        replace(crack, chain=crack.chain + links, turns=crack.turns + links)
        for links in range(further + 1)
    )
    return [state.payout(each).chain for each in longer]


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


def may_make_room(state: Lockwork, item: str) -> list[str]:
    """Those of a full rail who could be let go so that this recruit is bought."""
    on_offer = item in state.offers and item in state.house.members
    if not on_offer or fence.too_dear(state, fence.price(state, item)):
        return []
    return [member for member in state.crew if not fence.against_dismissing(state, member)]


def against_taking(state: Lockwork, item: str) -> str | None:
    """Why an offer cannot be had, even by making room for it."""
    if may_make_room(state, item):
        return None
    why_not = fence.against_buying(state, item)
    if why_not and state.house.fence.dismissals and item in state.house.members:
        return fence.too_dear(state, fence.price(state, item)) or why_not
    return why_not


def room_left_by(state: Lockwork) -> str | None:
    """Whoever has been let go at this visit, while nobody has taken their hook."""
    let_go = state.dismissed[len(state.arrival.dismissed) :] if state.arrival else ()
    return let_go[-1] if let_go and len(state.rail) < state.house.limits.rail else None


def burn_totals(state: Lockwork) -> list[int]:
    """For as many burns as a table offers at once, and the Cut in hand pays for."""
    return fence.burn_totals(state, state.cut, BURNS_AT_ONCE)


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
    return (*draws, fence.RETIRE)
