"""Whole games of Lock In at speed, for the lab.

The opening roll is rolled die by die. A later roll matters only by its matches (none, one or
more), so it is one draw from their exact odds. A bot is a table of when it presses.
"""

from collections.abc import Sequence

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.games.lockin.coach.coverage import SIMULATOR, SOLVERS
from pipsmith.games.lockin.coach.duel import DuelPolicy
from pipsmith.games.lockin.lab import arrays
from pipsmith.games.lockin.lab.arrays import DRAWS, THE_LEADER, Field, Rules
from pipsmith.games.lockin.lab.field_kernel import situation, solve_presses
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.kernels import (
    Ints,
    Tape,
    below,
    game_key,
    has,
    next_luck,
    next_seat,
    note,
    only,
    step,
)
from pipsmith.kernels.compiler import compiled
from pipsmith.kernels.counting import DECISIONS, NOBODY, SHARED, STEPS, end_game, end_turn, store

BOTS = ("random", "casual", "steady", "best")
_RANDOM, _BEST = BOTS.index("random"), BOTS.index("best")

_OWN = ("spent", "earned", "released", "left", "points", "perfect", "any_perfect", "broke")
_SPENT, _EARNED, _RELEASED, _LEFT, _POINTS, _PERFECT, _ANY_PERFECT, _BROKE, _ASIDE = range(
    len(SHARED), len(SHARED) + len(_OWN) + 1
)


def takes(start: LockIn, names: Sequence[str]) -> bool:
    return set(names) <= set(BOTS) and covered(start, SIMULATOR, SOLVERS)


def play(
    start: LockIn, names: Sequence[str], seed: int, games: range, cap: int, tape: Tape = None
) -> dict[str, Ints]:
    house, seats = start.house, range(start.players)
    columns = [*SHARED, *_OWN, *(f"aside.{aside}" for aside in range(1, house.dice + 1))]
    columns += [f"{kind}.{seat}" for kind in ("score", "won") for seat in seats]
    counts = np.empty((len(columns), len(games)), np.int64)
    kinds = np.array([BOTS.index(name) for name in names], np.int64)
    duel, field = arrays.NO_DUEL, arrays.NO_FIELD
    if "best" in names and start.players == 2:
        duel = arrays.duel_of(house, start.rounds)
    elif "best" in names and start.players > 2:
        field = arrays.field_of(start)
    bots = kinds, arrays.habits_of(start, tuple(names)), duel, field
    _play_games(arrays.rules_of(start), *bots, seed, games.start, games.step, cap, counts, tape)
    return dict(zip(columns, counts, strict=True))


@step
def _open(rules: Rules, kind: int, luck: int, counts: Ints, tape: Tape) -> int:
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
    counts[STEPS] += 1
    return luck


@step
def _rank_key(rules: Rules, seat: int, score: int, pile: int) -> int:
    return int(score * rules.key_per_point + rules.pile_keys[seat, pile])


