"""How `steady` shops, and who it lets fall: by rules of thumb that a player could keep in mind."""

from collections import Counter
from functools import cached_property
from statistics import median_high

from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.worth import worths
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, suit
from pipsmith.games.lockwork.rules.crack import Laid
from pipsmith.games.lockwork.rules.run import Run

_ENOUGH_LIVES = 3
_MOST_TOOLS = 5
_UPGRADE = 1.3
"""A full rail makes room only for somebody this much better than its weakest."""
_WAYS_DOWN = 0.15
"""The share of the deck that is left to turn the dial down, for when it goes too high."""
_REACH = 1.5
"""The deck's cards, unlinked, should add up to this many times the last vault's number."""
_DEAREST_BURN = 0.3
"""Of a recruit's price. A dearer burn waits until the tools and cards are bought."""


class Shopper:
    """One decision. A player with a build in mind would change its first four methods."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.cards = [card for card in run.deck if card in RANK]

    def taste(self, item: str) -> float:
        """For a member or a tool: its worth, less where its condition seldom fits this deck."""
        worth = self._worths[item]
        if worth and (when := self.run.house.entries[item].effect.when):
            usual = sum(map(when.fits, RANK)) / len(RANK)
            here = sum(map(when.fits, self.cards)) / len(self.cards)
            return worth * min(1, here / usual)
        return worth

    def worst_card(self) -> str | None:
        """The one that goes furthest down, or else the least of those outside the main suit."""
        travels = self.travels
        cards = sorted(self.cards, key=travels.__getitem__)
        if sum(travels[card] < 0 for card in cards) > _WAYS_DOWN * len(cards):
            return cards[0]
        least = next((card for card in cards if travels[card] > 0 and not self.likes(card)), None)
        reach = sum(travels[card] for card in cards if card != least)
        return least if reach >= _REACH * self.run.house.jobs.number_from[-1] else None

    def likes(self, card: str) -> bool:
        return self.travels[card] > 0 and suit(card) == self._main_suit

    def kept_back(self) -> int:
        """While lives are short, what the next vault may not pay towards a recruit."""
        run = self.run
        if len(run.rail) >= min(_ENOUGH_LIVES, run.house.limits.rail):
            return 0
        return max(0, self._usual_price - 2 * run.vault.dials * run.standing_cut)

    @cached_property
    def travels(self) -> dict[str, int]:
        """Of each card in the middle of a line, with no link and no complication."""
        crack = replace(replace(self.run, complication=None).crack_at(0), line=(Laid("AS"),))
        return {card: crack.travel(card, None) for card in RANK}

    @cached_property
    def _worths(self) -> dict[str, float]:
        return worths(self.run.house.crew, self.run.house.tools)

    @cached_property
    def _main_suit(self) -> str | None:
        suits = Counter(suit(card) for card in self.cards if self.travels[card] > 0)
        return max(suits, key=suits.__getitem__, default=None)

    @property
    def _usual_price(self) -> int:
        return median_high(fence.price(self.run, member) for member in self.run.house.members)

    def fall(self) -> Move:
        return Move("fall", (min(self.run.crew, key=self.taste),))

    def trade(self) -> Move:
        """Crew first, then cheap burns, tools and cards, saving up if lives are short."""
        run = self.run
        if run.won:
            return fence.RETIRE
        if move := self._recruit():
            return move
        saving = self.kept_back() if run.job < run.house.last_job else 0
        spare = run.cut - saving
        burn, worst = fence.burn_price(run), self.worst_card()
        may_burn = worst and burn <= spare and not fence.against_burning(run, worst)
        burns = [Move("burn", (worst,))] if worst and may_burn else []
        buys = [
            Move("buy", (item,))
            for item in self._wanted()
            if fence.price(run, item) <= spare and not fence.against_buying(run, item)
        ]
        cheap = burn <= _DEAREST_BURN * self._usual_price
        trades = burns + buys if cheap else buys if saving else buys + burns
        return trades[0] if trades else fence.LEAVE

    def _recruit(self) -> Move | None:
        """Buy the best member that it can pay for, or make room for them."""
        run = self.run
        crew = [item for item in run.offers if item in run.house.members]
        affordable = [member for member in crew if fence.price(run, member) <= run.cut]
        if not affordable:
            return None
        best, weakest = max(affordable, key=self.taste), min(run.crew, key=self.taste)
        if not fence.against_buying(run, best):
            # A member who hinders is still a life.
            return Move("buy", (best,)) if self.taste(best) or len(run.rail) == 1 else None
        upgrade = self.taste(best) > _UPGRADE * self.taste(weakest)
        may_dismiss = upgrade and not fence.against_dismissing(run, weakest)
        return Move("dismiss", (weakest,)) if may_dismiss else None

    def _wanted(self) -> list[str]:
        """The best tool on offer that the deck lacks, and the cards that it likes."""
        run = self.run
        tools = [item for item in run.offers if item in run.house.gear and item not in run.deck]
        tools = sorted(filter(self.taste, tools), key=self.taste)[-1:]
        cards = [item for item in run.offers if item in RANK and self.likes(item)]
        return tools * (run.tools_held < _MOST_TOOLS) + cards[::-1]
