"""A visit to the Fence, judged by what it ends with, so the order of trades counts for nothing.

Each item is valued once, against the crew and deck that arrived. A move is then worth the best
ending that can still follow it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
from math import hypot
from typing import NamedTuple

from pipsmith.core.evaluation import NOISE, Estimate
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.prospects import CRACKS, Prospects
from pipsmith.games.lockwork.coach.shopper import Bargain, Savings, doubt, life_price
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, count_cards, without
from pipsmith.games.lockwork.rules.run import Hired
from pipsmith.games.lockwork.rules.state import Lockwork

_MOST_OFFERS = 8
"""Every set of this many is tried: those that give the most for their price."""
_THINNING = 0.1
"""A card's worth holds only for a deck like the one that arrived. Burning a share of it is charged
at least this many lives on each dial ahead, times the square of that share."""
_BURN_TRIALS = 2
_CAUTION = 0.7
"""Standard errors in favour of the kit that arrived, or noise would keep changing the crew."""


class Basket(NamedTuple):
    """Some trades, in an order in which they can be made."""

    gain: float = 0.0
    price: int = 0
    trades: tuple[Move, ...] = ()


class Ending(NamedTuple):
    net: float
    """Against leaving on arrival."""
    trades: tuple[Move, ...]
    """Those still to be made."""


class Verdict(NamedTuple):
    bargain: Bargain
    """Its net is less than 0 by what the visit is sure to fall short, beyond the noise."""
    behind: float
    """How far its best ending is from the best move's, with no allowance for noise."""
    then: tuple[Move, ...]
    """The rest of the best visit that is left."""


def verdicts(state: Lockwork) -> dict[Move, Verdict]:
    """Every move at the Fence, the one to make first."""
    undone = state.arrival._asdict() if state.arrival else {}
    return _visit(replace(state, **undone, burns=0, arrival=None)).verdicts(state)


@lru_cache(maxsize=64)
def _visit(arrived: Lockwork) -> "Visit":
    return Visit(arrived)


def _cracks_each(run: Lockwork) -> int:
    """Fewer where the whole rail must be tried too, and a large hand makes each crack slow."""
    full = run.house.fence.dismissals and len(run.rail) >= run.house.limits.rail - 1
    slow = replace(run, complication=None).crack_at(0).hand_size > run.house.limits.hand
    return CRACKS // 2 if full and slow else CRACKS