@step
def _press_on(
    rules: Rules,
    seat: int,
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
        press = has(presses[pile], situation(rules, missed, spent, aside))
        if kind == _RANDOM:
            luck = next_luck(luck)
            press = below(luck, 2)
        elif needed > 0 and missed:
            press = _rank_key(rules, seat, rules.points[spent, aside], pile) < needed
        choices += missed | (rules.points[spent, aside + 1] < rules.points[spent, aside])
        note(tape, 1 - press)
        if not press:
            break
        pile = rules.spend[seat, pile] if missed else pile
        spent, paid, rolls = spent | missed, paid + missed, rolls + 1
        luck = next_luck(luck)
        draw = below(luck, DRAWS)
        hit, double = int(draw >= rules.cutoffs[aside, 0]), int(draw >= rules.cutoffs[aside, 1])
        note(tape, hit + double)
        richer = rules.earn[seat, pile] if double else pile
        earned += richer != pile
        pile, aside, missed = richer, aside + hit, 1 - hit
        full, cannot_pay = aside == rules.dice, missed > rules.in_play[seat, pile]
        if full | cannot_pay:
            counts[_BROKE] += missed
            break
    if aside == rules.dice:
        counts[_RELEASED] += rules.release[seat, pile] != pile
        counts[_PERFECT] += 1 - spent
        pile = rules.release[seat, pile]
    counts[STEPS] += rolls + choices
    counts[DECISIONS] += choices
    counts[_SPENT] += paid
    counts[_EARNED] += earned
    counts[_ASIDE + aside - 1] += 1
    counts[_POINTS] += rules.points[spent, aside]
    return rules.points[spent, aside], pile, luck


@step
def _total(rules: Rules, scores: Ints, piles: Ints, seat: int) -> int:
    return int(scores[seat] + rules.in_play[seat, piles[seat]] * rules.chip_points)


@step
def _leader(rules: Rules, scores: Ints, piles: Ints) -> int:
    leader, most = NOBODY, -1
    for seat in range(len(scores)):
        total = _total(rules, scores, piles, seat)
        leader = seat if total > most else NOBODY if total == most else leader
        most = max(most, total)
    return leader


@step
def _top(rules: Rules, scores: Ints, piles: Ints, but: int) -> tuple[int, int]:
    """The highest rank key of all seats but one, and the earliest seat that has it."""
    top, holder = -1, NOBODY
    for seat in range(len(scores)):
        key = _rank_key(rules, seat, scores[seat], piles[seat])
        if key > top and seat != but:
            top, holder = key, seat
    return top, holder


@step
def _starter(rules: Rules, scores: Ints, piles: Ints, played: int) -> int:
    starter = int(rules.starters[played])
    return _top(rules, scores, piles, NOBODY)[1] if starter == THE_LEADER else starter


@step
def _duel_column(duel: DuelPolicy, scores: Ints, turn: int, seat: int) -> int:
    lowest, highest = duel.lowest[turn, seat], duel.highest[turn, seat]
    lead = min(max(scores[seat] - scores[1 - seat], lowest), highest)
    return int(duel.start[turn, seat] + lead - lowest)


@step
def _finish(rules: Rules, scores: Ints, piles: Ints, counts: Ints, leaders: Ints) -> None:
    players, winners = len(scores), 0
    top, first = _top(rules, scores, piles, NOBODY)[0], _ASIDE + rules.dice
    for seat in range(players):
        won = int(_rank_key(rules, seat, scores[seat], piles[seat]) == top)
        counts[first + seat] = _total(rules, scores, piles, seat)
        counts[first + players + seat] = won
        counts[_LEFT] += rules.in_play[seat, piles[seat]]
        winners |= won * only(seat)
    end_game(counts, leaders, winners)


@compiled
def _play_games(
    rules: Rules,
    kinds: Ints,
    habits: Ints,
    duel: DuelPolicy,
    field: Field,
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
        luck, played = game_key(seed, first + game * stride), 0
        seat = starter = rules.starters[0]
        for each in range(players):
            scores[each], piles[each] = rules.first_scores[each], rules.first_piles[each]
        for turn in range(min(length, cap)):
            kind, presses, needed = kinds[seat], habits[seat, played], 0
            if kind == _BEST and players == 2:
                presses = duel.presses[_duel_column(duel, scores, turn, seat), piles[1 - seat]]
            elif kind == _BEST and players > 2:
                presses, later = presses.copy(), rules.rounds - played - 1
                solve_presses(rules, field, scores, piles, seat, starter, later, presses)
            elif turn == length - 1 and players > 1:
                banked = scores[seat] * rules.key_per_point
                needed = max(1, _top(rules, scores, piles, seat)[0] - banked)
            luck = _open(rules, kind, luck, counts, tape)
            points, piles[seat], luck = _press_on(
                rules, seat, kind, presses, needed, piles[seat], luck, counts, tape
            )
            scores[seat] += points
            seat = next_seat(seat, players)
            ends_a_round = seat == starter
            end_turn(counts, leaders, _leader(rules, scores, piles) if ends_a_round else NOBODY)
            if ends_a_round and turn < length - 1:
                played += 1
                seat = starter = _starter(rules, scores, piles, played)
        counts[_ANY_PERFECT] = counts[_PERFECT] > 0
        if length <= cap:
            _finish(rules, scores, piles, counts, leaders)
        store(counts, columns, game)
