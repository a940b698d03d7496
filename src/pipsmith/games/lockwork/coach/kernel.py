"""Cracks played out at speed by a searcher that sees its hand, and never the deck's order.

An item is a playing card's place in `RANK`, or `CARDS` plus a tool's bit. A choice is a place in
the hand, plus the hand's size for a slip. `tables` makes every array from the rules.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pipsmith import kernels
from pipsmith.kernels.compiler import compiled

Ints = NDArray[np.int64]
Steps = NDArray[np.int32]
Orders = NDArray[np.int16]
Floats = NDArray[np.float64]

CARDS = 52
OPENING, PLAIN = CARDS, CARDS + 1
"""Rows of `steps` that follow no card: for an empty line, and for a card that makes no link."""
NUMBER, BAND, GAP, PAR, HAND, SLIPS, FALLING, DEALT, EXACT, LASTING = range(10)
"""The columns of `limits`."""
CALL, SEARCH = -1, -2
FAILED = -1
DECKS, CRACKED, CUT, SQUARES, NET, ERROR = range(6)
"""The columns of a race's tally. NET is a mean and ERROR its standard error; the rest are sums."""

_SURE = 1e12
_HOPELESS = -1e12
_HASTE = 0.25
"""Of two plans that pay alike, the shorter is better."""

_TURN_NODES = 10
"""What dealing and making a move costs, beside the search for it."""
_BATCH = 6
_LEADER_DECKS = 24
_CLEAR = 2.0
"""A race is over once the leader is ahead by this many standard errors."""

_F = TypeVar("_F", bound=Callable[..., Any])


def _inner(function: _F) -> _F:
    """A step that does not check for division by zero."""
    return kernels.step(function, error_model="numpy")


Position = tuple[int, int, int, int, int, int]
"""The dial, turns, chain, last card, tools at work as bits, and slips made."""


class Tables(NamedTuple):
    steps: Steps
    """By tools, last card and card: twice the card's travel, plus 1 if it links."""
    limits: Ints
    """By tools."""
    by_distance: Ints
    """The standing and precision parts of the Cut. The last entry holds from there on."""
    by_chain: Ints


class Start(NamedTuple):
    at: Position
    hand: Ints
    deck: Ints
    dealt: int
    """Playing cards drawn so far."""


class Budget(NamedTuple):
    """Nodes for a race: while its two front runners have never failed, and once one has."""

    calm: int
    tense: int


class Weights(NamedTuple):
    """How the searcher judges a plan that ends outside the band, in points of the dial."""

    berth: float
    """How far short of the number it likes to wait."""
    crowding: float
    overshoot: float
    reach: float
    """The distance within which the cards kept matter as ways to finish, and not as travel."""
    turn: float
    near_turn: float
    up: float
    down: float
    near_up: float
    near_down: float
    tool: float
    slip: float
    lead: float
    """For ending on a card that turns the dial up, since the next may link to it."""
    horizon: float
    """From further short than this, it plans only two cards and no slip."""


@_inner
def turn(steps: Steps, limits: Ints, at: Position, item: int, slip: bool) -> tuple[Position, bool]:
    """The position after an item leaves the hand, and whether the alarm has tripped."""
    dial, turns, chain, last, tools, slipped = at
    turns += 1
    tripped = False
    if item >= CARDS:
        tools |= 1 << (item - CARDS)
    else:
        step = 0 if slip else int(steps[tools, last, item])
        dial += step >> 1
        chain = (chain + 1) * (step & 1)
        slipped += slip
        last, tools = item, limits[tools, LASTING]
        number, band = limits[tools, NUMBER], limits[tools, BAND]
        room = limits[tools, GAP] - max(0, turns - limits[tools, PAR])
        alarm = number + band + (room if limits[tools, FALLING] else max(1, room))
        tripped = (not slip) & ((dial >= alarm) | (alarm <= number - band))
    return (dial, turns, chain, last, tools, slipped), tripped


@_inner
def _pay(tables: Tables, at: Position) -> int:
    """What a call pays, or FAILED outside the band."""
    dial, _, chain, _, tools, _ = at
    distance = abs(dial - tables.limits[tools, NUMBER])
    if distance > tables.limits[tools, BAND]:
        return FAILED
    cut = tables.by_distance[min(distance, len(tables.by_distance) - 1)] + tables.by_chain[chain]
    return int(cut + (0 if distance else tables.limits[tools, EXACT]))


