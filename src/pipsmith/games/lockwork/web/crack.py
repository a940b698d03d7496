"""A crack: the line so far, the chain, and what a call pays."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pipsmith.core.state import replace
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.cards import pictured
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.effects import CARD_KEYS
from pipsmith.games.lockwork.rules.preview import chain_pay, hand_as_held
from pipsmith.games.lockwork.rules.sources import (
    bonuses,
    influences_on_the_line,
)
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import Dial, Par
from pipsmith.games.lockwork.web.hand import Held, pay_for
from pipsmith.games.lockwork.web.words import (
    Named,
    figure,
    named,
    signed,
    spoken,
)
from pipsmith.web.scene import Scene

_FEWEST_ACROSS, _MOST_ACROSS = 5, 8
_LINKS_AHEAD = 3


class InLine(NamedTuple):
    card: str
    name: str
    piece: str
    spoken: str
    slipped: bool
    linked: bool
    join: str
    times: int | None
    moved: str
    reading: str
    sources: tuple[Named, ...]
    extra_links: int


class Cracking:
    def __init__(self, scene: Scene[Lockwork], crack: Crack) -> None:
        state = scene.state
        seen: Counter[str] = Counter()

        def piece(item: str) -> str:
            """A name that a card keeps from the hand to the line, in this crack only."""
            seen[item] += 1
            return f"{state.job}.{state.cracked}.{len(state.falls)}-{item}-{seen[item]}"

        items = [] if state.phase == "fall" else hand_as_held(crack, scene.timeline.latest_events())
        self.dial, self.par = Dial(crack), Par(crack)
        self.line = _line(scene, crack, piece)
        self.hand = [Held(state, crack, self.dial, it, n, piece(it)) for n, it in enumerate(items)]
        self.previews = [held.preview for held in self.hand if held.preview]
        self.benders = _benders(crack) if state.options.hide_previews else []
        self.repeats = {place for place, item in enumerate(items) if item in items[:place]}
        self.across = min(_MOST_ACROSS, max(len(items), crack.hand_size, _FEWEST_ACROSS))
        self.may_slip = any(each.slip for each in self.hand)
        self.chain_pay = chain_pay(state, crack, _LINKS_AHEAD)
        self.chain_spoken = (
            f"Chain {crack.chain} pays {self.chain_pay[0]} Cut."
            f" With each further link it pays {listed(self.chain_pay[1:])}."
        )
        self.bonuses = bonuses(state, crack)
        self.left, self.retry = _left(crack), _retry(state)
        self.tools = [named(state.house, tool) for tool in crack.tools]
        self.pay = pay_for(state, crack)
        self.exact_pay = exact = pay_for(state, replace(crack, dial=crack.number, tripped=False))
        now = f"A call now pays {self.pay.total} Cut. " if self.pay.total != "–" else ""
        self.pay_spoken = f"{now}On the number, with this chain, a call pays {exact.total} Cut."
        self.failure = "The alarm trips!" if crack.tripped else "Out of cards!"


def _left(crack: Crack) -> str:
    limit = crack.left_to_deal
    if limit is not None and limit < len(crack.deck):
        return f"{limit} more to draw"
    return f"{len(crack.deck)} in the deck"


def _benders(crack: Crack) -> list[Named]:
    """The crew who can change a card's move, for whoever works it out."""
    crew = (named(crack.house, each) for each in crack.in_force if each in crack.house.members)
    return [member for member in crew if member.entry.effect.uses_any(CARD_KEYS)]


def _retry(state: Lockwork) -> str:
    if not state.retries:
        return ""
    who, _, _ = state.falls[-1]
    return f"{state.house.name(who)} took the fall. Same number, fresh deck."


def _line(scene: Scene[Lockwork], crack: Crack, piece: Callable[[str], str]) -> list[InLine]:
    state = scene.state
    influences = influences_on_the_line(state, scene.timeline.latest_events())
    line, reading = [], crack.dial - sum(laid.moved for laid in crack.line)
    for place, (card, link, moved, slipped) in enumerate(crack.line):
        reading += moved
        sources = tuple(named(state.house, each) for each in influences[place].sources)
        if link:
            join, times = link.id.title(), link.multiplier
        elif slipped or place:
            join, times = "Slip" if slipped else "No link", None
        else:
            join, times = _opener(sources)
        line.append(
            InLine(
                card=card,
                name=pictured(card),
                piece=piece(card),
                spoken=spoken(state.house, card),
                slipped=slipped,
                linked=link is not None,
                join=join,
                times=times,
                moved=signed(moved),
                reading=figure(reading),
                sources=sources,
                extra_links=influences[place].extra_links,
            )
        )
    return line


def _opener(sources: tuple[Named, ...]) -> tuple[str, int | None]:
    """Whoever multiplied the first card of a line."""
    for source in sources:
        if (times := source.entry.effect.first_card_times) > 1:
            return source.name, times
    return "", None