class Visit:
    def __init__(self, arrived: Lockwork) -> None:
        self._arrived, self._life = arrived, life_price(arrived)
        self._prospects = Prospects(arrived, self._life, _cracks_each(arrived))
        self._savings = Savings(arrived, self._life)
        self._worth, self._baskets = cache(self._trial), cache(self._buys)
        self._thinning = _THINNING * self._life * self._prospects.dials / len(arrived.deck) ** 2
        affordable = [it for it in arrived.offers if fence.price(arrived, it) <= arrived.cut]
        useful = [item for item in affordable if self._gain(item) > 0]
        useful.sort(key=lambda item: fence.price(arrived, item) / self._gain(item))
        self._useful = useful[:_MOST_OFFERS]
        self._best = self._ending(arrived)
        for _ in range(_BURN_TRIALS):
            if not (overrated := self._burns_overrated()):
                break
            self._thinning += overrated
            self._best = self._ending(arrived)
        errors = (self._worth(str(move.words[0])).stderr for move in self._best.trades)
        self._noise = NOISE * hypot(*errors)

    def _burns_overrated(self) -> float:
        """What to add to `_thinning`, by a trial of the best visit's burns all together.

        Each may be right alone and yet leave a deck that cannot reach the last vault.
        """
        burned = [str(move.words[0]) for move in self._best.trades if move.verb == "burn"]
        if not burned:
            return 0
        run = self._arrived
        tried = self._prospects.gain(replace(run, deck=without(run.deck, burned)))
        expected = -sum(map(self._gain, burned)) - self._thinning * len(burned) ** 2
        short = expected - tried.value
        return short / len(burned) ** 2 if short > NOISE * tried.stderr else 0

    def verdicts(self, state: Lockwork) -> dict[Move, Verdict]:
        moves = dict.fromkeys([*self._ending(state).trades[:1], fence.LEAVE, *state.legal_moves()])
        afters = {move: state.play(move) for move in moves if move != fence.LEAVE}
        endings = {move: self._ending(after) for move, after in afters.items()}
        endings[fence.LEAVE] = Ending(self._net(state), ())
        # Rounded, since the same ending sums to a slightly different figure in another order.
        ranked = sorted(moves, key=lambda move: -round(endings[move].net, 6))
        top, found = endings[ranked[0]].net, {}
        for move in ranked:
            net, then = endings[move]
            gain, stderr = self._alone(move)
            bargain = Bargain(
                gain, stderr, state.cut - afters.get(move, state).cut, self._counted(net)
            )
            found[move] = Verdict(bargain, max(0.0, top - net), then)
        return found

    def _counted(self, net: float) -> float:
        """Noise is forgiven once a visit, so the losses of its moves add up alike in any order."""
        return min(0.0, net - self._best.net + self._noise)

    def _alone(self, move: Move) -> Estimate:
        """What a move gains, whatever follows it. A dismissal's life is about to be replaced."""
        if move == fence.LEAVE:
            return Estimate(0.0)
        item = str(move.words[0])
        worth = self._worth(item)
        return Estimate(self._gain(item) if move.verb == "buy" else -worth.value, doubt(worth))

    def _trial(self, item: str) -> Estimate:
        """What it is worth to have this member, or one more of this card or tool."""
        run, prospects = self._arrived, self._prospects
        if item in run.crew:
            loss, stderr = prospects.gain_without(item)
            return Estimate(_CAUTION * stderr - loss, stderr)
        if item in RANK or item in run.deck:
            return prospects.card_gain(item)
        hired = replace(run, rail=(*run.rail, Hired(item)))
        bought = hired if item in run.house.members else replace(run, deck=(*run.deck, item))
        gain, stderr = prospects.gain(bought)
        return Estimate(gain - _CAUTION * stderr, stderr)

    def _gain(self, item: str) -> float:
        """A member is a life as well."""
        return self._worth(item).value + self._life * (item in self._arrived.house.members)

    def _net(self, state: Lockwork) -> float:
        """Of leaving now."""
        arrived = self._arrived
        changes = Counter((*state.deck, *state.crew))
        changes.subtract((*arrived.deck, *arrived.crew))
        gain = sum(count * self._gain(item) for item, count in changes.items() if count)
        spent = self._savings.worth(arrived.cut) - self._savings.worth(state.cut)
        return gain - spent - self._thinning * state.burns**2

    def _ending(self, state: Lockwork) -> Ending:
        """The best that can still be reached."""
        best, burnings = Ending(self._net(state), ()), list(self._burns(state))
        so_far = best.net - self._savings.worth(state.cut)
        offers = tuple(item for item in self._useful if item in state.offers)
        for buys in self._baskets(offers, state.crew, state.tools_held):
            for burns in burnings:
                if (left := state.cut - buys.price - burns.price) < 0:
                    break
                net = so_far + buys.gain + burns.gain + self._savings.worth(left)
                if net > best.net + 1e-9:
                    best = Ending(net, buys.trades + burns.trades)
        return best

    def _buys(self, offers: tuple[str, ...], crew: tuple[str, ...], tools: int) -> list[Basket]:
        """The sets of these offers that there is room for, unless a cheaper one gains as much."""
        run, limits = self._arrived, self._arrived.house.limits
        may_leave = len(crew) if run.house.fence.dismissals and limits.rail > 1 else 0
        room_for_tools = max(0, limits.tools_in_deck - tools)
        baskets = []
        for items in _subsets(offers):
            recruits = [item for item in items if item in run.house.members]
            extra = len(crew) + len(recruits) - limits.rail
            if extra > may_leave or sum(item in run.house.gear for item in items) > room_for_tools:
                continue
            leaving = sorted(crew, key=self._gain)[:extra] if extra > 0 else []
            gain = sum(map(self._gain, items)) - sum(map(self._gain, leaving))
            price = sum(fence.price(run, item) for item in items)
            baskets.append(Basket(gain, price, _in_turn(items, recruits, leaving)))
        return list(_worth_their_price(baskets))

    def _burns(self, state: Lockwork) -> Iterator[Basket]:
        """None, then the best one, the best two, and so on."""
        basket, spare = Basket(), count_cards(state.deck) - state.house.limits.min_playing_cards
        yield basket
        if fence.burn_price(state) > state.cut:
            return
        for item in sorted(state.deck, key=lambda it: (self._worth(it).value, -RANK.get(it, 0))):
            if item in RANK and (spare := spare - 1) < 0:
                continue
            made = state.burns + len(basket.trades)
            gain = -self._worth(item).value - self._thinning * (2 * made + 1)
            price = basket.price + fence.burn_price(state, len(basket.trades))
            if gain <= 0 or price > state.cut:
                return
            basket = Basket(basket.gain + gain, price, (*basket.trades, Move("burn", (item,))))
            yield basket


def _subsets(items: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (each for size in range(len(items) + 1) for each in combinations(items, size))


def _in_turn(items: Iterable[str], recruits: list[str], leaving: list[str]) -> tuple[Move, ...]:
    """Recruits first. Only a full rail can let a member go, so each dismissal waits its turn."""
    room, trades = len(recruits) - len(leaving), []
    for place, recruit in enumerate(recruits):
        trades += [Move("dismiss", (leaving[place - room],))] if place >= room else []
        trades.append(Move("buy", (recruit,)))
    return (*trades, *(Move("buy", (item,)) for item in items if item not in recruits))


def _worth_their_price(baskets: list[Basket]) -> Iterator[Basket]:
    most = -float("inf")
    for basket in sorted(baskets, key=lambda basket: (basket.price, -basket.gain)):
        if basket.gain > most:
            most = basket.gain
            yield basket
