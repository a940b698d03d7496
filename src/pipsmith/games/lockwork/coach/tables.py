"""A crack as the kernel's arrays. Every entry is read off the rules' own `Crack`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach import kernel
from pipsmith.games.lockwork.coach.kernel import CARDS, Position, Start, Steps, Tables
from pipsmith.games.lockwork.coach.limits import check_hand, check_tool_kinds
from pipsmith.games.lockwork.rules.cards import RANK, is_red
from pipsmith.games.lockwork.rules.crack import Crack, Laid
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.house import Cut, House, Vault
from pipsmith.games.lockwork.rules.links import Link
from pipsmith.kernels import Ints

_FARTHEST = 2**29
"""Travel is clipped to fit 32 bits, far past any dial's number."""
_NO_LIMIT = 2**62
_PLACES = {card: place for place, card in enumerate(RANK)}
_RANKS_AND_COLOURS = [(RANK[card], is_red(card)) for card in RANK]
_DISTINCT = dict(zip(_RANKS_AND_COLOURS, RANK, strict=True))
"""Links apart, travel goes by rank and colour, so it is worked out for only half of the cards."""
_PLACE_IN_DISTINCT = np.array([list(_DISTINCT).index(each) for each in _RANKS_AND_COLOURS])
_ANY_HOUSE = cast(House, None)
"""Travel reads only a crack's effect, so its tables are shared between houses."""
_ANY_LINE = (Laid("AS"),)
_ANY_VAULT = Vault(1, range(1), 0, 0)

Kinds = tuple[str, ...]
"""The tools that a crack can meet, in the order of their bits."""


def kinds_in(items: Iterable[str]) -> Kinds:
    kinds = tuple(sorted({item for item in items if item not in RANK}))
    check_tool_kinds(len(kinds))
    return kinds


def start_of(crack: Crack, kinds: Kinds) -> Start:
    last = _PLACES[crack.line[-1].card] if crack.line else kernel.OPENING
    tools = _bits(crack.tools, kinds)
    at = Position(crack.dial, crack.turns, crack.chain, last, tools, crack.slipped)
    return Start(at, _coded(crack.hand, kinds), _coded(crack.deck, kinds), crack.dealt)


def _coded(items: Iterable[str], kinds: Kinds) -> Ints:
    codes = [_PLACES[item] if item in RANK else CARDS + kinds.index(item) for item in items]
    return np.array(codes, np.int64)


def tables_for(crack: Crack, kinds: Kinds, standing_cut: int) -> Tables:
    bare = Crack(crack.house, _ANY_VAULT, 0, crack.in_force, ())
    longest = crack.chain + len(crack.hand) + len(crack.deck) + 1
    cut = crack.house.cut
    by_distance = np.array([*cut.precision, 0], np.int64) + standing_cut
    limits = _limits(bare, kinds, crack.vault, crack.number)
    _, steps = _equipped(bare, kinds)
    return Tables(steps, limits, by_distance, _by_chain(cut, longest))


def plain_travels(effect: Effect) -> dict[str, int]:
    """How far each card moves the dial in the middle of a line, with no link."""
    travels = _steps(effect, ())[kernel.PLAIN] >> kernel.TRAVEL_SHIFT
    return dict(zip(RANK, travels.tolist(), strict=True))


def _bits(tools: Iterable[str], kinds: Kinds) -> int:
    return sum(1 << kinds.index(tool) for tool in tools)


@lru_cache(maxsize=128)
def _by_chain(cut: Cut, longest: int) -> Ints:
    return np.array([cut.for_chain(links) for links in range(longest + 1)], np.int64)


@lru_cache(maxsize=256)
def _limits(bare: Crack, kinds: Kinds, vault: Vault, number: int) -> Ints:
    cracks, _ = _equipped(bare, kinds)
    rows = [_row(replace(crack, vault=vault, number=number), kinds) for crack in cracks]
    return np.array([[row[column] for column in sorted(row)] for row in rows], np.int64)


def _row(crack: Crack, kinds: Kinds) -> dict[int, int]:
    check_hand(crack.hand_size)
    return {
        kernel.NUMBER: crack.number,
        kernel.BAND: crack.band,
        kernel.GAP: crack.gap,
        kernel.PAR: crack.par,
        kernel.HAND: crack.hand_size,
        kernel.SLIPS: crack.slips_left,
        kernel.NEVER_STOPS: crack.effect.alarm_never_stops,
        kernel.MOST_DEALT: _NO_LIMIT if crack.left_to_deal is None else crack.left_to_deal,
        kernel.EXACT_CUT: crack.effect.exact_add,
        kernel.LASTING_TOOLS: _bits(crack.lasting_tools, kinds),
    }


@lru_cache(maxsize=64)
def _equipped(bare: Crack, kinds: Kinds) -> tuple[list[Crack], Steps]:
    """The crack under each set of tools, and the steps of them all."""
    cracks = [
        bare.with_tools(tuple(tool for bit, tool in enumerate(kinds) if tools >> bit & 1))
        for tools in range(1 << len(kinds))
    ]
    return cracks, np.stack([_steps(crack.effect, crack.links) for crack in cracks])


@lru_cache(maxsize=2048)
def _steps(effect: Effect, links: tuple[Link, ...]) -> Steps:
    opening = Crack(_ANY_HOUSE, _ANY_VAULT, 0, (), (), effect=effect, links=links)
    later = replace(opening, line=_ANY_LINE)
    steps = np.empty((kernel.PLAIN + 1, CARDS), np.int32)
    steps[:] = _step_row(later, None)
    steps[kernel.OPENING] = _step_row(opening, None)
    # Of the links that join two cards the first fires, so it is written last.
    for link in reversed(links):
        np.copyto(steps[:CARDS], _step_row(later, link), where=_joins(link))
    return steps


def _step_row(crack: Crack, link: Link | None) -> Steps:
    travels = np.array([crack.travel(card, link) for card in _DISTINCT.values()], float)
    clipped = np.array(travels.clip(-_FARTHEST, _FARTHEST)[_PLACE_IN_DISTINCT], np.int32)
    return clipped << kernel.TRAVEL_SHIFT | (kernel.LINKED if link else 0)


@lru_cache(maxsize=32)
def _joins(link: Link) -> NDArray[np.bool_]:
    return np.array([[link.joins(last, card) for card in RANK] for last in RANK])
