"""A crack: the line so far, and what each card in the hand would do."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.rules.cards import RANK, pictured
from pipsmith.games.lockwork.rules.crack import Crack, move_for
from pipsmith.games.lockwork.rules.preview import hand_as_held, influences, warning
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import Dial, Par
from pipsmith.games.lockwork.web.words import figure, key_for, landing_words, named, signed, spoken
from pipsmith.web.scene import Scene

_FEWEST_ACROSS, _MOST_ACROSS = 5, 8
_MOST_RINGS = 8
_FAN = 6
"""Degrees from the first card of a hand to its last."""


class Pay(NamedTuple):
    """What a call would pay. Outside the band there is no total."""

    parts: tuple[int, ...]
    total: int | str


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
        self.line = _line(state, crack, piece)
        self.hand = [Held(state, crack, self.dial, it, n, piece(it)) for n, it in enumerate(items)]
        self.repeats = {place for place, item in enumerate(items) if item in items[:place]}
        self.across = min(_MOST_ACROSS, max(len(items), crack.hand_size, _FEWEST_ACROSS))
        self.may_slip = any(each.slip for each in self.hand)
        self.rings = min(crack.chain, _MOST_RINGS)
        self.left, self.retry = _left(crack), _retry(state)
        self.tools = [named(state.house, tool) for tool in crack.tools]
        self.pay = _pay(state, crack)
        self.exact_pay = exact = _pay(state, replace(crack, dial=crack.number, tripped=False))
        now = f"A call now pays {self.pay.total} Cut. " if self.pay.total != "–" else ""
        self.pay_spoken = f"{now}On the number, with this chain, a call pays {exact.total} Cut."
        self.failure = "The alarm trips!" if crack.tripped else "Out of cards!"


def _left(crack: Crack) -> str:
    limit = crack.left_to_deal
    if limit is not None and limit < len(crack.deck):
        return f"{limit} more to draw"
    return f"{len(crack.deck)} in the deck"


def _retry(state: Lockwork) -> str:
    if not state.retries:
        return ""
    who, _, _ = state.falls[-1]
    return f"{state.house.name(who)} took the fall. Same number, fresh deck."


def _pay(state: Lockwork, crack: Crack) -> Pay:
    payout = state.payout(crack)
    return Pay(payout, payout.total if crack.in_band and not crack.tripped else "–")


def _line(state: Lockwork, crack: Crack, piece: Callable[[str], str]) -> list[InLine]:
    line, reading = [], crack.dial - sum(laid.moved for laid in crack.line)
    for place, (card, link, moved, slipped) in enumerate(crack.line):
        reading += moved
        if link:
            join, times = link.id.title(), link.multiplier
        elif slipped or place:
            join, times = "Slip" if slipped else "No link", None
        else:
            join, times = _opener(crack)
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
            )
        )
    return line


def _opener(crack: Crack) -> tuple[str, int | None]:
    """Whoever multiplies the first card of a line."""
    for source in crack.in_force:
        if (times := crack.house.entries[source].effect.first_card_times) > 1:
            return named(crack.house, source).name, times
    return "", None


class Held:
    """A card or tool in the hand, and what it would do."""

    def __init__(
        self, state: Lockwork, crack: Crack, dial: Dial, item: str, place: int, piece: str
    ) -> None:
        house, after = state.house, crack.turn(move_for(item))
        self.item, self.piece, self.name = item, piece, house.name(item)
        self.brief = self.name if item in RANK else "Tool"
        self.move, self.key = move_for(item), key_for(place)
        self.slip = Move("slip", (item,)) if item in RANK and crack.slips_left else None
        self.tilt = round(_FAN * ((place + 0.5) / len(crack.hand) - 0.5), 1)
        self.reading, self.angle = figure(after.dial), dial.scale.angle(after.dial)
        self.zone, self.pay = landing_words(after), _pay(state, after)
        self.verdict = f"Pays {self.pay.total}" if self.zone.tone == "good" else self.zone.brief
        self.warning = warning(crack, self.move) if after.failed else ""
        self.slip_warning = warning(crack, self.slip) if self.slip and not crack.hand[1:] else ""
        if item in RANK:
            _, link, moved, _ = after.line[-1]
            sources = influences(crack, item)
            self.why = str(link) if link else "No link" if crack.line else "First card"
            self.more = f" · {signed(moved)}" + (f"\n{', '.join(sources)}" if sources else "")
            does = f"{', '.join([self.why, *sources])}, {signed(moved)} to {self.reading}"
        else:
            tool, wasted = house.gear[item], item in crack.tools
            self.why = "Adds nothing" if wasted else named(house, item).gist
            self.more = "\non the next card" if tool.lasts == "card" else "\nfor this crack"
            does = f"{self.why if wasted else tool.text.rstrip('.')}. Stays on {after.dial}"
        pays = f", pays {self.pay.total}" if self.zone.tone == "good" else ""
        self.spoken = f"{spoken(house, item)}: {does}, {self.zone.words.lower()}{pays}."
