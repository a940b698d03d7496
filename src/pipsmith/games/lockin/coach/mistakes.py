"""Lock In's kinds of mistake."""

from pipsmith.coach.advice import Advice
from pipsmith.coach.mistakes import Kind
from pipsmith.core.move import Move
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn

KINDS = {
    "free-roll": Kind(
        "Passing up a free roll",
        "After a hit the next roll costs no chip, and a miss takes none of your dice away.",
    ),
    "stop-behind": Kind(
        "Stopping with chips in hand while behind",
        "Compare totals before you stop, with chips counted. The further you trail and the fewer "
        "turns are left, the more a chip is worth risking.",
    ),
    "empty-discard": Kind(
        "Stopping while your discard is empty",
        "Chips come back only from the discard. Until the last round, the first one is usually "
        "worth spending, since you are likely to earn it back.",
    ),
    "early-stop": Kind(
        "Stopping when a chip was worth spending",
        "Count the dice left to roll. With many, a chip is likely to buy a hit, and two matches "
        "earn it back.",
    ),
    "overspend": Kind(
        "Spending a chip that was better kept",
        "With few dice left a chip seldom buys a hit. It is harder to earn back the more your "
        "discard holds, and hardest in the last round.",
    ),
    "roll-on": Kind(
        "Rolling on when stopping scored more",
        "A changed house can pay more for one die short than for all of them. Check what the "
        "next hit would score.",
    ),
}


def kind(state: LockIn, chosen: Move, advice: Advice) -> str | None:
    if chosen == ROLL:
        return "roll-on"
    if chosen == SPEND:
        return "overspend"
    if state.phase == "hit":
        return "free-roll"
    if _stops_behind(state):
        return "stop-behind"
    last_round = state.round == state.rounds
    return "early-stop" if last_round or state.chips[state.turn].discard else "empty-discard"


def _stops_behind(state: LockIn) -> bool:
    totals = state.play(STOP).totals
    return totals[state.turn] < max(totals)
