"""One game on the rules themselves, boiled down to its counts."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from pipsmith.core.bots import Bot
from pipsmith.core.move import Move
from pipsmith.core.own_bots import BotFailed, checked_move
from pipsmith.core.state import State
from pipsmith.core.statistics import Counts, Statistics
from pipsmith.core.text import quoted
from pipsmith.lab.bots import is_built_in, load
from pipsmith.lab.plan import Plan
from pipsmith.lab.watch import Blame, Watch

LONGEST_TURN = 100_000
"""Moves. The cap is in turns, and a turn that never ends must not escape it."""

Seated = tuple[int, Bot]
"""A bot's place in the plan, and the bot."""


def play(plan: Plan, seating: Sequence[int], games: range) -> list[Counts]:
    bots, start = seated(plan, seating), plan.setup.first_state
    watch = Watch(None if all(map(is_built_in, plan.bots)) else plan.move_seconds)
    choosers = (chooser(plan, bots, number, watch) for number in games)
    return watch.run(lambda: [counted(start, each, plan.statistics, plan.cap) for each in choosers])


def seated(plan: Plan, seating: Sequence[int]) -> list[Seated]:
    return [(place, load(plan.setup.game, plan.bots[place])) for place in seating]


def chooser(
    plan: Plan, bots: Sequence[Seated], number: int, watch: Watch | None = None
) -> Callable[[State], Move]:
    """Gives the dice and the choices of the game with this number."""
    # Bots have randomness of their own, so that what they draw does not move the dice.
    luck, bot_random = (Random(f"{plan.seed} {number} {use}") for use in ("chance", "bots"))

    def blame(fault: str) -> BotFailed:
        return BotFailed(f"In game {number + 1} of seed {plan.seed}, {fault}")

    seats = [
        bot if is_built_in(plan.bots[n]) else guarded(bot, plan.names[n], blame, watch or Watch())
        for n, bot in bots
    ]

    def choose(state: State) -> Move:
        seat = state.actor
        return (
            seats[seat](state, bot_random) if isinstance(seat, int) else state.chance().sample(luck)
        )

    return choose


def guarded(bot: Bot, name: str, blame: Blame, watch: Watch) -> Bot:
    """The same bot, whose errors, illegal moves and delays all end as `blame` has it."""

    def late(fault: str) -> Exception:
        return blame(f"the bot {quoted(name)} {fault}")

    def choose(state: State, random: Random) -> Move:
        watch.begin(late)
        try:
            return checked_move(bot, name, state, random)
        except BotFailed as error:
            raise blame(str(error)) from error.__cause__
        finally:
            watch.end()

    return choose


def counted(
    state: State,
    choose: Callable[[State], Move],
    statistics: Statistics,
    cap: int,
    counts: Counts | None = None,
) -> Counts:
    """Play to the end or the cap. `choose` gives each step: chance, or a choice among several.

    A caller that wants to follow the counts as they grow gives an empty `counts`.
    """
    counts = Counter() if counts is None else counts
    counts["games"] = 1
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
