"""Cracks played out at speed by a searcher that sees its hand, and never the deck's order.

A choice is a place in the hand, plus the hand's size for a slip.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipsmith.games.lockwork.coach.arithmetic import (
    BAND,
    CARDS,
    FAILED,
    HAND,
    JOINS,
    MOST_DEALT,
    NUMBER,
    SLIPS,
    TRAVEL_SHIFT,
    UNLINKED,
    Position,
    Tables,
    chain_pay,
    pay,
    step,
    turn,
)
from pipsmith.kernels import Ints
from pipsmith.kernels.compiler import compiled

Orders = NDArray[np.int16]
Floats = NDArray[np.float64]
Scratch = tuple[Ints, Floats]
"""Room for a hand and its values, since a step cannot allocate."""

FAR, NEAR, ENDS_UP = VALUE_COLUMNS = tuple(range(3))
DECKS, CRACKED, CUT, SQUARES, NET, ERROR = _TALLY_COLUMNS = tuple(range(6))
"""In a race's tally, NET is a mean and ERROR its standard error; the rest are sums."""
CALL, SEARCH = -1, -2

_LOWEST = -1e12
_TURN_COST = 0.25
"""Of two plans that pay alike, the shorter is better."""
_TURN_NODES = 10
"""What dealing and making a move costs, beside the search for it."""
_SAFE_NODES, _RISKY_NODES = 120_000, 300_000
"""A race's budget while its two front runners have never failed, and once one has."""
_BATCH, _LEADER_DECKS = 6, 24
_CLEAR_LEAD = 2.0
"""A race is over once the leader is ahead by this many standard errors."""
UNSEEN_FAILURES = 0.5


class Start(NamedTuple):
    at: Position
    hand: Ints
    deck: Ints
    dealt: int


class Weights(NamedTuple):
    """How the searcher judges a plan that ends outside the band, in points of the dial."""

    ideal_distance: float
    too_close: float
    """The cost of each point nearer to the number than that. Each point further costs 1."""
    overshoot: float
    near_distance: float
    """Within it, the cards kept matter as ways to finish, and not as travel."""
    far_item: float
    """For each item kept. `up` and `down` are for each point of a kept card's travel."""
    near_item: float
    far_up: float
    far_down: float
    near_up: float
    near_down: float
    tool: float
    slip: float
    ends_up: float
    """For ending on a card that turns the dial up, since the next may link to it."""
    deep_distance: float = float("inf")
    """From further short than this, it plans only two cards and no slip."""
    in_band: float = 1e12
    """For a plan that ends in the band. This much means that it never leaves for a longer chain."""
    last_chance: float = 0.0
    """Added to that, divided by the cards that are left to draw."""
    cut: float = 1.0
    """For each Cut that such a plan would be paid."""
    chain: float = 0.0
    """For each Cut of the chain that any other plan ends on, once it has one link more."""
    linking_card: float = 0.0
    """The share of that which comes only with a card kept that would make the link."""


@step
def _place_and_slip(choice: int, held: int) -> tuple[int, bool]:
    return choice - held if choice >= held else choice, choice >= held


@step
def _judge(weights: Weights, short: int, slipped: int, far: float, near: float) -> float:
    """A plan's worth, if it ends `short` of the number with these values left in the hand."""
    farness = min(1.0, max(0.0, short * (1 / weights.near_distance)))
    spare = short - weights.ideal_distance
    worth = -max(spare, -spare * weights.too_close) - weights.overshoot * (short < 0)
    return worth + farness * far + (1 - farness) * near - weights.slip * slipped


@step
def _fill_values(tables: Tables, weights: Weights, hand: Ints, held: int, values: Floats) -> None:
    """What each item is worth if kept, far from the number and near it, and if played last."""
    for place in range(held):
        far, near, ends_up = weights.tool, weights.tool, 0.0
        if hand[place] < CARDS:
            travel = tables.steps[0, 0, UNLINKED, hand[place]] >> TRAVEL_SHIFT
            far = travel * (weights.far_up if travel > 0 else weights.far_down)
            near = travel * (weights.near_up if travel > 0 else weights.near_down)
            ends_up = weights.ends_up * (travel > 0)
        values[place, FAR] = far + weights.far_item
        values[place, NEAR] = near + weights.near_item
        values[place, ENDS_UP] = ends_up


