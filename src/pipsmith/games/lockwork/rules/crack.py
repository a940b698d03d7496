"""One crack: cards against one dial."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from pipsmith.core.move import Move
from pipsmith.core.state import Json, replace
from pipsmith.games.lockwork.rules.cards import JACK, RANK, count_cards, in_order, is_red, without
from pipsmith.games.lockwork.rules.conditions import Moment
from pipsmith.games.lockwork.rules.effects import Effect, together
from pipsmith.games.lockwork.rules.house import House, Vault
from pipsmith.games.lockwork.rules.links import Link

CALL = Move("call")

Zone = Literal["under", "in", "danger", "alarm"]


def move_for(item: str) -> Move:
    """A card is played, and a tool is used."""
    return Move("play" if item in RANK else "use", (item,))


@lru_cache(maxsize=256)
def _moves_from(hand: tuple[str, ...], *, may_slip: bool) -> tuple[Move, ...]:
    """Cached, as a hand's moves are asked for several times in each turn."""
    items = dict.fromkeys(hand)
    slips = [Move("slip", (item,)) for item in items if may_slip and item in RANK]
    return (*map(move_for, items), *slips)


class Laid(NamedTuple):
    """A card in the line, and what it did."""

    card: str
    link: Link | None = None
    moved: int = 0
    slipped: bool = False


