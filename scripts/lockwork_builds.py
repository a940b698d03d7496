"""Builds for Lockwork's edition 2, as bots, and a trial of every member and tool in each.

A build plays its cracks as `steady` does, and shops from a list. `lockwork_findings.py` reports on
them. Run alone, this prints the trial for every item and build, which helps in setting prices.
Usage: python scripts/lockwork_builds.py
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from math import sqrt

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach import two_cards
from pipsmith.games.lockwork.coach.searcher import Searcher, nets
from pipsmith.games.lockwork.coach.shopper import life_price
from pipsmith.games.lockwork.coach.thumb_rules import Shopper
from pipsmith.games.lockwork.rules.cards import RANK, is_red, suit, without
from pipsmith.games.lockwork.rules.run import Hired

FIRST = GAME.set_up({"heat": 3}, edition=2).first_state
ITEMS = (*FIRST.house.members, *FIRST.house.gear)
TRIAL_JOBS = (5, 8)
WAITS_UNTIL, SAVED_FOR_CREW = 4, 30
ROOM_FOR_A_LINK = 8
CLOCKS = ("dragnet", "time-lock")
NO_GREED = (*CLOCKS, "blackout", "ratchet", "hair-trigger")
LAST_CARDS = 12
"""A greedy player takes any call once the deck is down to this."""


@dataclass(frozen=True)
class Build:
    name: str
    crew: str
    tools: str
    card_worth: Callable[[str], float]
    """It burns those below 0, the lowest first, and buys those above 10."""
    burns: int = 16
    """By job 5, for the trial of items."""
    holds_out_for: int = 0
    waits_for: str = ""
    """A member without whom its burns would ruin the deck."""

    def __call__(self, run, random):
        shopper = Listed(run, self)
        if run.phase == "fall":
            return shopper.fall()
        if run.crack:
            return two_cards.choose(run, run.crack, holding_out(self.holds_out_for))
        return shopper.trade()

    def midway(self):
        """The run with this build's first four crew, two tools and first burns."""
        burned = sorted(FIRST.deck, key=self.card_worth)[: self.burns]
        rail = tuple(map(Hired, self.crew.split()[:4]))
        return replace(
            FIRST, rail=rail, deck=(*without(FIRST.deck, burned), *self.tools.split()[:2])
        )


class Listed(Shopper):
    """What is on the build's list comes first. Other crew are taken only as lives."""

    def __init__(self, run, build):
        super().__init__(run)
        self.build, self.short_handed = build, len(run.rail) < 3

    def taste(self, item):
        if item in f"{self.build.crew} {self.build.tools}".split():
            return 100
        spare_life = item in self.run.crew or (item in self.run.house.members and self.short_handed)
        return super().taste(item) / 100 if spare_life else 0

    def kept_back(self):
        own = set(self.run.crew) & set(self.build.crew.split()) - set(FIRST.crew)
        return super().kept_back() if len(own) >= 2 else SAVED_FOR_CREW

    def worst_card(self):
        if self.build.waits_for and self.build.waits_for not in self.run.crew:
            return None if self.run.job <= WAITS_UNTIL else super().worst_card()
        worst = min(self.cards, key=self.build.card_worth)
        return worst if self.build.card_worth(worst) < 0 else None

    def likes(self, card):
        return self.build.card_worth(card) > 10


def holding_out(chain, except_under=NO_GREED):
    """Judges as `steady` does, but keeps room for a chain this long while the deck lasts."""

    def judge(run, crack):
        if (
            crack.chain >= chain
            or len(crack.deck) <= LAST_CARDS
            or run.complication in except_under
        ):
            return two_cards.to_the_band(run, crack)
        room = ROOM_FOR_A_LINK * (chain - crack.chain)
        return two_cards.on_the_way(replace(crack, number=crack.number - room))

    return judge


def greedy(judge, run, random):
    if run.phase == "crack":
        return two_cards.choose(run, run.crack, judge)
    return GAME.bot("steady")(run, random)


GREED = {
    "greedy when it is safe": partial(greedy, holding_out(7)),
    "greedy near the alarm too": partial(greedy, holding_out(7, except_under=CLOCKS)),
}


def spades_only(card):
    return 20 if suit(card) == "S" else -RANK[card] - 5 if is_red(card) else RANK[card] / 2 - 5


def small_cards(card):
    return 3.5 - RANK[card] if is_red(card) else 17 - RANK[card] * 1.4


def red_cards_kept(card):
    return {"C": RANK[card] - 14, "D": 9.5 - RANK[card], "H": 5, "S": RANK[card]}[suit(card)]


def no_hearts(card):
    return {"H": RANK[card] - 14, "D": 5}.get(suit(card), 11)


def big_cards(card):
    return 1.5 - RANK[card] if is_red(card) else RANK[card] + 3


def nearly_all(card):
    return 11.5 - RANK[card] if is_red(card) else RANK[card]


BUILDS = (
    Build("One suit", "digger tailor locksmith listener", "skeleton-key shim", spades_only),
    Build(
        "Small cards", "pickpocket watchmaker acrobat locksmith painter", "skeleton-key penlight",
        small_cards,
    ),
    Build(
        "Red cards", "turncoat jeweller locksmith bookie lookout", "magnet mirror", red_cards_kept,
        waits_for="turncoat",
    ),
    Build(
        "Past par", "gambler night-owl locksmith runner cleaner", "nitro penlight", no_hearts,
        burns=8, holds_out_for=4,
    ),
    Build(
        "Within par", "courier driver inside-man muscle socialite",
        "stopwatch chalk wax-impression", big_cards, burns=10,
    ),
    Build(
        "Toolbox", "tinker runner locksmith bookie night-owl", " ".join(reversed(FIRST.house.gear)),
        nearly_all, burns=4,
    ),
)  # fmt: skip


@cache
def results(run, decks, seed):
    """The searcher's net on each trial job under each complication, on the same shuffles."""
    random, found = np.random.default_rng(seed), []
    for job, complication in product(TRIAL_JOBS, run.house.complications):
        then = replace(run, job=job, complication=complication.id)
        # Sorting keys keeps the cards in the same order when a tool is shuffled in.
        keys = random.random((decks, len(FIRST.deck)))[:, : len(run.deck)]
        searcher = Searcher(then, then.crack_at(then.vault.numbers[5]))
        found.append(nets(searcher.cuts(keys.argsort().astype(np.int16)), life_price(run)))
    return np.array(found)


def trial(build, item, decks, seed):
    """What the item adds to a dial's Cut, less lives lost. A member's own life is not counted."""
    lacking = having = build.midway()
    if item in having.crew:
        lacking = replace(having, rail=tuple(each for each in having.rail if each.id != item))
    elif item in having.house.members:
        having = replace(lacking, rail=(*lacking.rail, Hired(item)))
    else:
        lacking = replace(having, deck=tuple(each for each in having.deck if each != item))
        having = replace(lacking, deck=(*lacking.deck, item))
    gains = results(having, decks, seed) - results(lacking, decks, seed)
    return Estimate(gains.mean(), sqrt(gains.var(axis=1).mean() / gains.size))


def main():
    print(f"{'':16}Price" + "".join(f"{build.name:>14}" for build in BUILDS))
    for item in ITEMS:
        gains = (trial(build, item, 250, 0) for build in BUILDS)
        cells = "".join(f"{value:9.1f} ±{stderr:.1f}" for value, stderr in gains)
        print(f"{item:16}{FIRST.house.entries[item].price:5}{cells}", flush=True)


if __name__ == "__main__":
    main()
