"""Whole games of Lock In at speed, for the lab.

The opening roll is rolled die by die. A later roll matters only by its matches (none, one or
more), so it is one draw from their exact odds. A bot is a table of when it presses.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.games.lockin.coach import bots
from pipsmith.games.lockin.coach.coverage import SIMULATOR, SOLVERS
from pipsmith.games.lockin.coach.duel import DuelPolicy, duel_policy, packed
from pipsmith.games.lockin.coach.solo import solo_policy, tabulate
from pipsmith.games.lockin.coach.tables import Ints, tables_for
from pipsmith.games.lockin.rules.house import House
from pipsmith.games.lockin.rules.state import STOP, LockIn
from pipsmith.kernels import Tape, below, game_key, has, next_luck, next_seat, note, only, step
from pipsmith.kernels.compiler import compiled
from pipsmith.kernels.counting import DECISIONS, NOBODY, SHARED, STEPS, end_game, end_turn, store

BOTS = ("random", "casual", "best")
_RANDOM, _CASUAL, _BEST = range(len(BOTS))

_OWN = ("spent", "earned", "released", "left", "points", "perfect", "any_perfect", "broke")
_SPENT, _EARNED, _RELEASED, _LEFT, _POINTS, _PERFECT, _ANY_PERFECT, _BROKE, _ASIDE = range(
    len(SHARED), len(SHARED) + len(_OWN) + 1
)

_DRAWS = 2**31


class _Rules(NamedTuple):
    dice: int
    sides: int
    rounds: int
    chip_points: int
    key_per_point: int
    first_pile: int
    cutoffs: Ints
    """[aside, 0 or 1]: a draw from here up is one match or more, or two or more."""
    points: Ints
    in_play: Ints
    pile_keys: Ints
    earn: Ints
    spend: Ints
    release: Ints


def takes(start: LockIn, names: Sequence[str]) -> bool:
    """For three or more, `best` has no table: it solves each turn afresh."""
    tabled = set(BOTS) if start.players <= 2 else set(BOTS) - {"best"}
    return set(names) <= tabled and covered(start, SIMULATOR, SOLVERS)


def play(
    start: LockIn, names: Sequence[str], seed: int, games: range, cap: int, tape: Tape = None
) -> dict[str, Ints]:
    house, seats = start.house, range(start.players)
    columns = [*SHARED, *_OWN, *(f"aside.{aside}" for aside in range(1, house.dice + 1))]
    columns += [f"{kind}.{seat}" for kind in ("score", "won") for seat in seats]
    counts = np.empty((len(columns), len(games)), np.int64)
    best = _best(house, start.rounds, start.players if "best" in names else 1)
    kinds = np.array([BOTS.index(name) for name in names], np.int64)
    rules, casual = _rules(house, start.rounds), _casual(house)
    _play_games(rules, kinds, casual, best, seed, games.start, games.step, cap, counts, tape)
    return dict(zip(columns, counts, strict=True))


@lru_cache(maxsize=256)
def _rules(house: House, rounds: int) -> _Rules:
    tables = tables_for(house)
    cutoffs = (tables.odds.cumsum(axis=1)[:, :2] * _DRAWS).round().astype(np.int64)
    numbers = house.dice, house.sides, rounds, house.chip_points, tables.key_per_point
    piles = tables.in_play, tables.pile_keys, tables.earn, tables.spend, tables.release
    return _Rules(*numbers, tables.first_pile, cutoffs, tables.points, *piles)


@lru_cache(maxsize=256)
def _casual(house: House) -> Ints:
    """By pile, as `DuelPolicy` packs it. The bot itself is asked."""
    return packed(tabulate(house, 1, lambda state: bots.casual(state, Random()) != STOP)[0])


@lru_cache(maxsize=32)
def _best(house: House, rounds: int, players: int) -> DuelPolicy:
    if players == 2:
        return duel_policy(house, rounds)
    # Alone, it is a duel's policy that heeds neither the lead nor the rival.
    turns = np.array([packed(turn) for turn in solo_policy(house, rounds)])
    level = np.zeros(rounds, np.int64)
    return DuelPolicy(turns[:, None].copy(), np.arange(rounds, dtype=np.int64), level, level)


@step
def _open(rules: _Rules, kind: int, luck: int, counts: Ints, tape: Tape) -> int:
    """Gives the luck that is left."""
    showing = faces = 0
    for _ in range(rules.dice):
        luck = next_luck(luck)
        face = below(luck, rules.sides)
        faces += 1 - has(showing, face)
        showing |= only(face)
        note(tape, face + 1)
    luck = next_luck(luck)
    if faces > 1:
        note(tape, below(luck, faces) if kind == _RANDOM else 0)
    counts[STEPS] += 1 + (faces > 1)
    counts[DECISIONS] += faces > 1
    return luck


@step
def _situation(rules: _Rules, missed: int, spent: int, aside: int) -> int:
    """Its bit among a pile's presses, as `DuelPolicy` packs them."""
    return (2 * missed + spent) * rules.dice + aside


@step
def _rank_key(rules: _Rules, score: int, pile: int) -> int:
    return int(score * rules.key_per_point + rules.pile_keys[pile])


