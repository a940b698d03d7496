"""Whole games of Lock In at speed, for the lab: the steps of `turns.py`, and what is counted."""

from collections.abc import Sequence

import numpy as np

from pipsmith.core.coverage import covered
from pipsmith.games.lockin.coach.coverage import SIMULATOR, SOLVERS
from pipsmith.games.lockin.lab.arrays import BOTS, RANDOM, Bots, Rules, bots_of, rules_of
from pipsmith.games.lockin.lab.turns import (
    Tally,
    Turn,
    bot_turn,
    must_stop,
    next_turn,
    score_turn,
    seat_players,
    total,
    winners,
)
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.kernels import Ints, Tape, below, game_key, has, next_luck, note, only, step
from pipsmith.kernels.compiler import compiled
from pipsmith.kernels.counting import DECISIONS, NOBODY, SHARED, STEPS, end_game, end_turn, store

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
    rules, bots = rules_of(start), bots_of(start, names)
    _play_games(rules, bots, seed, games.start, games.step, cap, counts, tape)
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
        note(tape, below(luck, faces) if kind == RANDOM else 0)
    counts[STEPS] += 1
    return luck


@step
def _count(rules: Rules, seat: int, turn: Turn, tally: Tally, counts: Ints) -> None:
    if turn.aside == rules.dice:
        counts[_RELEASED] += rules.release[seat, turn.pile] != turn.pile
        counts[_PERFECT] += 1 - turn.spent
    counts[_BROKE] += turn.missed & must_stop(rules, seat, turn)
    counts[STEPS] += tally.rolls + tally.choices
    counts[DECISIONS] += tally.choices
    counts[_SPENT] += tally.paid
    counts[_EARNED] += tally.earned
    counts[_ASIDE + turn.aside - 1] += 1
    counts[_POINTS] += rules.points[turn.spent, turn.aside]


@step
def _leader(rules: Rules, scores: Ints, piles: Ints) -> int:
    leader, most = NOBODY, -1
    for seat in range(len(scores)):
        own = total(rules, scores, piles, seat)
        leader = seat if own > most else NOBODY if own == most else leader
        most = max(most, own)
    return leader


@step
def _finish(rules: Rules, scores: Ints, piles: Ints, counts: Ints, leaders: Ints) -> None:
    players, won, first = len(scores), winners(rules, scores, piles), _ASIDE + rules.dice
    for seat in range(players):
        counts[first + seat] = total(rules, scores, piles, seat)
        counts[first + players + seat] = has(won, seat)
        counts[_LEFT] += rules.in_play[seat, piles[seat]]
    end_game(counts, leaders, won)


@compiled
def _play_games(
    rules: Rules,
    bots: Bots,
    seed: int,
    first: int,
    stride: int,
    cap: int,
    columns: Ints,
    tape: Tape,
) -> None:
    players, length = len(bots.kinds), len(bots.kinds) * rules.rounds
    scores, piles = np.zeros(players, np.int64), np.zeros(players, np.int64)
    leaders = np.full(length + 1, NOBODY, np.int64)
    counts = np.zeros(len(columns), np.int64)
    for game in range(columns.shape[1]):
        luck, played = game_key(seed, first + game * stride), 0
        seat = starter = rules.starters[0]
        seat_players(rules, scores, piles)
        for _ in range(min(length, cap)):
            luck = _open(rules, bots.kinds[seat], luck, counts, tape)
            turn, tally = bot_turn(rules, bots, scores, piles, seat, starter, played, luck, tape)
            _count(rules, seat, turn, tally, counts)
            score_turn(rules, scores, piles, seat, turn)
            luck = turn.luck
            seat, starter, played = next_turn(rules, scores, piles, seat, starter, played)
            end_turn(counts, leaders, _leader(rules, scores, piles) if seat == starter else NOBODY)
        counts[_ANY_PERFECT] = counts[_PERFECT] > 0
        if length <= cap:
            _finish(rules, scores, piles, counts, leaders)
        store(counts, columns, game)