@dataclass(frozen=True)
class Crack:
    house: House = field(repr=False, hash=False)
    vault: Vault
    number: int
    in_force: tuple[str, ...]
    """The crew from the left of the rail, then the complication."""
    deck: tuple[str, ...]
    hand: tuple[str, ...] = ()
    line: tuple[Laid, ...] = ()
    dial: int = 0
    turns: int = 0
    chain: int = 0
    tools: tuple[str, ...] = ()
    """Armed or in force."""
    tripped: bool = False
    # These follow from `in_force` and `tools`, and are kept because every card reads them.
    effect: Effect = field(default=Effect(), repr=False, compare=False)
    """All that holds with no condition."""
    conditional: tuple[Effect, ...] = field(default=(), repr=False, compare=False)
    links: tuple[Link, ...] = field(default=(), repr=False, compare=False)

    @classmethod
    def begin(
        cls,
        house: House,
        vault: Vault,
        number: int,
        in_force: tuple[str, ...],
        deck: tuple[str, ...],
    ) -> Self:
        crack = cls(house, vault, number, in_force, deck).with_tools(())
        return replace(crack, dial=crack.effect.start_add)

    def with_tools(self, tools: tuple[str, ...]) -> Self:
        effects = [self.house.entries[source].effect for source in (*self.in_force, *tools)]
        links = [Link("twin", self.house.links.twin), Link("smooth", self.house.links.smooth)]
        links += [Link(effect.link, effect.multiplier) for effect in effects if effect.link]
        # The sort is stable, so equal multipliers stay in their tie-break order.
        links.sort(key=lambda link: -link.multiplier)
        always = together(*(effect for effect in effects if not effect.when))
        conditional = tuple(effect for effect in effects if effect.when)
        return replace(
            self, tools=tools, effect=always, conditional=conditional, links=tuple(links)
        )

    def effect_on(self, card: str, link: Link | None) -> Effect:
        """All that would bear on this card, played next."""
        if not self.conditional:
            return self.effect
        within_par = self.turns < self.par
        return self._effect_at(Moment(card, link.id if link else None, self.chain, within_par))

    @property
    def effect_on_call(self) -> Effect:
        """All that would bear on a call now."""
        if not self.conditional:
            return self.effect
        last = self.line[-1] if self.line else None
        card = last.card if last and not last.slipped else None
        link = last.link.id if last and last.link else None
        return self._effect_at(Moment(card, link, self.chain, self.turns <= self.par))

    def _effect_at(self, moment: Moment) -> Effect:
        met = [each for each in self.conditional if each.when and each.when.holds(moment)]
        return together(self.effect, *met) if met else self.effect

    # The dial

    @property
    def band(self) -> int:
        return max(self.house.limits.band_floor, self.vault.band + self.effect.band_add)

    @property
    def edges(self) -> tuple[int, int]:
        """The lowest and highest readings in the band."""
        return self.number - self.band, self.number + self.band

    @property
    def gap(self) -> int:
        return max(self.house.limits.gap_floor, self.vault.gap + self.effect.gap_add)

    @property
    def par(self) -> int:
        return max(self.house.limits.par_floor, (self.number + 5) // 10) + self.effect.par_add

    def alarm_after(self, turns: int) -> int:
        """The alarm line once this many turns are taken."""
        room = self.gap - max(0, turns - self.par)
        return self.number + self.band + (room if self.effect.alarm_never_stops else max(1, room))

    @property
    def alarm(self) -> int:
        return self.alarm_after(self.turns)

    @property
    def in_band(self) -> bool:
        return abs(self.dial - self.number) <= self.band

    @property
    def zone(self) -> Zone:
        return "alarm" if self.tripped or self.dial >= self.alarm else self.against_band

    @property
    def against_band(self) -> Zone:
        """Where the dial is, wherever the alarm line has crept to."""
        if self.in_band:
            return "in"
        return "under" if self.dial < self.number else "danger"

    def link_to(self, card: str) -> Link | None:
        """The one link that this card would fire."""
        if not self.line:
            return None
        last = self.line[-1].card
        return next((link for link in self.links if link.joins(last, card)), None)

    def travel(self, card: str, link: Link | None) -> int:
        """How far this card would move the dial."""
        return self._travel(card, link, self.effect_on(card, link))

    def _travel(self, card: str, link: Link | None, effect: Effect) -> int:
        size = RANK[card]
        if effect.face_value is not None and size >= JACK:
            size = effect.face_value
        size *= effect.value_times
        if not self.line:
            size *= effect.first_card_times
        size *= link.multiplier if link else effect.unlinked_times
        down = (is_red(card) and not effect.red_goes_up) != effect.reverse
        if down:
            size = -(size // effect.red_divide * effect.red_times)
        return size * effect.applications + effect.card_drift

    # The hand

    @property
    def slipped(self) -> int:
        return sum(laid.slipped for laid in self.line)

    @property
    def tools_spent(self) -> int:
        return self.turns - len(self.line)

    @property
    def slips_left(self) -> int:
        return max(0, self.effect.slips - self.slipped)

    @property
    def dealt(self) -> int:
        """Playing cards drawn so far."""
        return len(self.line) + count_cards(self.hand)

    @property
    def left_to_deal(self) -> int | None:
        """How many more playing cards can be drawn, if there is a limit."""
        if self.effect.deal_par_plus is None:
            return None
        return max(0, self.par + self.effect.deal_par_plus - self.dealt)

    @property
    def hand_size(self) -> int:
        return max(1, self.house.limits.hand + self.effect.hand_add)

    @property
    def to_draw(self) -> int:
        """The size of the next draw. Under a limit, a tool drawn can make room for another."""
        wanted = max(0, min(self.hand_size - len(self.hand), len(self.deck)))
        limit = self.left_to_deal
        return wanted if limit is None else min(wanted, limit)

    @property
    def failed(self) -> bool:
        return self.tripped or not (self.hand or self.to_draw or self.in_band)

    def moves(self) -> tuple[Move, ...]:
        moves = _moves_from(self.hand, may_slip=self.slips_left > 0)
        return (*moves, CALL) if self.in_band else moves

    def draw(self, items: tuple[str, ...]) -> Self:
        return replace(self, deck=without(self.deck, items), hand=in_order(self.hand + items))

    def turn(self, move: Move) -> Self:
        """After a card or tool leaves the hand, and before the top-up."""
        item = str(move.words[0])
        crack = replace(self, hand=without(self.hand, (item,)), turns=self.turns + 1)
        if move.verb == "use":
            return crack.with_tools(tuple(sorted({*self.tools, item})))
        if move.verb == "slip":
            return crack._lay(Laid(item, slipped=True), chain=0)
        link = self.link_to(item)
        effect = self.effect_on(item, link)
        chain = self.chain + 1 + effect.chain_add if link else 0
        crack = crack._lay(Laid(item, link, self._travel(item, link, effect)), chain)
        alarm = crack.alarm
        # Only a line that never stops can fall through the band, and then nowhere is safe.
        nowhere_safe = alarm <= self.number - crack.band
        return replace(crack, tripped=crack.dial >= alarm or nowhere_safe)

    @property
    def lasting_tools(self) -> tuple[str, ...]:
        return tuple(tool for tool in self.tools if self.house.gear[tool].lasts == "crack")

    def _lay(self, laid: Laid, chain: int) -> Self:
        crack = replace(self, line=(*self.line, laid), dial=self.dial + laid.moved, chain=chain)
        if self.tools and (lasting := self.lasting_tools) != self.tools:
            return crack.with_tools(lasting)
        return crack

    def view(self) -> Json:
        return {
            "number": self.number,
            "band": self.band,
            "gap": self.gap,
            "alarm": self.alarm,
            "par": self.par,
            "turns": self.turns,
            "dial": self.dial,
            "zone": self.zone,
            "chain": self.chain,
            "hand": list(self.hand),
            "deck": list(self.deck),
            "line": [it._asdict() | {"link": it.link.id if it.link else None} for it in self.line],
            "tools": list(self.tools),
            "slips": self.slips_left,
            "left_to_deal": self.left_to_deal,
        }
