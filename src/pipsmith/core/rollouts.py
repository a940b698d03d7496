"""Values the positions of any game by playing it out on its rules, with one bot in every seat.

The moves of a position are compared on the same luck: each seat's turn has dice of its own, so a
move that changes one turn leaves the dice of all the others as they were.
"""

import json
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple
from zlib import crc32

from pipsmith.core.bots import Bot, BotBug, bot_move
from pipsmith.core.errors import IllegalMove
from pipsmith.core.evaluation import NOISE, WIN_STEPS, Appraisal, Estimate, Steps, Unit
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, State

HINT_NODES = 40_000
VALUE_NODES = 10_000
"""The moves, chance's included, that are played for one hint and for one position's value."""
FEWEST, MOST = 2, 1000
"""Rollouts of one move, whatever the budget."""
LONGEST = 5000
"""Moves. A rollout that is cut off here has no winner and no score."""

_WIN_SPREAD = 0.5
"""The standard deviation of an even game's share of the win."""


class Turns(NamedTuple):
    """Who moved last, and how many turns each seat has begun. A turn is a run of one's moves."""

    mover: int
    begun: tuple[int, ...]

    @classmethod
    def before(cls, state: State) -> "Turns":
        return cls(0, (1,) + (0,) * (state.players - 1))

    def to(self, seat: int) -> "Turns":
        """Once this seat has moved."""
        if seat == self.mover:
            return self
        return Turns(seat, tuple(count + (each == seat) for each, count in enumerate(self.begun)))


def unit(state: State) -> Unit:
    return "points" if state.players == 1 else "win"


def seat_values(bot: Bot, state: State, turns: Turns) -> list[Estimate]:
    """All the positions of one game get the same luck, so that their differences are not noise."""
    if state.actor is None:
        return list(map(Estimate, _outcomes(state)))
    return list(map(_estimate, zip(*_sample(bot, state, turns), strict=True)))


def point_steps(bot: Bot, start: State) -> Steps:
    """As large beside the spread of final scores as the steps of win chance are beside theirs."""
    spread = pstdev(scores[0] for scores in _sample(bot, start, Turns.before(start))) or 1.0
    inaccuracy, mistake, blunder = (step / _WIN_SPREAD * spread for step in WIN_STEPS)
    return inaccuracy, mistake, blunder


