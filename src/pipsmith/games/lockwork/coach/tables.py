"""A crack as the kernel's arrays. Limits, links and conditions are read off the rules."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach import arithmetic
from pipsmith.games.lockwork.coach.arithmetic import (
    CARDS,
    FACE_DOWN,
    LINK_IDS,
    OPENING,
    UNLINKED,
    WAYS,
    Effects,
    Holds,
    Joins,
    Position,
    Steps,
    Tables,
)
from pipsmith.games.lockwork.coach.kernel import Start
from pipsmith.games.lockwork.coach.limits import check_hand, check_tool_kinds
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.conditions import Moment, When
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, CARD_KEYS, LINK_KEYS, Effect
from pipsmith.games.lockwork.rules.house import Cut, Vault
from pipsmith.games.lockwork.rules.links import Link
from pipsmith.kernels import Ints

PLACES = {card: place for place, card in enumerate(RANK)}

_NO_LIMIT = 2**62
_ANY_VAULT = Vault(1, range(1), 0, 0)

Kinds = tuple[str, ...]
"""The tools that a crack can meet, in the order of their bits."""
Stages = tuple[tuple[int, bool], ...]
"""For each stage, a chain and whether the turn is within par."""


def kinds_in(items: Iterable[str]) -> Kinds:
    kinds = tuple(sorted({item for item in items if item not in RANK}))
    check_tool_kinds(len(kinds))
    return kinds


def start_of(crack: Crack, kinds: Kinds) -> Start:
    card, way = arithmetic.NO_CARD, FACE_DOWN
    if crack.line:
        last = crack.line[-1]
        linked = LINK_IDS.index(last.link.id) if last.link else UNLINKED
        card, way = PLACES[last.card], FACE_DOWN if last.slipped else linked
    tools = _bits(crack.tools, kinds)
    at = Position(
        crack.dial, crack.turns, crack.chain, card, way, tools, crack.slipped, crack.tools_spent
    )
    return Start(at, _coded(crack.hand, kinds), _coded(crack.deck, kinds), crack.dealt)


def _coded(items: Iterable[str], kinds: Kinds) -> Ints:
    codes = [PLACES[item] if item in RANK else CARDS + kinds.index(item) for item in items]
    return np.array(codes, np.int64)


def _bits(tools: Iterable[str], kinds: Kinds) -> int:
    return sum(1 << kinds.index(tool) for tool in tools)


def tables_for(crack: Crack, kinds: Kinds, standing_cut: int) -> Tables:
    bare, cut = Crack(crack.house, _ANY_VAULT, 0, crack.in_force, ()), crack.house.cut
    kit = _kit(bare, kinds)
    longest = crack.chain + kit.most_gained * (len(crack.hand) + len(crack.deck) + 1)
    return Tables(
        limits=_limits(bare, kinds, crack.vault, crack.number),
        joins=kit.joins,
        steps=kit.steps,
        stages=kit.stages,
        by_distance=np.array([*cut.precision, 0], np.int64) + standing_cut,
        by_chain=_by_chain(cut, longest),
        on_call=kit.on_call,
    )


@lru_cache(maxsize=256)
def _by_chain(cut: Cut, longest: int) -> Ints:
    return np.array([cut.for_chain(links) for links in range(longest + 1)], np.int64)


class _Subsets(NamedTuple):
    """A table differs only with the tools that bear on it, so it has a row for each set of them."""

    tools: list[int]
    """By row."""
    rows: list[int]
    """By the tools at work."""


@lru_cache(maxsize=256)
def _subsets(bearing: int, kinds: int) -> _Subsets:
    tools = sorted({at_work & bearing for at_work in range(1 << kinds)})
    return _Subsets(tools, [tools.index(at_work & bearing) for at_work in range(1 << kinds)])


def _bearing_on(keys: Sequence[str], bare: Crack, kinds: Kinds) -> _Subsets:
    tools = [it for it in kinds if bare.house.gear[it].effect.uses_any(keys)]
    return _subsets(_bits(tools, kinds), len(kinds))


def _equipped(bare: Crack, kinds: Kinds, tools: int) -> Crack:
    return bare.with_tools(tuple(tool for bit, tool in enumerate(kinds) if tools >> bit & 1))


@lru_cache(maxsize=256)
def _limits(bare: Crack, kinds: Kinds, vault: Vault, number: int) -> Ints:
    gear, kit = bare.house.gear, _kit(bare, kinds)
    used = (key for tool in kinds for key in gear[tool].effect.keys_in_use)
    shaping = [key for key in used if key not in (*CARD_KEYS, *CALL_KEYS, *LINK_KEYS)]
    subsets, crack = _bearing_on(shaping, bare, kinds), replace(bare, vault=vault, number=number)
    rows = np.array([_row(_equipped(crack, kinds, tools)) for tools in subsets.tools], np.int64)
    lasting = _bits((tool for tool in kinds if gear[tool].lasts == "crack"), kinds)
    still_at_work = np.arange(1 << len(kinds)) & lasting
    return np.column_stack([rows[subsets.rows], still_at_work, kit.join_rows, kit.step_rows])


def _row(crack: Crack) -> list[int]:
    check_hand(crack.hand_size)
    row = {
        arithmetic.NUMBER: crack.number,
        arithmetic.BAND: crack.band,
        arithmetic.GAP: crack.gap,
        arithmetic.PAR: crack.par,
        arithmetic.HAND: crack.hand_size,
        arithmetic.SLIPS: crack.slips_left,
        arithmetic.NEVER_STOPS: crack.effect.alarm_never_stops,
        arithmetic.MOST_DEALT: _NO_LIMIT if crack.left_to_deal is None else crack.left_to_deal,
    }
    return [row[column] for column in sorted(row)]


class _Kit(NamedTuple):
    """What follows from the crew, the complication and the kinds of tool, on any dial."""

    joins: Joins
    join_rows: list[int]
    steps: Steps
    step_rows: list[int]
    stages: Ints
    on_call: Effects
    most_gained: int


@lru_cache(maxsize=256)
def _kit(bare: Crack, kinds: Kinds) -> _Kit:
    entries = bare.house.entries
    sources = [(0, entries[source].effect) for source in bare.in_force]
    sources += [(_bits([tool], kinds), entries[tool].effect) for tool in kinds]
    stages, stage_table = _stages([effect.when for _, effect in sources if effect.when])
    linking = _bearing_on(LINK_KEYS, bare, kinds)
    moving = _bearing_on((*CARD_KEYS, *LINK_KEYS), bare, kinds)
    links = [_equipped(bare, kinds, tools).links for tools in linking.tools]
    multipliers = np.array(list(map(_multipliers, links)), np.int64)
    steps = arithmetic.steps_of(
        _effects(sources, CARD_KEYS, stages),
        np.array(moving.tools, np.int64),
        multipliers[[linking.rows[tools] for tools in moving.tools]],
    )
    return _Kit(
        joins=np.stack(list(map(_joins, links))),
        join_rows=linking.rows,
        steps=steps,
        step_rows=moving.rows,
        stages=stage_table,
        on_call=_effects(sources, CALL_KEYS, stages),
        most_gained=1 + sum(effect.chain_add for _, effect in sources),
    )


def _stages(conditions: list[When]) -> tuple[Stages, Ints]:
    """The cases that these conditions tell apart, and which of them each chain and turn is."""
    chains = sorted({0, *(when.chain_at_least for when in conditions)})
    by_par = any(when.par for when in conditions)
    pars = (True, not by_par)
    stages = tuple(dict.fromkeys((chain, within) for chain in chains for within in pars))
    reached = [max(it for it in chains if it <= chain) for chain in range(chains[-1] + 1)]
    table = [[stages.index((chain, within)) for within in pars] for chain in reached]
    return stages, np.array(table, np.int64)


def _effects(sources: list[tuple[int, Effect]], keys: Sequence[str], stages: Stages) -> Effects:
    """Those that use any of these keys, each after the tool that it needs."""
    bearing = [(needs, effect) for needs, effect in sources if effect.uses_any(keys)]
    values = ([needs, *(getattr(effect, key) for key in keys)] for needs, effect in bearing)
    rows = [[arithmetic.UNSET if value is None else value for value in row] for row in values]
    holds = [_holds(effect.when or When(), stages) for _, effect in bearing]
    return Effects(
        np.array(rows, np.int64).reshape(len(bearing), 1 + len(keys)),
        np.array(holds, np.bool_).reshape(len(bearing), len(stages), WAYS, CARDS),
    )


@lru_cache(maxsize=256)
def _holds(when: When, stages: Stages) -> Holds:
    links = dict(enumerate(LINK_IDS))
    moments = (
        Moment(None if way == FACE_DOWN else card, links.get(way), chain, within_par)
        for chain, within_par in stages
        for way in range(WAYS)
        for card in RANK
    )
    return np.fromiter(map(when.holds, moments), np.bool_).reshape(len(stages), WAYS, CARDS)


def _multipliers(links: tuple[Link, ...]) -> list[int]:
    # Of two links of a kind the first fires, so it is entered last.
    by_way = {LINK_IDS.index(link.id): link.multiplier for link in reversed(links)}
    return [(by_way | {UNLINKED: 1, OPENING: 1}).get(way, 0) for way in range(WAYS)]


@lru_cache(maxsize=256)
def _joins(links: tuple[Link, ...]) -> Joins:
    joins = np.full((CARDS + 1, CARDS), UNLINKED, np.int8)
    joins[arithmetic.NO_CARD] = OPENING
    for link in reversed(links):
        joins[:CARDS][_joined_by(link)] = LINK_IDS.index(link.id)
    return joins


@lru_cache(maxsize=32)
def _joined_by(link: Link) -> Holds:
    return np.array([[link.joins(last, card) for card in RANK] for last in RANK])


def plain_travels(tables: Tables) -> Ints:
    """How far each card moves the dial early in a line, with no link and no tool."""
    return np.array(tables.steps[0, 0, UNLINKED] >> arithmetic.TRAVEL_SHIFT, np.int64)
