"""What `steady` takes a member or a tool to be worth: by its effect, whatever it costs.

The published prices were set by simulation, so a published effect is worth its published price.
Any other gets a rough figure from its keys, on the same scale.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import log2
from statistics import fmean
from typing import Any

from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.catalogue import Member, Tool, lasts
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.idle_keys import working
from pipsmith.games.lockwork.rules.links import Link

Ware = Member | Tool


def _fading(first: float) -> Callable[[int], float]:
    """Worth this for 1, with less for each further one. A loss counts as much against."""
    return lambda amount: first * log2(1 + abs(amount)) * (1 if amount > 0 else -1)


KEYS: dict[str, Callable[[Any], float]] = {
    "start_add": lambda more: 4 * more,
    "band_add": _fading(56),
    "gap_add": _fading(12),
    "par_add": _fading(22),
    "hand_add": _fading(100),
    "slips": lambda slips: 42 + 4 * slips,
    "card_drift": lambda more: 10 * min(more, 5),
    "value_times": lambda times: 60 / (times - 1),
    "applications": lambda times: 60 / (times - 1),
    "unlinked_times": lambda times: 40 / (times - 1),
    "first_card_times": lambda times: 36 * log2(times),
    "red_divide": lambda divisor: 60 * (1 - 1 / divisor),
    "red_times": lambda times: -28 * log2(times),
    "red_goes_up": lambda _: 90,
    "reverse": lambda _: 0,
    "face_value": lambda value: 3 * (value - 12),
    "alarm_never_stops": lambda _: -60,
    "deal_par_plus": lambda beyond: -600 / (beyond + 2),
    "chain_add": lambda more: 200 * more,
    "standing_add": lambda cut: 8 * cut,
    "exact_add": lambda cut: 3.2 * cut,
    "chain_extra_percent": lambda percent: 2.2 * percent,
    "tool_cut": lambda cut: 4.6 * cut,
    "spare_turn_cut": lambda cut: 12 * cut,
}
"""For a member with no condition, in about edition 2's prices. Big multipliers overshoot."""
_A_LINK, _PAIRS_JOINED = 30, 300
"""A link is worth the first, and the second times the share of pairs that it alone joins."""
_A_MOMENT = 0.5
"""How often a condition on the link, the chain or par is taken to hold."""
_ONE_CARD = 0.4
"""Of a tool that lasts the crack."""
_A_WAY_BACK = 60
"""Reversing is worth this only on a card of the player's choice."""


@lru_cache(maxsize=64)
def worths(crew: tuple[Member, ...], tools: tuple[Tool, ...]) -> dict[str, float]:
    """By id. One that does no good is worth 0."""
    ids = {each.id for each in (*crew, *tools)}
    nearest = min(_editions(), key=lambda house: len(ids ^ {*house.members, *house.gear}))
    return _priced_like(crew, nearest.crew) | _priced_like(tools, nearest.tools)


@cache
def _editions() -> list[House]:
    return [first_state({}, edition).house for edition in GAME.editions]


def _priced_like(wares: Sequence[Ware], published: Sequence[Ware]) -> dict[str, float]:
    useful = [each for each in published if rough_worth(each)]
    prices = {(each.effect, lasts(each)): each.price for each in useful}
    scale = sum(prices.values()) / sum(map(rough_worth, useful))
    return {it.id: prices.get((it.effect, lasts(it)), scale * rough_worth(it)) for it in wares}


def rough_worth(ware: Ware) -> float:
    effect = working(ware.effect, lasts(ware))
    total = sum(KEYS[key](getattr(effect, key)) for key in effect.keys_in_use if key in KEYS)
    total = total * _how_often(effect.when or When()) + _of_link(effect)
    if lasts(ware) == "card":
        total = _ONE_CARD * (total + _A_WAY_BACK * effect.reverse)
    return max(0.0, total)


def _how_often(when: When) -> float:
    moments = sum(map(bool, (when.link, when.chain_at_least, when.par)))
    return fmean(map(when.fits, RANK)) * _A_MOMENT**moments


def _of_link(effect: Effect) -> float:
    if not effect.link:
        return 0
    if effect.link in ("twin", "smooth"):
        return _A_LINK * log2(effect.multiplier)
    return _A_LINK + _PAIRS_JOINED * _share_joined(Link(effect.link, 1))


@cache
def _share_joined(link: Link) -> float:
    always = (Link("twin", 1), Link("smooth", 1))
    return fmean(
        link.joins(last, card) and not any(each.joins(last, card) for each in always)
        for last in RANK
        for card in RANK
    )
