"""One turn of a crack and the pay of a call, restated on arrays for the kernel.

An item is a playing card's place in `RANK`, or `CARDS` plus a tool's bit. `tables` makes every
array from the rules.
"""

from functools import partial
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from pipsmith import kernels
from pipsmith.games.lockwork.rules.cards import JACK
from pipsmith.games.lockwork.rules.links import LinkId
from pipsmith.kernels import Ints
from pipsmith.kernels.compiler import compiled

Steps = NDArray[np.int32]
Joins = NDArray[np.int8]
Holds = NDArray[np.bool_]

CARDS = 52
NO_CARD = CARDS
"""The last card of an empty line."""
LINK_IDS: tuple[LinkId, ...] = get_args(LinkId)
UNLINKED, OPENING, FACE_DOWN = range(len(LINK_IDS), WAYS := len(LINK_IDS) + 3)
"""A way of joining the line is a place in `LINK_IDS`, or one of these."""
LINKS_GAINED, TRAVEL_SHIFT = 255, 8
"""An entry of `steps` has what the card adds to the chain in its low byte, and then its travel."""
_FARTHEST = 2**22
"""Travel is clipped to fit there, far past any dial's number."""

(
    NUMBER, BAND, GAP, PAR, HAND, SLIPS, NEVER_STOPS, MOST_DEALT, LASTING_TOOLS, JOINS, STEPS,
) = range(11)  # fmt: skip
"""The columns of `limits`. The last two say which row of that table these tools use."""
(
    NEEDS, FACE_VALUE, VALUE_TIMES, FIRST_CARD_TIMES, UNLINKED_TIMES, RED_GOES_UP,
    REVERSE, RED_DIVIDE, RED_TIMES, APPLICATIONS, CARD_DRIFT, CHAIN_ADD,
) = range(12)  # fmt: skip
"""The columns of an effect on a card: the tool that it needs at work, then its `CARD_KEYS`."""
STANDING_ADD, EXACT_ADD, CHAIN_EXTRA_PERCENT, TOOL_CUT, SPARE_TURN_CUT = range(1, 6)
"""Likewise for an effect on a call, after NEEDS."""
UNSET = FAILED = -1

step = partial(kernels.step, error_model="numpy")
"""It does not check for division by zero."""


class Position(NamedTuple):
    dial: int
    turns: int
    chain: int
    last_card: int
    last_way: int
    tools: int
    """Those at work, a bit for each."""
    slipped: int
    tools_spent: int


class Effects(NamedTuple):
    rows: Ints
    holds: Holds
    """By effect, stage, way and card."""


class Tables(NamedTuple):
    """A stage tells apart whatever conditions ask of the chain and of par."""

    limits: Ints
    """By tools."""
    joins: Joins
    """The way in which a card would join, by row, last card and card."""
    steps: Steps
    """By row, stage, way and card."""
    stages: Ints
    """By chain, and by whether the turn is past par."""
    by_distance: Ints
    """The standing and precision parts of the Cut. The last entry holds from there on."""
    by_chain: Ints
    on_call: Effects


@step
def _stage(tables: Tables, at: Position, turns: int) -> int:
    chain = min(at.chain, len(tables.stages) - 1)
    return int(tables.stages[chain, int(turns > tables.limits[at.tools, PAR])])


@step
def turn(tables: Tables, at: Position, item: int, slip: bool) -> tuple[Position, bool]:
    """The position after an item leaves the hand, and whether the alarm has tripped."""
    limits = tables.limits
    dial, turns, chain, last_card, way, tools, slipped, tools_spent = at
    turns += 1
    tripped = False
    if item >= CARDS:
        tools, tools_spent = tools | 1 << (item - CARDS), tools_spent + 1
    else:
        way = FACE_DOWN if slip else int(tables.joins[limits[tools, JOINS], last_card, item])
        entry = int(tables.steps[limits[tools, STEPS], _stage(tables, at, turns), way, item])
        dial += entry >> TRAVEL_SHIFT
        chain = (chain + (entry & LINKS_GAINED)) * (way < UNLINKED)
        slipped += slip
        last_card, tools = item, limits[tools, LASTING_TOOLS]
        number, band = limits[tools, NUMBER], limits[tools, BAND]
        room = limits[tools, GAP] - max(0, turns - limits[tools, PAR])
        alarm = number + band + (room if limits[tools, NEVER_STOPS] else max(1, room))
        tripped = (not slip) & ((dial >= alarm) | (alarm <= number - band))
    return Position(dial, turns, chain, last_card, way, tools, slipped, tools_spent), tripped