@step
def _can_link(tables: Tables, at: Position, hand: Ints, held: int, spent: int) -> bool:
    """Whether a card would link, of those whose places have no bit in `spent`."""
    row = tables.limits[at.tools, JOINS]
    for place in range(held):
        kept = not spent >> place & 1 and hand[place] < CARDS
        if kept and tables.joins[row, at.last_card, hand[place]] < UNLINKED:
            return True
    return False


@step
def choose(
    tables: Tables,
    weights: Weights,
    at: Position,
    hand: Ints,
    held: int,
    undrawn: int,
    values: Floats,
) -> tuple[int, int]:
    """The start of the best plan of up to three items from the hand, and the nodes searched.

    `values` is scratch space. The loops are written out because Numba cannot safely cache
    recursion.
    """
    limits, in_band = tables.limits, weights.in_band + weights.last_chance / (1 + undrawn)
    _fill_values(tables, weights, hand, held, values)
    far, near = 0.0, 0.0
    for place in range(held):
        far, near = far + values[place, FAR], near + values[place, NEAR]

    deep = limits[at.tools, NUMBER] - at.dial <= weights.deep_distance
    nodes = _TURN_NODES

    def choices(now: Position) -> int:
        return 2 * held if deep and now.slipped < limits[now.tools, SLIPS] else held

    def worth(now: Position, place: int, spent: int, far: float, near: float) -> float:
        short = limits[now.tools, NUMBER] - now.dial
        if abs(short) <= limits[now.tools, BAND]:
            return in_band + weights.cut * (pay(tables, now) - _TURN_COST * (now.turns - at.turns))
        chain = weights.chain * chain_pay(tables, now.chain + 1)
        if chain and not _can_link(tables, now, hand, held, spent):
            chain *= 1 - weights.linking_card
        return chain + _judge(weights, short, now.slipped, far + values[place, ENDS_UP], near)

    paid = pay(tables, at)
    chosen, most = (0, _LOWEST) if paid == FAILED else (CALL, in_band + weights.cut * paid)
    for first in range(choices(at)):
        a, slip = _place_and_slip(first, held)
        one, tripped = turn(tables, at, hand[a], slip)
        if tripped or (slip and hand[a] >= CARDS):
            continue
        far1, near1 = far - values[a, FAR], near - values[a, NEAR]
        best = worth(one, a, 1 << a, far1, near1)
        for second in range(choices(one)):
            b, slip = _place_and_slip(second, held)
            if b == a:
                continue
            two, tripped = turn(tables, one, hand[b], slip)
            if tripped:
                continue
            far2, near2 = far1 - values[b, FAR], near1 - values[b, NEAR]
            best = max(best, worth(two, b, 1 << a | 1 << b, far2, near2))
            nodes += held - 1 if deep else 1
            for c in range(held if deep else 0):
                if c != a and c != b:
                    three, tripped = turn(tables, two, hand[c], False)
                    if not tripped:
                        far3, near3 = far2 - values[c, FAR], near2 - values[c, NEAR]
                        spent = 1 << a | 1 << b | 1 << c
                        best = max(best, worth(three, c, spent, far3, near3))
        if best > most:
            chosen, most = first, best
    return chosen, nodes


@compiled
def _scratch_space(start: Start) -> Scratch:
    size = len(start.hand) + len(start.deck)
    return np.empty(size, np.int64), np.empty((size, len(VALUE_COLUMNS)))


@step
def _play(
    tables: Tables, weights: Weights, start: Start, choice: int, order: Orders, scratch: Scratch
) -> tuple[int, int, int]:
    """One crack's Cut or FAILED, the items drawn and the nodes. A short hand is topped up first."""
    limits, (hand, values) = tables.limits, scratch
    at, held, dealt, drawn, nodes = start.at, len(start.hand), start.dealt, 0, _TURN_NODES
    for place in range(held):
        hand[place] = start.hand[place]
    while True:
        hand_size, most_dealt = limits[at.tools, HAND], limits[at.tools, MOST_DEALT]
        while held < hand_size and drawn < len(order) and dealt < most_dealt:
            hand[held] = start.deck[order[drawn]]
            dealt += hand[held] < CARDS
            held, drawn = held + 1, drawn + 1
        if held and choice == SEARCH:
            undrawn = max(0, min(len(order) - drawn, most_dealt - dealt))
            choice, searched = choose(tables, weights, at, hand, held, undrawn, values)
            nodes += searched
        if choice in (CALL, SEARCH):
            return pay(tables, at), drawn, nodes
        place, slip = _place_and_slip(choice, held)
        at, tripped = turn(tables, at, hand[place], slip)
        if tripped:
            return FAILED, drawn, nodes
        held, choice = held - 1, SEARCH
        for later in range(place, held):
            hand[later] = hand[later + 1]