@_inner
def _judge(weights: Weights, short: int, at: Position, kept: tuple[float, float]) -> float:
    """A plan's worth, if it ends `short` of the number with these values left in the hand."""
    far = min(1.0, max(0.0, short * (1 / weights.reach)))
    spare = short - weights.berth
    worth = -max(spare, -spare * weights.crowding) - weights.overshoot * (short < 0)
    return worth + far * kept[0] + (1 - far) * kept[1] - weights.slip * at[5]


@_inner
def _values(steps: Steps, weights: Weights, hand: Ints, held: int, values: Floats) -> None:
    """Fill in what spending each item gives up, far from the number and near it, and its lead."""
    for place in range(held):
        far, near, lead = weights.tool, weights.tool, 0.0
        if hand[place] < CARDS:
            travel = steps[0, PLAIN, hand[place]] >> 1
            far = travel * (weights.up if travel > 0 else weights.down)
            near = travel * (weights.near_up if travel > 0 else weights.near_down)
            lead = weights.lead * (travel > 0)
        values[place, 0] = far + weights.turn
        values[place, 1] = near + weights.near_turn
        values[place, 2] = lead


@_inner
def choose(
    tables: Tables, weights: Weights, at: Position, hand: Ints, held: int, values: Floats
) -> tuple[int, int]:
    """The start of the best plan of up to three items from the hand, and the nodes searched.

    A plan that ends in the band beats any that does not. `values` is scratch space. The loops are
    written out because Numba cannot safely cache recursion.
    """
    steps, limits = tables.steps, tables.limits
    _values(steps, weights, hand, held, values)
    far, near = 0.0, 0.0
    for place in range(held):
        far, near = far + values[place, 0], near + values[place, 1]

    deep = limits[at[4], NUMBER] - at[0] <= weights.horizon
    nodes = _TURN_NODES

    def choices(now: Position) -> int:
        return 2 * held if deep and now[5] < limits[now[4], SLIPS] else held

    def worth(now: Position, place: int, far: float, near: float) -> float:
        short = limits[now[4], NUMBER] - now[0]
        if abs(short) <= limits[now[4], BAND]:
            return _SURE + _pay(tables, now) - _HASTE * (now[1] - at[1])
        return _judge(weights, short, now, (far + values[place, 2], near))

    pay = _pay(tables, at)
    chosen, most = (0, _HOPELESS) if pay == FAILED else (CALL, _SURE + pay)
    for first in range(choices(at)):
        a = first - held if first >= held else first
        one, tripped = turn(steps, limits, at, hand[a], first >= held)
        if tripped or (first >= held and hand[a] >= CARDS):
            continue
        far1, near1 = far - values[a, 0], near - values[a, 1]
        best = worth(one, a, far1, near1)
        for second in range(choices(one)):
            b = second - held if second >= held else second
            if b == a:
                continue
            two, tripped = turn(steps, limits, one, hand[b], second >= held)
            if tripped:
                continue
            far2, near2 = far1 - values[b, 0], near1 - values[b, 1]
            best = max(best, worth(two, b, far2, near2))
            nodes += held - 1 if deep else 1
            for c in range(held if deep else 0):
                if c != a and c != b:
                    three, tripped = turn(steps, limits, two, hand[c], False)
                    if not tripped:
                        best = max(best, worth(three, c, far2 - values[c, 0], near2 - values[c, 1]))
        if best > most:
            chosen, most = first, best
    return chosen, nodes