def appraise(bot: Bot, state: State) -> list[Appraisal]:
    """The bot's own move comes first, unless another is clearly better."""
    trial, moves = _Trial(bot, state), state.legal_moves()
    first = usual = bot_move(bot, "casual", state, Random(trial.seed))
    rivals = [move for move in moves if move != usual]
    if len(rivals) > 1:
        # The best of many looks better than it is, so it must prove itself on fresh luck.
        trial.play(moves, HINT_NODES // 2)
        rivals = [max(rivals, key=lambda move: fmean(trial.outcomes[move]))]
    scouted = len(trial.outcomes[usual])
    trial.play([usual, *rivals], HINT_NODES // 2 if scouted else HINT_NODES)
    if rivals and _is_clear(trial.gap(rivals[0], usual, scouted)):
        first = rivals[0]
    top, others = _estimate(trial.outcomes[first]), [move for move in moves if move != first]
    return [
        Appraisal(first, *top, _why_first(trial, first, usual, others), gap_stderr=0.0),
        *(_beside(trial, move, first, top.value) for move in others),
    ]


def _why_first(trial: "_Trial", first: Move, usual: Move, others: Sequence[Move]) -> str:
    games = f"{len(trial.outcomes[first]):,} trial games"
    if not others:
        return "It is the only move."
    if first != usual:
        return f"It did clearly better than '{usual}' in {games}."
    if all(_is_clear(trial.gap(first, move)) for move in others):
        return f"It did clearly best in {games}."
    return f"It is the usual move, and {games} found none clearly better."


def _beside(trial: "_Trial", move: Move, first: Move, top: float) -> Appraisal:
    """A move that led by no more than luck could explain is shown level with the first."""
    gap, games = trial.gap(first, move), len(trial.outcomes[move])
    reason = f"{games:,} trial games could not tell it from '{first}'."
    if _is_clear(gap):
        reason = f"It did clearly worse than '{first}' in {games:,} trial games."
    value = top - max(0.0, gap.value)
    if unit(trial.state) == "win":
        value = max(0.0, value)
    stderr = _estimate(trial.outcomes[move]).stderr
    return Appraisal(move, value, stderr, reason, gap_stderr=gap.stderr)


def _is_clear(gap: Estimate) -> bool:
    return gap.value > NOISE * gap.stderr


class _Trial:
    """The moves of one position, each with the mover's outcome in rollouts 0, 1, 2 and so on."""

    def __init__(self, bot: Bot, state: State) -> None:
        assert isinstance(state.actor, int)
        self._bot, self._seat, self.state = bot, state.actor, state
        # From the view, as `hash` differs between processes.
        self.seed = crc32(json.dumps(state.view(), default=str).encode())
        self.outcomes: dict[Move, list[float]] = {move: [] for move in state.legal_moves()}

    def play(self, moves: Sequence[Move], nodes: int) -> None:
        turns = Turns.before(self.state).to(self._seat)
        starts = [self.state.play(move) for move in moves]
        for count in range(MOST):
            if nodes <= 0 and count >= FEWEST:
                return
            for move, start in zip(moves, starts, strict=True):
                so_far = self.outcomes[move]
                outcomes, used = _rollout(self._bot, start, turns, (self.seed, len(so_far)))
                so_far.append(outcomes[self._seat])
                nodes -= used

    def gap(self, move: Move, other: Move, since: int = 0) -> Estimate:
        """How much better one move did than another, over the rollouts that both had.

        The error is taken around no gap, as in McNemar's test, so a few lucky games prove nothing.
        """
        pairs = zip(self.outcomes[move][since:], self.outcomes[other][since:], strict=False)
        gaps = [own - others for own, others in pairs]
        return Estimate(fmean(gaps), sqrt(sum(gap**2 for gap in gaps)) / len(gaps))


def _sample(bot: Bot, state: State, turns: Turns) -> list[list[float]]:
    sample: list[list[float]] = []
    nodes = VALUE_NODES
    while len(sample) < MOST and (nodes > 0 or len(sample) < FEWEST):
        outcomes, used = _rollout(bot, state, turns, (0, len(sample)))
        sample.append(outcomes)
        nodes -= used
    return sample


def _estimate(outcomes: Sequence[float]) -> Estimate:
    """One surprise is added to the spread, so that games all ending alike is no certainty."""
    mean, count = fmean(outcomes), len(outcomes)
    squares = sum((each - mean) ** 2 for each in outcomes) + 1
    return Estimate(mean, sqrt(squares / (count * (count + 1))))


def _rollout(bot: Bot, state: State, turns: Turns, key: tuple[int, int]) -> tuple[list[float], int]:
    """Each seat's outcome, and the nodes that it took."""
    mover, begun, nodes = turns.mover, list(turns.begun), 0
    # A tuple of whole numbers hashes alike in every process.
    luck, bot_random = Random(hash((*key, mover, begun[mover]))), Random(hash(key))
    while (actor := state.actor) is not None and nodes < LONGEST:
        if actor == CHANCE:
            move = state.chance().sample(luck)
        else:
            if actor != mover:
                mover = actor
                begun[mover] += 1
                luck.seed(hash((*key, mover, begun[mover])))
            move = bot(state, bot_random)
        try:
            state, nodes = state.play(move), nodes + 1
        except IllegalMove as error:
            raise BotBug("casual", error) from None
    return _outcomes(state), nodes


def _outcomes(state: State) -> list[float]:
    if not (result := state.result()):
        return [0.0] * state.players
    if unit(state) == "points":
        return [float(score) for score in result["scores"]]
    winners = result["winners"]
    return [(seat in winners) / max(len(winners), 1) for seat in range(state.players)]