@step
def _at_work(effects: Effects, n: int, tools: int, stage: int, way: int, card: int) -> bool:
    return bool(effects.rows[n, NEEDS] & ~tools == 0 and effects.holds[n, stage, way, card])


@step
def chain_pay(tables: Tables, chain: int) -> int:
    return int(tables.by_chain[min(chain, len(tables.by_chain) - 1)])


@step
def pay(tables: Tables, at: Position) -> int:
    """What a call pays, or FAILED outside the band."""
    distance = abs(at.dial - tables.limits[at.tools, NUMBER])
    if distance > tables.limits[at.tools, BAND]:
        return FAILED
    cut, percent = tables.by_distance[min(distance, len(tables.by_distance) - 1)], 100
    effects, stage = tables.on_call, _stage(tables, at, at.turns)
    for n in range(len(effects.rows)):
        if _at_work(effects, n, at.tools, stage, at.last_way, min(at.last_card, CARDS - 1)):
            cut += effects.rows[n, STANDING_ADD] + (0 if distance else effects.rows[n, EXACT_ADD])
            cut += effects.rows[n, TOOL_CUT] * at.tools_spent
            cut += effects.rows[n, SPARE_TURN_CUT] * max(0, tables.limits[at.tools, PAR] - at.turns)
            percent += effects.rows[n, CHAIN_EXTRA_PERCENT]
    return int(cut + chain_pay(tables, at.chain) * percent // 100)


@step
def _entry(effects: Effects, tools: int, stage: int, way: int, card: int, link: int) -> int:
    """Follows the numbered steps of `Crack.travel`. Floats, since a wild house could overflow."""
    rank, face = card % 13 + 1, _FARTHEST
    times, divide, down_times, applications, drift, gained = float(link), 1.0, 1.0, 1.0, 0, 1
    up, reverse = card < CARDS // 2, False
    for n in range(len(effects.rows)):
        if _at_work(effects, n, tools, stage, way, card):
            row = effects.rows[n]
            if row[FACE_VALUE] != UNSET and rank >= JACK:
                face = min(face, row[FACE_VALUE])
            times *= row[VALUE_TIMES]
            times *= row[FIRST_CARD_TIMES] if way == OPENING else 1
            times *= row[UNLINKED_TIMES] if way >= UNLINKED else 1
            up, reverse = up or row[RED_GOES_UP] > 0, reverse or row[REVERSE] > 0
            divide, down_times = divide * row[RED_DIVIDE], down_times * row[RED_TIMES]
            applications, drift = applications * row[APPLICATIONS], drift + row[CARD_DRIFT]
            gained += row[CHAIN_ADD]
    size = (rank if face == _FARTHEST else face) * times
    if up == reverse:
        size = -(size // divide * down_times)
    travel = int(max(-_FARTHEST, min(size * applications + drift, _FARTHEST)))
    return travel << TRAVEL_SHIFT | min(gained, LINKS_GAINED)


@compiled
def steps_of(effects: Effects, tool_sets: Ints, multipliers: Ints) -> Steps:
    """`multipliers` has each way's for each set of tools, or 0 where no card can join that way."""
    steps = np.zeros((len(tool_sets), effects.holds.shape[1], WAYS, CARDS), np.int32)
    for row, stage, way in np.ndindex(steps.shape[:3]):
        tools, link = int(tool_sets[row]), int(multipliers[row, way])
        for card in range(CARDS if link else 0):
            steps[row, stage, way, card] = _entry(effects, tools, stage, way, card, link)
    return steps