@step
def _press_on(
    rules: _Rules,
    kind: int,
    presses: Ints,
    needed: int,
    pile: int,
    luck: int,
    counts: Ints,
    tape: Tape,
) -> tuple[int, int, int]:
    """The rest of a turn: gives its points, the pile and the luck.

    A `needed` rank key above 0 overrules the table after a miss: spend if stopping is below it.
    """
    aside, spent, missed, rolls, choices, paid, earned = 1, 0, 0, 0, 0, 0, 0
    while True:
        press = has(presses[pile], _situation(rules, missed, spent, aside))
        if kind == _RANDOM:
            luck = next_luck(luck)
            press = below(luck, 2)
        elif needed > 0 and missed:
            press = _rank_key(rules, rules.points[spent, aside], pile) < needed
        choices += 1
        note(tape, 1 - press)
        if not press:
            break
        pile = rules.spend[pile] if missed else pile
        spent, paid, rolls = spent | missed, paid + missed, rolls + 1
        luck = next_luck(luck)
        draw = below(luck, _DRAWS)
        hit, double = int(draw >= rules.cutoffs[aside, 0]), int(draw >= rules.cutoffs[aside, 1])
        note(tape, hit + double)
        richer = rules.earn[pile] if double else pile
        earned += richer != pile
        pile, aside, missed = richer, aside + hit, 1 - hit
        full, cannot_pay = aside == rules.dice, missed > rules.in_play[pile]
        if full | cannot_pay:
            counts[_BROKE] += missed
            break
    if aside == rules.dice:
        counts[_RELEASED] += rules.release[pile] != pile
        counts[_PERFECT] += 1 - spent
        pile = rules.release[pile]
    counts[STEPS] += rolls + choices
    counts[DECISIONS] += choices
    counts[_SPENT] += paid
    counts[_EARNED] += earned
    counts[_ASIDE + aside - 1] += 1
    counts[_POINTS] += rules.points[spent, aside]
    return rules.points[spent, aside], pile, luck


@step
def _total(rules: _Rules, scores: Ints, piles: Ints, seat: int) -> int:
    return int(scores[seat] + rules.in_play[piles[seat]] * rules.chip_points)


@step
def _leader(rules: _Rules, scores: Ints, piles: Ints) -> int:
    leader, most = NOBODY, -1
    for seat in range(len(scores)):
        total = _total(rules, scores, piles, seat)
        leader = seat if total > most else NOBODY if total == most else leader
        most = max(most, total)
    return leader


@step
def _top_key(rules: _Rules, scores: Ints, piles: Ints, seats: int) -> int:
    """Of the first so many seats."""
    top = 0
    for seat in range(seats):
        top = max(top, _rank_key(rules, scores[seat], piles[seat]))
    return top


@step
def _finish(rules: _Rules, scores: Ints, piles: Ints, counts: Ints, leaders: Ints) -> None:
    players, winners = len(scores), 0
    top, first = _top_key(rules, scores, piles, players), _ASIDE + rules.dice
    for seat in range(players):
        won = int(_rank_key(rules, scores[seat], piles[seat]) == top)
        counts[first + seat] = _total(rules, scores, piles, seat)
        counts[first + players + seat] = won
        counts[_LEFT] += rules.in_play[piles[seat]]
        winners |= won * only(seat)
    end_game(counts, leaders, winners)


@compiled
def _play_games(
    rules: _Rules,
    kinds: Ints,
    casual: Ints,
    best: DuelPolicy,
    seed: int,
    first: int,
    stride: int,
    cap: int,
    columns: Ints,
    tape: Tape,
) -> None:
    players, length = len(kinds), len(kinds) * rules.rounds
    scores, piles = np.zeros(players, np.int64), np.zeros(players, np.int64)
    leaders = np.full(length + 1, NOBODY, np.int64)
    counts = np.zeros(len(columns), np.int64)
    for game in range(columns.shape[1]):
        luck, seat = game_key(seed, first + game * stride), 0
        scores[:], piles[:] = 0, rules.first_pile
        for turn in range(min(length, cap)):
            kind, presses, needed = kinds[seat], casual, 0
            if kind == _BEST:
                rival = players - 1 - seat
                lead = min(max(scores[seat] - scores[rival], best.lowest[turn]), best.highest[turn])
                column = best.start[turn] + lead - best.lowest[turn]
                presses = best.presses[column, piles[rival] if players > 1 else 0]
            elif turn == length - 1 and players > 1:
                banked = scores[seat] * rules.key_per_point
                needed = max(1, _top_key(rules, scores, piles, seat) - banked)
            luck = _open(rules, kind, luck, counts, tape)
            points, piles[seat], luck = _press_on(
                rules, kind, presses, needed, piles[seat], luck, counts, tape
            )
            scores[seat] += points
            seat = next_seat(seat, players)
            end_turn(counts, leaders, NOBODY if seat else _leader(rules, scores, piles))
        counts[_ANY_PERFECT] = counts[_PERFECT] > 0
        if length <= cap:
            _finish(rules, scores, piles, counts, leaders)
        store(counts, columns, game)
