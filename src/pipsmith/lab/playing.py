"""One game on the rules themselves, boiled down to its counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.errors import blame
from pipsmith.core.move import Move
from pipsmith.core.own_bots import BotFailed
from pipsmith.core.state import State
from pipsmith.core.statistics import Counts, Statistics
from pipsmith.core.text import quoted
from pipsmith.lab.bots import is_built_in, load
from pipsmith.lab.plan import Plan

LONGEST_TURN = 100_000
"""Moves. The cap is in turns, and a turn that never ends must not escape it."""


def play(plan: Plan, seating: Sequence[int], games: range) -> list[Counts]:
    bots = seated(plan, seating)
    return [_play_one(plan, bots, number) for number in games]


def seated(plan: Plan, seating: Sequence[int]) -> list[Bot]:
    return [_ready(plan, place) for place in seating]


def chooser(plan: Plan, bots: Sequence[Bot], number: int) -> Callable[[State], Move]:
    """Gives the dice and the choices of the game with this number."""
    # Bots have randomness of their own, so that what they draw does not move the dice.
    luck, bot_random = (Random(f"{plan.seed} {number} {use}") for use in ("chance", "bots"))

    def choose(state: State) -> Move:
        seat = state.actor
        return (
            bots[seat](state, bot_random) if isinstance(seat, int) else state.chance().sample(luck)
        )

    return choose


def _play_one(plan: Plan, bots: Sequence[Bot], number: int) -> Counts:
    choose = chooser(plan, bots, number)
    try:
        return counted(plan.setup.first_state, choose, plan.statistics, plan.cap)
    except BotFailed as error:
        raise BotFailed(f"In game {number + 1} of seed {plan.seed}, {error}") from error.__cause__


def _ready(plan: Plan, place: int) -> Bot:
    bot = load(plan.setup.game, plan.bots[place])

    def guarded(state: State, random: Random) -> Move:
        try:
            return state.parse(bot(state, random))
        except (Exception, SystemExit) as error:
            raise BotFailed(
                f"the bot {quoted(plan.names[place])} failed: {blame(error)}"
            ) from error

    return bot if is_built_in(plan.bots[place]) else guarded


def counted(
    state: State, choose: Callable[[State], Move], statistics: Statistics, cap: int
) -> Counts:
    """Play to the end or the cap. `choose` gives each step: chance, or a choice among several."""
    counts: Counts = Counter(games=1)
    leaders: list[int | None] = [None]
    steps = decisions = moves = 0
    is_decision = getattr(statistics, "is_decision", lambda state: True)
    while state.actor is not None and len(leaders) <= cap and moves < LONGEST_TURN:
        legal = state.legal_moves()
        if len(legal) == 1:
            move = legal[0]
        else:
            move = choose(state)
            if not legal or is_decision(state):
                steps, decisions = steps + 1, decisions + bool(legal)
        before, state, moves = state, state.play(move), moves + 1
        statistics.count(before, move, state, counts)
        if ended := counts.get("turns", 0) + 1 - len(leaders):
            leader, last, moves = statistics.leader(state), leaders[-1], 0
            counts["lead_changes"] += None not in (leader, last) and leader != last
            leaders += [last if leader is None else leader] * ended
    counts["steps"], counts["decisions"] = steps, decisions
    if result := state.result():
        counts["finished"] = 1
        counts.update({f"score.{seat}": score for seat, score in enumerate(result["scores"])})
        counts.update(f"won.{seat}" for seat in result["winners"])
        if (halfway := leaders[counts["turns"] // 2]) is not None:
            counts["led"], counts["comebacks"] = 1, int(halfway not in result["winners"])
    return counts
