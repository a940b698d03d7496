"""All that Lockwork's templates draw."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.catalogue import Member
from pipsmith.games.lockwork.rules.house import HEATS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.crack import Cracking, cracking
from pipsmith.games.lockwork.web.ending import Ending, ending
from pipsmith.games.lockwork.web.pack import Drawing, Pack, drawing, pack_of
from pipsmith.games.lockwork.web.shop import Shop, plan, shop
from pipsmith.games.lockwork.web.words import (
    JOINS,
    Named,
    against_best,
    chance_to_crack,
    key_for,
    named,
    phrase,
    worth,
)
from pipsmith.web.scene import Scene

_MOST_HOOKS = 5
"""Empty ones are drawn up to this many."""
_CHAINS_PRICED = 5


class OnRail(NamedTuple):
    """One of the crew."""

    entry: Member
    name: str
    gist: str
    refund: int
    fall: Move
    key: str
    spoken: str


class Note(NamedTuple):
    """The coach's word on a move."""

    best: bool
    brief: str
    spoken: str


class Paid(NamedTuple):
    total: int
    words: str


class Cheer(NamedTuple):
    """Shown for a moment, when its key is new."""

    kind: str
    key: str
    title: str
    words: str


class Picture(NamedTuple):
    heat: str
    legal: frozenset[Move]
    notes: dict[Move, Note]
    rail: tuple[OnRail, ...]
    hooks: int
    complication: Named | None
    tools: tuple[Named, ...]
    links: tuple[tuple[str, str], ...]
    """Each link, and what it joins."""
    chain_pay: str
    pack: Pack
    paid: Paid | None
    cheers: list[Cheer]
    crack: Cracking | None
    plan: list[tuple[str, str]]
    shop: Shop | None
    drawing: Drawing | None
    ending: Ending | None
    triumph: Ending | None
    """The run as it stands at the moment of its win."""


def picture(scene: Scene[Lockwork]) -> Picture:
    state, house = scene.state, scene.state.house
    over = scene.status != "live"
    crack, legal = None if over else state.crack, frozenset(state.legal_moves())
    pack, paid = pack_of(house, crack.deck if crack else state.deck, state.deck), _paid(scene)
    chains = (house.cut.for_chain(links) for links in range(1, _CHAINS_PRICED + 1))
    return Picture(
        heat=HEATS[state.heat - 1],
        legal=legal,
        notes=_notes(scene),
        rail=_rail(scene),
        hooks=max(len(state.rail), min(house.limits.rail, _MOST_HOOKS)),
        complication=named(house, state.complication) if state.complication else None,
        tools=tuple(named(house, tool) for tool in house.gear if tool in state.deck),
        links=tuple((str(link), JOINS[link.id]) for link in (crack or state.crack_at(0)).links),
        chain_pay=f"1 to {_CHAINS_PRICED} links pay {listed(chains)} Cut",
        pack=pack,
        paid=paid,
        cheers=_cheers(scene, paid),
        crack=cracking(scene, crack) if crack else None,
        plan=[] if crack else plan(state),
        shop=shop(scene, legal) if state.phase == "fence" else None,
        drawing=drawing(state) if scene.asked and state.actor == CHANCE else None,
        ending=ending(scene) if over else None,
        triumph=ending(scene) if not over and _just_won(scene) else None,
    )


def _rail(scene: Scene[Lockwork]) -> tuple[OnRail, ...]:
    state, rail = scene.state, []
    for place, hired in enumerate(state.rail):
        member, fall = state.house.members[hired.id], Move("fall", (hired.id,))
        _, name, gist = named(state.house, hired.id)
        refund = state.refund(hired)
        spoken = f"{phrase(scene, fall)}. You lose this: {member.text} Refunds {refund} Cut."
        rail.append(OnRail(member, name, gist, refund, fall, key_for(place), spoken))
    return tuple(rail)


def _notes(scene: Scene[Lockwork]) -> dict[Move, Note]:
    if (advice := scene.advice) is None:
        return {}
    notes = {}
    for place, each in enumerate(advice.moves):
        brief = spoken = worth(each, advice)
        if "crack" in each.facts:
            brief = f"{chance_to_crack(each)} {each.facts['cut']:.0f}\N{NO-BREAK SPACE}Cut"
            if verdict := against_best(each, advice):
                brief, spoken = f"{verdict}\n{brief}", f"{verdict.lower()}, {spoken}"
        notes[each.move] = Note(not place, brief, spoken)
    return notes


def _paid(scene: Scene[Lockwork]) -> Paid | None:
    """The last call's pay, until the next crack is under way."""
    state, calls = scene.state, scene.timeline.every(events.Called)
    retried = any(fall[1:] == (state.job, state.cracked) for fall in state.falls[-1:])
    begun = state.crack and (state.crack.turns or retried)
    left_the_fence = not state.cracked and (state.crack or state.phase == "number")
    if not calls or begun or left_the_fence:
        return None
    payout = calls[-1].payout
    parts = (f"{part} {cut}" for part, cut in payout._asdict().items() if cut)
    return Paid(payout.total, " + ".join(parts))


def _just_won(scene: Scene[Lockwork]) -> bool:
    """From the last vault's call until the player shops or goes on."""
    state = scene.state
    if state.job != state.house.last_job + 1 or state.cracked:
        return False
    if state.crack or state.phase == "number":
        return False
    deeds = (events.Called, events.Bought, events.Burned)
    latest = next(
        (each for each in scene.timeline.latest_events() if isinstance(each, deeds)), None
    )
    return isinstance(latest, events.Called)


def _cheers(scene: Scene[Lockwork], paid: Paid | None) -> list[Cheer]:
    """For the last call, or for the feat that came with it."""
    if paid is None:
        return []
    state, calls = scene.state, scene.timeline.every(events.Called)
    key = f"call-{len(calls)}"
    if state.job == state.house.last_job + 1 and not state.cracked:
        return []
    for event in scene.timeline.latest_events():
        if isinstance(event, events.FeatEarned):
            return [Cheer("won", key, event.feat.name, f"A feat, and {paid.total} Cut")]
        if isinstance(event, events.Called):
            break
    call = calls[-1]
    words = ["Cracked" if state.cracked else f"Vault {state.job - 1} is open"]
    words += ["on the number"] * (call.dial == call.number)
    words += [f"chain {call.chain}"] * bool(call.chain)
    return [Cheer("paid", key, f"+{paid.total} Cut", " · ".join(words))]
