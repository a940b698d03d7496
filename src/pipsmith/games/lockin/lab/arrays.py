"""A game's rules and its bots' plans as plain arrays, for kernels."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from pipsmith.games.lockin.coach.bots import casual
from pipsmith.games.lockin.coach.duel import DuelPolicy, duel_policy, packed
from pipsmith.games.lockin.coach.rivals import LOT_WEIGHTS, LOTS, likely_reach
from pipsmith.games.lockin.coach.solo import solo_policy, tabulate
from pipsmith.games.lockin.coach.tables import Floats, Ints, Tables, own_house, seat_tables, stacked
from pipsmith.games.lockin.rules.house import House
from pipsmith.games.lockin.rules.state import STOP, LockIn

DRAWS = 2**31
THE_LEADER = -1
BOTS = ("random", "casual", "steady", "best")
RANDOM, BEST = BOTS.index("random"), BOTS.index("best")


class Rules(NamedTuple):
    """Named as in `Tables`. What that has by pile is here [seat, pile]."""

    dice: int
    sides: int
    rounds: int
    chip_points: int
    key_per_point: int
    starters: Ints
    """By round: a seat, or THE_LEADER."""
    first_scores: Ints
    first_piles: Ints
    cutoffs: Ints
    """[aside, 0 or 1]: a draw from here up is one match or more, or two or more."""
    points: Ints
    in_play: Ints
    reserve: Ints
    pile_keys: Ints
    earn: Ints
    spend: Ints
    release: Ints
    after_roll: Ints
    """[seat, pile, a chip is spent, one is then earned]. One look-up is quicker than two."""


class Field(NamedTuple):
    """What `best` solves a turn from, with three players or more."""

    least: int
    most: int
    odds: Floats
    pile_counts: Ints
    reach: Floats
    """Every `likely_reach`, end to end."""
    start: Ints
    """[seat, turns left, after you]: where each begins."""
    key_counts: Ints
    """[seat, turns left]."""
    lots: Floats
    lot_weights: Floats


class Bots(NamedTuple):
    kinds: Ints
    """By seat: a place in BOTS."""
    habits: Ints
    duel: DuelPolicy
    field: Field
    solved: Ints
    """By pile: room for the presses that `best` solves for one turn."""


NO_DUEL = DuelPolicy(np.zeros((0, 0, 0), np.int64), *np.zeros((3, 0, 0), np.int64))
NO_FIELD = Field(
    0, 0, np.zeros((0, 0)), np.zeros(0, np.int64), np.zeros(0),
    np.zeros((0, 0, 0), np.int64), np.zeros((0, 0), np.int64), LOTS, LOT_WEIGHTS,
)  # fmt: skip
"""Empty, and of the usual types, so that one compiled kernel serves every table."""

duel_of = lru_cache(maxsize=32)(duel_policy)


@lru_cache(maxsize=256)
def rules_of(start: LockIn) -> Rules:
    house, seats = start.house, [seat_tables(start.house, seat) for seat in range(start.players)]
    starters = [house.starters(number + 1, start.players) for number in range(start.rounds)]
    return Rules(
        dice=house.dice,
        sides=house.sides,
        rounds=start.rounds,
        chip_points=house.chip_points,
        key_per_point=seats[0].key_per_point,
        starters=np.array([THE_LEADER if len(each) > 1 else each[0] for each in starters]),
        first_scores=np.array(start.scores),
        first_piles=np.array([tables.first_pile for tables in seats]),
        cutoffs=(seats[0].odds.cumsum(axis=1)[:, :2] * DRAWS).round().astype(np.int64),
        points=seats[0].points,
        in_play=stacked([tables.in_play for tables in seats]),
        reserve=stacked([np.array([chips.reserve for chips in each.piles]) for each in seats]),
        pile_keys=stacked([tables.pile_keys for tables in seats]),
        earn=stacked([tables.earn for tables in seats]),
        spend=stacked([tables.spend for tables in seats]),
        release=stacked([tables.release for tables in seats]),
        after_roll=stacked([_after_roll(tables) for tables in seats]),
    )


def _after_roll(tables: Tables) -> Ints:
    paid = np.stack([np.arange(len(tables.piles)), tables.spend], axis=-1)
    return np.stack([paid, tables.earn[paid]], axis=-1)


def bots_of(start: LockIn, names: Sequence[str]) -> Bots:
    kinds = np.array([BOTS.index(name) for name in names], np.int64)
    habits, duel, field = habits_of(start, tuple(names)), NO_DUEL, NO_FIELD
    if "best" in names and start.players == 2:
        duel = duel_of(start.house, start.rounds)
    elif "best" in names and start.players > 2:
        field = field_of(start)
    return Bots(kinds, habits, duel, field, np.zeros(habits.shape[-1], np.int64))


@lru_cache(maxsize=256)
def habits_of(start: LockIn, names: tuple[str, ...]) -> Ints:
    """[seat, round, pile]: how each bot presses with no heed to its rivals, `packed`."""
    houses = [own_house(start.house, seat) for seat in range(start.players)]
    habits = [_for_points if name in ("steady", "best") else _casual for name in names]
    return stacked([habit(own, start.rounds) for habit, own in zip(habits, houses, strict=True)])


@lru_cache(maxsize=256)
def _casual(house: House, rounds: int) -> Ints:
    """The bot itself is asked."""
    turn = packed(tabulate(house, 1, lambda state: casual(state, Random()) != STOP)[0])
    return np.tile(turn, (rounds, 1))


@lru_cache(maxsize=256)
def _for_points(house: House, rounds: int) -> Ints:
    return np.array([packed(turn) for turn in solo_policy(house, rounds)])


@lru_cache(maxsize=8)
def field_of(start: LockIn) -> Field:
    seats = [seat_tables(start.house, seat) for seat in range(start.players)]
    starts = np.zeros((start.players, start.rounds + 1, 2), np.int64)
    key_counts = np.zeros(starts.shape[:2], np.int64)
    parts, size = [], 0
    for house in dict.fromkeys(tables.house for tables in seats):
        alike = [tables.house == house for tables in seats]
        for left, after_you in np.ndindex(starts.shape[1:]):
            chances = likely_reach(house, left, after_you=bool(after_you))
            starts[alike, left, after_you], key_counts[alike, left] = size, chances.shape[1]
            parts.append(chances.ravel())
            size += chances.size
    first, pile_counts = seats[0], np.array([len(tables.piles) for tables in seats])
    reach, weights = np.concatenate(parts), LOT_WEIGHTS / LOT_WEIGHTS.sum()
    return Field(
        first.least, first.most, first.odds, pile_counts, reach, starts, key_counts, LOTS, weights
    )
