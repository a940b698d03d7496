"""A crack as the kernel's arrays. Every entry is read off the rules' own `Crack`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.kernel import (
    CARDS,
    OPENING,
    PLAIN,
    Ints,
    Position,
    Steps,
    Tables,
)
from pipsmith.games.lockwork.coach.limits import TooLarge as TooLarge
from pipsmith.games.lockwork.coach.limits import check_hand, check_tool_kinds
from pipsmith.games.lockwork.rules.cards import RANK, is_red
from pipsmith.games.lockwork.rules.crack import Crack, Laid
from pipsmith.games.lockwork.rules.effects import Effect, Link
from pipsmith.games.lockwork.rules.house import Cut, House, Vault

_FARTHEST = 2**29
"""Travel is clipped to fit 32 bits, far past any dial's number."""
_NO_LIMIT = 2**62
_PLACES = {card: place for place, card in enumerate(RANK)}
_UNLIKE = list({(RANK[card], is_red(card)): card for card in RANK}.values())
"""Links apart, travel goes by rank and colour, so one card stands for two."""
_LIKE = np.array(
    [[(RANK[it], is_red(it)) for it in _UNLIKE].index((RANK[card], is_red(card))) for card in RANK]
)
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


def coded(items: Iterable[str], kinds: Kinds) -> Ints:
    codes = [_PLACES[item] if item in RANK else CARDS + kinds.index(item) for item in items]
    return np.array(codes, np.int64)


def position(crack: Crack, kinds: Kinds) -> Position:
    last = _PLACES[crack.line[-1].card] if crack.line else OPENING
    slipped = sum(laid.slipped for laid in crack.line)
    return crack.dial, crack.turns, crack.chain, last, _bits(crack.tools, kinds), slipped


def tables_for(crack: Crack, kinds: Kinds, standing_cut: int) -> Tables:
    bare = Crack(crack.house, _ANY_VAULT, 0, crack.in_force, ())
    longest = crack.chain + len(crack.hand) + len(crack.deck) + 1
    cut = crack.house.cut
    by_distance = np.array([*cut.precision, 0], np.int64) + standing_cut
    limits = _limits(bare, kinds, crack.vault, crack.number)
    return Tables(_equipped(bare, kinds)[1], limits, by_distance, _by_chain(cut, longest))


def plain_travels(effect: Effect) -> dict[str, int]:
    """How far each card moves the dial in the middle of a line, with no link."""
    return dict(zip(RANK, (_steps(effect, ())[PLAIN] >> 1).tolist(), strict=True))


def _bits(tools: Iterable[str], kinds: Kinds) -> int:
    return sum(1 << kinds.index(tool) for tool in tools)


@lru_cache(maxsize=128)
def _by_chain(cut: Cut, longest: int) -> Ints:
    return np.array([cut.for_chain(links) for links in range(longest + 1)], np.int64)


@lru_cache(maxsize=256)
def _limits(bare: Crack, kinds: Kinds, vault: Vault, number: int) -> Ints:
    rows = []
    for equipped in _equipped(bare, kinds)[0]:
        crack = replace(equipped, vault=vault, number=number)
        check_hand(crack.hand_size)
        dealt, effect = crack.left_to_deal, crack.effect
        lasting = (tool for tool in crack.tools if crack.house.gear[tool].lasts == "crack")
        rows.append(
            (
                *(number, crack.band, crack.gap, crack.par, crack.hand_size, crack.slips_left),
                *(effect.alarm_never_stops, _NO_LIMIT if dealt is None else dealt),
                *(effect.exact_add, _bits(lasting, kinds)),
            )
        )
    return np.array(rows, np.int64)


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
    steps = np.empty((CARDS + 2, CARDS), np.int32)
    steps[:] = 2 * _travels(later, None)
    steps[OPENING] = 2 * _travels(opening, None)
    # Of the links that join two cards the first fires, so it is written last.
    for link in reversed(links):
        np.copyto(steps[:CARDS], 2 * _travels(later, link) + 1, where=_joins(link))
    return steps


def _travels(crack: Crack, link: Link | None) -> Steps:
    travels = np.array([crack.travel(card, link) for card in _UNLIKE], float)
    return np.array(travels.clip(-_FARTHEST, _FARTHEST)[_LIKE], np.int32)


@lru_cache(maxsize=32)
def _joins(link: Link) -> NDArray[np.bool_]:
    return np.array([[link.joins(last, card) for card in RANK] for last in RANK])
