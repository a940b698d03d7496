"""The Fence's stock, and the job that it is bought for."""

from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, count_cards
from pipsmith.games.lockwork.rules.preview import (
    BURNS_AT_ONCE,
    against_taking,
    burn_totals,
    may_make_room,
    stock_as_laid_out,
)
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import span
from pipsmith.games.lockwork.web.words import key_for, phrase, spoken
from pipsmith.web.scene import Scene

_MOST_WITH_WORDS = 6
"""With more wares than this, playing cards are shown small, with only their price."""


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


class Shop:
    def __init__(self, scene: Scene[Lockwork], legal: frozenset[Move]) -> None:
        stock = stock_as_laid_out(scene.timeline.latest_events())
        self.wares = [Ware(scene, item, place) for place, item in enumerate(stock)]
        self.crowded = len(stock) > _MOST_WITH_WORDS
        state, price = scene.state, fence.burn_price(scene.state)
        self.burn_totals = burn_totals(state)
        fewest, most = state.house.limits.min_playing_cards, len(self.burn_totals)
        self.spare_cards = count_cards(state.deck) - fewest
        self.no_spare = f"The deck keeps at least {fewest} playing cards."
        self.no_more = f"Your {state.cut} Cut pays for {counted(most, 'burn')}."
        if most == BURNS_AT_ONCE:
            self.no_more = f"Burn these {most} first."
        self.burnable = frozenset(str(move.words[0]) for move in legal if move.verb == "burn")
        self.burning = f"{'Pick cards to burn, from' if self.burnable else 'A burn costs'} {price}"
        best = scene.advice.moves[0].move if scene.advice else None
        self.best_burn = str(best.words[0]) if best and best.verb == "burn" else None


class Ware:
    def __init__(self, scene: Scene[Lockwork], item: str, place: int) -> None:
        state, house = scene.state, scene.state.house
        self.item, self.entry, self.name = item, house.entries.get(item), house.name(item)
        recruit = "Crew, and a life" if len(state.rail) < house.limits.rail else "Crew"
        self.kind = "Card" if item in RANK else "Tool" if item in house.gear else recruit
        self.text = self.entry.text if self.entry else "One more for the deck."
        self.move, self.key = Move("buy", (item,)), key_for(place)
        self.price, self.sold = fence.price(state, item), item not in state.offers
        self.needs_room = bool(may_make_room(state, item))
        self.refusal, outcome = "", " Bought." if self.sold else ""
        if not self.sold and (why_not := against_taking(state, item)):
            too_dear = why_not == fence.too_dear(state, self.price)
            self.refusal = f"Cut, {self.price - state.cut} short" if too_dear else f"· {why_not}"
            outcome = f" Not now: {why_not}."
        if self.needs_room:
            outcome = " The rail is full, so you choose who makes room."
        offer = f"Buy the {spoken(house, item)}" if item in RANK else phrase(scene, self.move)
        self.spoken = f"{offer} for {self.price} Cut. {self.text}{outcome}"