@compiled
def play_out(
    tables: Tables, weights: Weights, start: Start, opening: int, orders: Orders
) -> tuple[Ints, Ints]:
    """The Cut or FAILED, and the items drawn, for each order of the deck. `opening` may SEARCH."""
    cuts, drawn = np.empty(len(orders), np.int64), np.empty(len(orders), np.int64)
    scratch = _scratch_space(start)
    for n in range(len(orders)):
        cuts[n], drawn[n], _ = _play(tables, weights, start, opening, orders[n], scratch)
    return cuts, drawn


@step
def _front_runners(tally: Floats, openings: Ints, life: float) -> tuple[int, int]:
    """Fill in NET and ERROR, and give the leader and the rival that may yet be the best.

    The first opening is the searcher's own and usually right, so another must beat it by its error.
    """
    decks, failures = 0.0, UNSEEN_FAILURES
    for row in range(len(tally)):
        decks += tally[row, DECKS]
        failures += tally[row, DECKS] - tally[row, CRACKED]
    leader, most = 0, _LOWEST
    for row in range(len(tally)):
        count = tally[row, DECKS]
        net = (tally[row, CUT] - life * (count - tally[row, CRACKED])) / count
        # Allow for a failure too rare to have been seen: less so if no other move saw one either.
        unseen = life * life * min(failures / decks, UNSEEN_FAILURES / count)
        spread = max(0.0, tally[row, SQUARES] - count * net * net) / (count - 1)
        error = 0.0 if openings[row] == CALL else ((spread + unseen) / count) ** 0.5
        tally[row, NET], tally[row, ERROR] = net, error
        if net - error * (row > 0) > most:
            leader, most = row, net - error * (row > 0)
    rival, most = leader, _LOWEST
    for row in range(len(tally)):
        at_best = tally[row, NET] + _CLEAR_LEAD * tally[row, ERROR]
        if row != leader and at_best > most:
            rival, most = row, at_best
    return leader, rival


@compiled
def race(
    tables: Tables, weights: Weights, start: Start, openings: Ints, orders: Orders, life: float
) -> tuple[Floats, int]:
    """A tally for each opening, and the winner. After a batch each, the front runners get more."""
    tally, scratch = np.zeros((len(openings), len(_TALLY_COLUMNS))), _scratch_space(start)
    due, spent = np.ones(len(openings), np.bool_), 0
    while True:
        for row in range(len(openings)):
            played = int(tally[row, DECKS])
            for sample in range(played, played + _BATCH * due[row]):
                cut, _, nodes = _play(
                    tables, weights, start, openings[row], orders[sample], scratch
                )
                spent += nodes
                tally[row, DECKS] += 1
                tally[row, CRACKED] += cut != FAILED
                tally[row, CUT] += max(0, cut)
                tally[row, SQUARES] += life * life if cut == FAILED else cut * cut
        leader, rival = _front_runners(tally, openings, life)
        first, second = tally[leader], tally[rival]
        safe = first[CRACKED] + second[CRACKED] == first[DECKS] + second[DECKS]
        clear = first[NET] - second[NET] >= _CLEAR_LEAD * (first[ERROR] + second[ERROR])
        over = clear or spent >= (_SAFE_NODES if safe else _RISKY_NODES)
        due[:] = False
        due[rival] = not over and second[DECKS] + _BATCH <= len(orders)
        wanted = not over or first[DECKS] < _LEADER_DECKS
        due[leader] = wanted and first[DECKS] + _BATCH <= len(orders)
        if not due.any():
            return tally, leader
