"""All that Lockwork's templates draw."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.catalogue import Member
from pipsmith.games.lockwork.rules.house import Payout
from pipsmith.games.lockwork.rules.links import JOINS_IN_WORDS
from pipsmith.games.lockwork.rules.preview import links_in_force
from pipsmith.games.lockwork.rules.sources import receipt
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.crack import Cracking
from pipsmith.games.lockwork.web.ending import Ending
from pipsmith.games.lockwork.web.pack import Drawing, pack_of
from pipsmith.games.lockwork.web.shop import Shop, plan
from pipsmith.games.lockwork.web.words import (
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
_CHAINS_PRICED = 8


class OnRail(NamedTuple):
    """One of the crew."""

    entry: Member
    name: str
    gist: str
    refund: int
    fall: Move
    key: str
    spoken: str
    dismiss: Move
    bonus: int
    """What they add to a call now."""


class Note(NamedTuple):
    """What the coach says of a move."""

    best: bool
    brief: str
    spoken: str


class Cheer(NamedTuple):
    """Shown for a moment, when its key is new."""

    kind: str
    key: str
    title: str
    words: str


class Picture:
    def __init__(self, scene: Scene[Lockwork]) -> None:
        state, house, over = scene.state, scene.state.house, scene.status != "live"
        crack = None if over else state.crack
        links = links_in_force(crack or state.crack_at(0))
        chains = (house.cut.for_chain(length) for length in range(1, _CHAINS_PRICED + 1))
        self.legal, self.notes = frozenset(state.legal_moves()), _notes(scene)
        self.crack = Cracking(scene, crack) if crack else None
        self.rail = _rail(scene, self.crack.bonuses if self.crack else {})
        self.may_dismiss = scene.asked and any(each.dismiss in self.legal for each in self.rail)
        self.hooks = max(len(state.rail), min(house.limits.rail, _MOST_HOOKS))
        self.complication = named(house, state.complication) if state.complication else None
        self.tools = tuple(named(house, tool) for tool in house.gear if tool in state.deck)
        self.links = tuple((str(link), JOINS_IN_WORDS[link.id]) for link in links)
        self.chain_pay = f"1 to {_CHAINS_PRICED} links pay {listed(chains)} Cut"
        self.pack = pack_of(house, crack.deck if crack else state.deck, state.deck)
        self.paid = _paid(scene)
        self.paid_for = receipt(state, scene.timeline.latest_events()) if self.paid else []
        self.cheers = _cheers(scene, self.paid)
        self.plan = [] if crack else plan(state)
        self.shop = Shop(scene, self.legal) if state.phase == "fence" else None
        self.drawing = Drawing(state) if scene.asked and state.actor == CHANCE else None
        self.ending = Ending(scene) if over else None
        self.triumph = Ending(scene) if not over and _just_won(scene) else None


def _rail(scene: Scene[Lockwork], bonuses: dict[str, int]) -> tuple[OnRail, ...]:
    state, rail = scene.state, []
    for place, hired in enumerate(state.rail):
        member, fall = state.house.members[hired.id], Move("fall", (hired.id,))
        _, name, gist = named(state.house, hired.id)
        refund = state.refund(hired)
        spoken = f"{phrase(scene, fall)}. You lose this: {member.text} Refunds {refund} Cut."
        dismiss, bonus = Move("dismiss", (hired.id,)), bonuses.get(hired.id, 0)
        rail.append(
            OnRail(member, name, gist, refund, fall, key_for(place), spoken, dismiss, bonus)
        )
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


def _paid(scene: Scene[Lockwork]) -> Payout | None:
    """The last call's pay, until the next crack is under way."""
    state, calls = scene.state, scene.timeline.every(events.Called)
    begun = state.crack is not None and state.crack.turns + state.retries > 0
    left_the_fence = not state.cracked and state.on_a_job
    return None if not calls or begun or left_the_fence else calls[-1].payout


def _last_call_won(state: Lockwork) -> bool:
    return state.job == state.house.last_job + 1 and not state.cracked


def _just_won(scene: Scene[Lockwork]) -> bool:
    """From the last vault's call until the player draws, shops or goes on."""
    if not _last_call_won(scene.state) or scene.state.on_a_job:
        return False
    drawn = (events.Complicated,) if scene.real_dice else ()
    choices = (events.Called, events.Bought, events.Burned, events.Dismissed, *drawn)
    made = (each for each in scene.timeline.latest_events() if isinstance(each, choices))
    return isinstance(next(made, None), events.Called)


def _cheers(scene: Scene[Lockwork], paid: Payout | None) -> list[Cheer]:
    """For the last call, or for the feat that came with it."""
    state, calls = scene.state, scene.timeline.every(events.Called)
    if paid is None or _last_call_won(state):
        return []
    key = f"call-{len(calls)}"
    for event in scene.timeline.latest_events():
        if isinstance(event, events.FeatEarned):
            return [Cheer("won", key, event.feat.name, f"A feat, and {paid.total} Cut")]
        if isinstance(event, events.Called):
            break
    call = calls[-1]
    words = ["Cracked" if state.cracked else f"Vault {state.job - 1} is open"]
    words += ["on the number"] if call.dial == call.number else []
    words += [f"chain {call.chain}"] if call.chain else []
    return [Cheer("paid", key, f"+{paid.total} Cut", " · ".join(words))]