@_inner
def _play(
    tables: Tables,
    weights: Weights,
    start: Start,
    choice: int,
    order: Orders,
    hand: Ints,
    values: Floats,
) -> tuple[int, int]:
    """One crack's Cut, or FAILED, and its nodes. A hand that is short is topped up first."""
    limits = tables.limits
    at, held, dealt, drawn, nodes = start.at, len(start.hand), start.dealt, 0, _TURN_NODES
    for place in range(held):
        hand[place] = start.hand[place]
    while True:
        while held < limits[at[4], HAND] and drawn < len(order) and dealt < limits[at[4], DEALT]:
            hand[held] = start.deck[order[drawn]]
            dealt += hand[held] < CARDS
            held, drawn = held + 1, drawn + 1
        if held and choice == SEARCH:
            choice, searched = choose(tables, weights, at, hand, held, values)
            nodes += searched
        if choice < 0:
            return _pay(tables, at), nodes
        place = choice % held
        at, tripped = turn(tables.steps, limits, at, hand[place], choice >= held)
        if tripped:
            return FAILED, nodes
        held, choice = held - 1, SEARCH
        for later in range(place, held):
            hand[later] = hand[later + 1]


@compiled
def play_out(tables: Tables, weights: Weights, start: Start, opening: int, orders: Orders) -> Ints:
    """The Cut, or FAILED, for each order of the deck, after the choice `opening` or a SEARCH."""
    cuts = np.empty(len(orders), np.int64)
    hand = np.empty(len(start.hand) + len(start.deck), np.int64)
    values = np.empty((len(hand), 3))
    for sample in range(len(orders)):
        cuts[sample] = _play(tables, weights, start, opening, orders[sample], hand, values)[0]
    return cuts


@_inner
def _front_runners(tally: Floats, openings: Ints, life: float) -> tuple[int, int]:
    """Fill in NET and ERROR, and give the leader and the rival that may yet be the best.

    The first opening is the searcher's own and usually right, so another must beat it by its error.
    """
    decks, failures = 0.0, 0.5
    for row in range(len(tally)):
        decks += tally[row, DECKS]
        failures += tally[row, DECKS] - tally[row, CRACKED]
    leader, most = 0, _HOPELESS
    for row in range(len(tally)):
        count = tally[row, DECKS]
        net = (tally[row, CUT] - life * (count - tally[row, CRACKED])) / count
        # Allow for a failure too rare to have been met: less so if no other move met one either.
        unmet = life * life * min(failures / decks, 0.5 / count)
        spread = max(0.0, tally[row, SQUARES] - count * net * net) / (count - 1)
        error = 0.0 if openings[row] == CALL else ((spread + unmet) / count) ** 0.5
        tally[row, NET], tally[row, ERROR] = net, error
        if net - error * (row > 0) > most:
            leader, most = row, net - error * (row > 0)
    rival, most = leader, _HOPELESS
    for row in range(len(tally)):
        if row != leader and tally[row, NET] + _CLEAR * tally[row, ERROR] > most:
            rival, most = row, tally[row, NET] + _CLEAR * tally[row, ERROR]
    return leader, rival


@compiled
def race(
    tables: Tables,
    weights: Weights,
    start: Start,
    openings: Ints,
    orders: Orders,
    life: float,
    budget: Budget,
) -> tuple[Floats, int]:
    """A tally for each opening, and the winner. After a batch each, the front runners get more."""
    tally = np.zeros((len(openings), 6))
    hand = np.empty(len(start.hand) + len(start.deck), np.int64)
    values = np.empty((len(hand), 3))
    due, spent = np.ones(len(openings), np.bool_), 0
    while True:
        for row in range(len(openings)):
            met = int(tally[row, DECKS])
            for sample in range(met, met + _BATCH * due[row]):
                order = orders[sample]
                cut, nodes = _play(tables, weights, start, openings[row], order, hand, values)
                spent += nodes
                tally[row, DECKS] += 1
                tally[row, CRACKED] += cut != FAILED
                tally[row, CUT] += max(0, cut)
                tally[row, SQUARES] += life * life if cut == FAILED else cut * cut
        leader, rival = _front_runners(tally, openings, life)
        first, second = tally[leader], tally[rival]
        calm = first[CRACKED] + second[CRACKED] == first[DECKS] + second[DECKS]
        clear = first[NET] - second[NET] >= _CLEAR * (first[ERROR] + second[ERROR])
        over = clear or spent >= (budget.calm if calm else budget.tense)
        due[:] = False
        due[rival] = not over and second[DECKS] + _BATCH <= len(orders)
        wanted = not over or first[DECKS] < _LEADER_DECKS
        due[leader] = wanted and first[DECKS] + _BATCH <= len(orders)
        if not due.any():
            return tally, leader
