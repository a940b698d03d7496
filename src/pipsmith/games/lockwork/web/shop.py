"""The Fence's stock, and the job that it is bought for."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.games.lockwork.rules import events, fence
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.catalogue import Entry
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import span
from pipsmith.games.lockwork.web.words import key_for, phrase, spoken
from pipsmith.web.scene import Scene


class Ware(NamedTuple):
    item: str
    entry: Entry | None
    kind: str
    name: str
    text: str
    price: int
    move: Move
    key: str
    sold: bool
    refusal: str
    spoken: str


class Shop(NamedTuple):
    wares: list[Ware]
    burn_price: int
    burnable: frozenset[str]
    burning: str
    best_burn: str | None


def plan(state: Lockwork) -> list[tuple[str, str]]:
    """The vault to come, with the crew and the complication counted."""
    numbers = state.vault.numbers
    crack = state.crack_at(numbers[0])
    return [
        ("Dials", str(state.vault.dials)),
        ("Numbers", span(numbers[0], numbers[-1])),
        ("Band", f"±{crack.band}"),
        ("Alarm gap", str(crack.gap)),
    ]


def shop(scene: Scene[Lockwork], legal: frozenset[Move]) -> Shop:
    price = fence.burn_price(scene.state)
    burnable = frozenset(str(move.words[0]) for move in legal if move.verb == "burn")
    best = scene.advice.moves[0].move if scene.advice else None
    return Shop(
        [_ware(scene, item, place) for place, item in enumerate(_stock(scene))],
        price,
        burnable,
        f"Pick one to burn, for {price}" if burnable else f"A burn costs {price}",
        str(best.words[0]) if best and best.verb == "burn" else None,
    )


def _stock(scene: Scene[Lockwork]) -> list[str]:
    """All that this visit has offered. What is sold stays, so that the rest keep their keys."""
    stock: list[str] = []
    for event in scene.timeline.latest_events():
        if isinstance(event, events.Complicated):
            break
        if isinstance(event, events.Offered):
            stock[:0] = event.items
    return stock


def _ware(scene: Scene[Lockwork], item: str, place: int) -> Ware:
    state, house, move = scene.state, scene.state.house, Move("buy", (item,))
    entry, price, sold = house.entries.get(item), fence.price(state, item), item not in state.offers
    text = entry.text if entry else "One more for the deck."
    why_not = None if sold else fence.against_buying(state, item)
    short = why_not and price > state.cut and str(price) in why_not
    refusal = f"Cut, {price - state.cut} short" if short else f"· {why_not}"
    offer = f"Buy the {spoken(house, item)}" if item in RANK else phrase(scene, move)
    outcome = " Bought." if sold else f" Not now: {why_not}." if why_not else ""
    return Ware(
        item,
        entry,
        "Card" if item in RANK else "Crew, and a life" if item in house.members else "Tool",
        house.name(item),
        text,
        price,
        move,
        key_for(place),
        sold,
        refusal if why_not else "",
        f"{offer} for {price} Cut. {text}{outcome}",
    )
