"""The coach's one line for each move."""

from pipsmith.core.move import Move
from pipsmith.core.text import percent
from pipsmith.games.lockwork.coach.planner import Outlook
from pipsmith.games.lockwork.coach.shopper import Bargain
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.run import Run

LAST_FALL = "Nobody else is left, so the run ends."


def for_turn(crack: Crack, move: Move, outlook: Outlook) -> str:
    if move == CALL:
        return f"You take a sure {outlook.cut:.0f} Cut."
    after = outlook.after
    if after.failed:
        how = "trips the alarm" if after.tripped else "leaves you no cards, outside the band"
        return f"It {how}, and costs a life."
    if move.verb == "use":
        does = "Only a new card" if move.words[0] in crack.tools else "Puts it to work"
    elif move.verb == "slip":
        does = f"Stays on {after.dial}"
    else:
        link = after.line[-1].link
        does = f"{link} to {after.dial}" if link else f"Goes to {after.dial}"
    if outlook.crack in (0, 1):
        chance = f"{'cracks' if outlook.crack else 'fails'} on every deck tried"
    else:
        chance = f"about {percent(min(0.99, max(0.01, outlook.crack)), 0)} to crack"
    return f"{does}; {chance}, expecting {outlook.cut:.0f} Cut."


def for_bargain(run: Run, move: Move, bargain: Bargain) -> str:
    if move == fence.LEAVE:
        if run.job == run.house.last_job:
            return f"You keep {run.cut} Cut, but no later Fence can help you win."
        return f"You keep {run.cut} Cut for a later Fence."
    if move.verb == "fall":
        refund = f", and refunds {-bargain.price} Cut" if bargain.price else ""
        return f"Doing without them {_gain_in_words(bargain.gain)}{refund}."
    what = "The skill, with the extra life," if move.words[0] in run.house.members else "It"
    return f"{what} {_gain_in_words(bargain.gain)}, for {bargain.price} Cut."


def _gain_in_words(gain: float) -> str:
    if not round(gain):
        return "changes little"
    return f"{'gains' if gain > 0 else 'loses'} about {abs(gain):.0f} Cut on the dials ahead"


def after_win(move: Move) -> str:
    if move == fence.RETIRE:
        return "The run is won, so you may stop here; going on could only add score."
    if move == fence.LEAVE:
        return "The win is safe, and going on can only add score."
    return "The win is safe, and spending never lowers your score."
