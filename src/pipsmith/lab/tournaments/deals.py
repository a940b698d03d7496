"""The task that workers run for a tournament: every game of some deals."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from random import Random

import numpy as np

from pipsmith.core.bots import Bot
from pipsmith.core.chance import Roll
from pipsmith.core.move import Move
from pipsmith.core.own_bots import BotFailed
from pipsmith.core.state import State
from pipsmith.core.statistics import Counts
from pipsmith.core.text import listed, quoted
from pipsmith.lab import chunks, playing
from pipsmith.lab.bots import is_built_in, load
from pipsmith.lab.plan import Plan
from pipsmith.lab.tournaments.schedule import Schedule, Seating
from pipsmith.lab.tournaments.sums import DealSums, Played, summed
from pipsmith.lab.watch import Watch


class Withdrawal(BotFailed):
    """A bot's first failure. Its message is the line that names it."""

    def __init__(self, plan: Plan, seating: Seating, deal: int, seat: int, fault: str) -> None:
        self.bot, self.deal = seating[seat], deal + 1
        rivals = listed({quoted(plan.names[bot]) for bot in seating if bot != self.bot})
        where = f", in seat {seat + 1} against {rivals}" if rivals else ""
        super().__init__(
            f"In deal {self.deal} of seed {plan.seed}{where}, {fault} It is withdrawn."
        )


def play_deals(
    schedule: Schedule, deals: range, timer: Callable[[float | None], Watch] = Watch
) -> tuple[DealSums, float]:
    """Their sums and seconds. They are played in order, so any cut meets the same first failure."""
    began, plan = time.perf_counter(), schedule.plan
    bots = {bot: load(plan.setup.game, plan.bots[bot]) for bot in schedule.playing}
    timed = not all(is_built_in(plan.bots[bot]) for bot in bots)
    watch = timer(plan.move_seconds if timed else None)
    return watch.run(partial(_play, schedule, bots, deals, watch)), time.perf_counter() - began


def _play(schedule: Schedule, bots: Mapping[int, Bot], deals: range, watch: Watch) -> DealSums:
    plan, sums = schedule.plan, DealSums.empty(schedule.pairs)
    compiled = [each for each in schedule.seatings if each in schedule.in_kernel]
    others = [each for each in schedule.seatings if each not in schedule.in_kernel]
    size = max(1, chunks.RULES_BATCH // len(others)) if others else chunks.KERNEL_BATCH
    for first in range(0, len(deals), size):
        batch = deals[first : first + size]
        rows = [[_game(plan, bots, each, deal, watch) for each in others] for deal in batch]
        played = {each: _gathered([row[n] for row in rows], each) for n, each in enumerate(others)}
        played |= {each: _in_kernel(plan, each, batch) for each in compiled}
        sums += summed(schedule, played, len(batch))
    return sums


def _in_kernel(plan: Plan, seating: Seating, deals: range) -> Played:
    columns = chunks.in_kernel(plan, [plan.names[bot] for bot in seating], deals)
    nothing = np.zeros(len(deals), np.int64)
    won = np.array([columns.get(f"won.{seat}", nothing) > 0 for seat in range(len(seating))])
    return Played(columns["finished"] > 0, won, columns.get("score.0", nothing).copy())


def _gathered(games: Sequence[Counts], seating: Seating) -> Played:
    finished = np.array([counts["finished"] > 0 for counts in games])
    won = np.array([[each[f"won.{seat}"] > 0 for each in games] for seat in range(len(seating))])
    # Python's own integers, since a designer's scores may be of any size.
    return Played(finished, won, np.array([counts["score.0"] for counts in games], object))


def _game(plan: Plan, bots: Mapping[int, Bot], seating: Seating, deal: int, watch: Watch) -> Counts:
    counts: Counts = Counter()
    stream: Callable[..., Random] = cache(lambda *use: Random(f"{plan.seed} {deal} {use}"))
    seats = [
        playing.guarded(
            bots[bot],
            plan.names[bot],
            partial(Withdrawal, plan, seating, deal, seat),
            Watch() if is_built_in(plan.bots[bot]) else watch,
        )
        for seat, bot in enumerate(seating)
    ]

    def choose(state: State) -> Move:
        # A seat's own randomness tells nothing of the dice, and cannot move them or its rival's.
        if isinstance(seat := state.actor, int):
            return seats[seat](state, stream("seat", seat))
        # Dice start afresh each turn, so that games whose bots chose differently fall back in step.
        if isinstance(request := state.chance(), Roll):
            return request.sample(stream("roll", request.stream, counts["turns"]))
        uniform = stream("draw", request.stream).random
        return request.deal(lambda size: int(uniform() * size))

    return playing.counted(plan.setup.first_state, choose, plan.statistics, plan.cap, counts)
