"""Lockwork for a learner. The house's lists of crew, tools and complications set the sizes."""

from collections.abc import Iterable, Iterator

from pipsmith.core.evaluation import Unit
from pipsmith.core.move import Move
from pipsmith.envs.encoding import Encoding, Feature
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.crack import CALL
from pipsmith.games.lockwork.rules.fence import LEAVE, RETIRE
from pipsmith.games.lockwork.rules.state import Lockwork

LARGEST = 1_000_000
"""Endless play has no last job or largest number, so amounts are clipped to this."""

_CHOICES = ("crack", "fall", "fence")
_DIAL = ("number", "band", "gap", "alarm", "par", "turns", "dial", "chain", "slips")


class LockworkEncoding(Encoding[Lockwork]):
    def rewards(self, first: Lockwork) -> tuple[Unit, ...]:
        return "win", "points"

    def every_move(self) -> Iterator[Move]:
        crew, tools = self.first.house.members, self.first.house.gear
        yield from (CALL, LEAVE, RETIRE)
        items: dict[str, Iterable[str]] = {
            "play": RANK,
            "slip": RANK,
            "use": tools,
            "fall": crew,
            "buy": (*RANK, *tools, *crew),
            "burn": (*RANK, *tools),
            "dismiss": crew if self.first.house.fence.dismissals else (),
        }
        yield from (Move(verb, (item,)) for verb, each in items.items() for item in each)

    def automatic(self, state: Lockwork) -> Move | None:
        if self.reward == "win" and RETIRE in state.legal_moves():
            return RETIRE
        return super().automatic(state)

    def banked(self, state: Lockwork) -> int:
        return state.score

    def features(self, state: Lockwork, seat: int) -> Iterator[Feature]:
        house, view = state.house, state.view()
        crack, fence, vault = view["crack"] or {}, view["fence"] or {}, view["vault"]
        crew, tools = house.members, house.gear
        cards, complications = (*RANK, *tools), [each.id for each in house.complications]
        rail = {member: place for place, member in enumerate(view["crew"], 1)}
        refunds = dict(zip(view["crew"], view["refunds"], strict=True))
        prices = dict.fromkeys((*cards, *crew), -1)
        for offer in fence.get("offers", ()):
            prices[offer["id"]] = min(offer["price"], LARGEST)
        last = [laid["card"] for laid in crack.get("line", ())[-1:]]
        left_to_deal = crack.get("left_to_deal")

        yield Feature("phase", [view["phase"] == phase for phase in _CHOICES])
        for name in ("job", "cracked", "cut"):
            yield _amounts(name, view[name])
        yield _amounts("vault", [vault["dials"], *vault["numbers"], vault["band"], vault["gap"]])
        yield Feature("complication", [each == view["complication"] for each in complications])
        yield Feature("served", [each in view["served"] for each in complications])
        yield Feature("crew", [rail.get(member, 0) for member in crew], house.limits.rail)
        yield Feature("fallen", [member in view["fallen"] for member in crew])
        if house.fence.dismissals:
            yield Feature("dismissed", [member in view["dismissed"] for member in crew])
        yield _amounts("refunds", [refunds.get(member, 0) for member in crew])
        yield _copies("deck", view["deck"], cards)

        for name in _DIAL:
            yield _amounts(name, crack.get(name, 0), -LARGEST)
        yield _amounts("left_to_deal", -1 if left_to_deal is None else left_to_deal, -1)
        yield _copies("hand", crack.get("hand", ()), cards)
        yield _copies("undrawn", crack.get("deck", ()), cards)
        yield Feature("last", [card in last for card in RANK])
        yield Feature("tools", [tool in crack.get("tools", ()) for tool in tools])

        yield Feature("prices", list(prices.values()), LARGEST, -1)
        yield _amounts("burn_price", fence.get("burn_price", -1), -1)


def _amounts(name: str, value: int | list[int], low: int = 0) -> Feature:
    if isinstance(value, list):
        return Feature(name, [min(each, LARGEST) for each in value], LARGEST, low)
    return Feature(name, max(low, min(value, LARGEST)), LARGEST, low)


def _copies(name: str, held: Iterable[str], cards: Iterable[str]) -> Feature:
    counts = dict.fromkeys(cards, 0)
    for card in held:
        counts[card] += 1
    return Feature(name, list(counts.values()), LARGEST)


ENCODING = LockworkEncoding
