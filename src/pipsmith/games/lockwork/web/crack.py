"""A crack: the line so far, and what each card in the hand would do."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.rules.cards import RANK, pictured
from pipsmith.games.lockwork.rules.crack import Crack, move_for
from pipsmith.games.lockwork.rules.preview import held, influences
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import Dial, Par, dial_of, par_of
from pipsmith.games.lockwork.web.words import (
    Named,
    ZoneWords,
    figure,
    key_for,
    named,
    signed,
    spoken,
    zone_words,
)
from pipsmith.web.scene import Scene

_MOST_ACROSS = 8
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


class Held(NamedTuple):
    item: str
    name: str
    brief: str
    piece: str
    key: str
    tilt: float
    move: Move
    slip: Move | None
    reading: str
    angle: float
    zone: ZoneWords
    verdict: str
    why: str
    more: str
    pay: Pay
    warning: str
    slip_warning: str
    spoken: str


class Cracking(NamedTuple):
    dial: Dial
    par: Par
    line: list[InLine]
    rings: int
    left: str
    retry: str
    hand: list[Held]
    across: int
    may_slip: bool
    tools: list[Named]
    pay: Pay
    exact_pay: Pay
    pay_spoken: str
    failure: str


def cracking(scene: Scene[Lockwork], crack: Crack) -> Cracking:
    state, dial = scene.state, dial_of(crack)
    seen: Counter[str] = Counter()

    def piece(item: str) -> str:
        """A name that a card keeps from the hand to the line, in this crack only."""
        seen[item] += 1
        return f"{state.job}.{state.cracked}.{len(state.falls)}-{item}-{seen[item]}"

    line = _line(state, crack, piece)
    items = held(crack, scene.timeline.latest_events()) if state.phase != "fall" else []
    hand = [_held(state, crack, dial, items, place, piece(it)) for place, it in enumerate(items)]
    pay, exact = _pay(state, crack), _pay(state, replace(crack, dial=crack.number, tripped=False))
    now = f"A call now pays {pay.total} Cut. " if pay.total != "–" else ""
    return Cracking(
        dial,
        par_of(crack),
        line,
        min(crack.chain, _MOST_RINGS),
        _left(crack),
        _retry(state),
        hand,
        min(_MOST_ACROSS, max(len(items), crack.hand_size, 5)),
        any(each.slip for each in hand),
        [named(state.house, tool) for tool in crack.tools],
        pay,
        exact,
        f"{now}On the number, with this chain, a call pays {exact.total} Cut.",
        "The alarm trips!" if crack.tripped else "Out of cards!",
    )


def _left(crack: Crack) -> str:
    limit = crack.left_to_deal
    if limit is not None and limit < len(crack.deck):
        return f"{limit} more to draw"
    return f"{len(crack.deck)} in the deck"


def _retry(state: Lockwork) -> str:
    for who, job, cracked in state.falls[-1:]:
        if (job, cracked) == (state.job, state.cracked):
            return f"{state.house.name(who)} took the fall. Same number, fresh deck."
    return ""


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


def _warning(name: str, after: Crack) -> str:
    if after.tripped:
        return f"The {name} trips the alarm, and one of the crew takes the fall."
    return f"The {name} leaves you no cards, outside the band." if after.failed else ""


def _held(
    state: Lockwork, crack: Crack, dial: Dial, items: list[str], place: int, piece: str
) -> Held:
    item, house = items[place], state.house
    move = move_for(item)
    slip = Move("slip", (item,)) if item in RANK and crack.slips_left else None
    after, name = crack.turn(move), house.name(item)
    zone, pay = zone_words(after), _pay(state, after)
    verdict = f"Pays {pay.total}" if zone.tone == "good" else zone.brief
    if item in RANK:
        _, link, moved, _ = after.line[-1]
        sources = influences(crack, item)
        why = str(link) if link else "No link" if crack.line else "First card"
        more = f" · {signed(moved)}" + (f"\n{', '.join(sources)}" if sources else "")
        does = f"{', '.join([why, *sources])}, {signed(moved)} to {figure(after.dial)}"
    else:
        tool = house.gear[item]
        why = "Adds nothing" if item in crack.tools else named(house, item).gist
        more = "\non the next card" if tool.lasts == "card" else "\nfor this crack"
        does = f"{why if item in crack.tools else tool.text.rstrip('.')}. Stays on {after.dial}"
    pays = f", pays {pay.total}" if zone.tone == "good" else ""
    return Held(
        item=item,
        name=name,
        brief=name if item in RANK else "Tool",
        piece=piece,
        key=key_for(place),
        tilt=round(_FAN * ((place + 0.5) / len(items) - 0.5), 1),
        move=move,
        slip=slip,
        reading=figure(after.dial),
        angle=dial.scale.angle(after.dial),
        zone=zone,
        verdict=verdict,
        why=why,
        more=more,
        pay=pay,
        warning=_warning(name, after),
        slip_warning=_warning(name, crack.turn(slip)) if slip and not items[1:] else "",
        spoken=f"{spoken(house, item)}: {does}, {zone.words.lower()}{pays}.",
    )
