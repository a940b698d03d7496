"""The Fence's stock, and the job that it is bought for."""

from pipsmith.core.move import Move
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.preview import stock_as_laid_out
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import span
from pipsmith.games.lockwork.web.words import key_for, phrase, spoken
from pipsmith.web.scene import Scene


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
        self.burn_price = price = fence.burn_price(scene.state)
        self.burnable = frozenset(str(move.words[0]) for move in legal if move.verb == "burn")
        self.burning = f"{'Pick one to burn, for' if self.burnable else 'A burn costs'} {price}"
        best = scene.advice.moves[0].move if scene.advice else None
        self.best_burn = str(best.words[0]) if best and best.verb == "burn" else None


class Ware:
    def __init__(self, scene: Scene[Lockwork], item: str, place: int) -> None:
        state, house = scene.state, scene.state.house
        self.item, self.entry, self.name = item, house.entries.get(item), house.name(item)
        self.kind = "Card" if item in RANK else "Tool" if item in house.gear else "Crew, and a life"
        self.text = self.entry.text if self.entry else "One more for the deck."
        self.move, self.key = Move("buy", (item,)), key_for(place)
        self.price, self.sold = fence.price(state, item), item not in state.offers
        self.refusal, outcome = "", " Bought." if self.sold else ""
        if not self.sold and (why_not := fence.against_buying(state, item)):
            too_dear = why_not == fence.too_dear(state, self.price)
            self.refusal = f"Cut, {self.price - state.cut} short" if too_dear else f"· {why_not}"
            outcome = f" Not now: {why_not}."
        offer = f"Buy the {spoken(house, item)}" if item in RANK else phrase(scene, self.move)
        self.spoken = f"{offer} for {self.price} Cut. {self.text}{outcome}"
