"""The coach's one line for each move."""

from itertools import groupby

from pipsmith.core.move import Move
from pipsmith.core.text import listed, percent
from pipsmith.games.lockwork.coach.planner import Outlook
from pipsmith.games.lockwork.coach.shopper import Bargain
from pipsmith.games.lockwork.coach.visit import Verdict
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.run import Run

LAST_FALL = "Nobody else is left, so the run ends."


def for_turn(crack: Crack, move: Move, outlook: Outlook, purpose: str = "") -> str:
    return f"{purpose} {_outcome(crack, move, outlook)}".lstrip()


def _outcome(crack: Crack, move: Move, outlook: Outlook) -> str:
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


def for_fall(bargain: Bargain) -> str:
    refund = f", and refunds {-bargain.price} Cut" if bargain.price else ""
    return f"Doing without them {_gain_in_words(bargain.gain)}{refund}."


def for_trade(run: Run, move: Move, verdict: Verdict, *, best: bool) -> str:
    """The best move also says how the visit should go on."""
    if move == fence.LEAVE:
        why = "Nothing else here is worth its price. " if best else ""
        if run.job == run.house.last_job:
            return f"{why}You keep {run.cut} Cut, but no later Fence can help you win."
        return f"{why}You keep {run.cut} Cut for a later Fence."
    if move.verb == "dismiss":
        bought = (str(it.words[0]) for it in verdict.then if it.verb == "buy")
        recruits = [run.house.name(item) for item in bought if item in run.house.members]
        said = f"It makes room for {recruits[0]}." if recruits else "It makes room."
    else:
        what = "The skill, with the extra life," if move.words[0] in run.house.members else "It"
        said = f"{what} {_gain_in_words(verdict.bargain.gain)}, for {verdict.bargain.price} Cut."
    if best:
        return f"{said} Then {_trades_in_words(run, verdict.then)}."
    behind = round(verdict.behind)
    return f"{said} The visit would end about {behind} worse." if behind else said


def _trades_in_words(run: Run, trades: tuple[Move, ...]) -> str:
    verbs = (
        f"{verb} {listed(run.house.name(str(move.words[0])) for move in moves)}"
        for verb, moves in groupby(trades, lambda move: move.verb)
    )
    return "; ".join(verbs) or "leave"


def _gain_in_words(gain: float) -> str:
    if not round(gain):
        return "changes little"
    return f"{'gains' if gain > 0 else 'loses'} about {abs(gain):.0f} points on the dials ahead"


def after_win(move: Move) -> str:
    if move == fence.RETIRE:
        return "The run is won, so you may stop here; going on could only add score."
    if move == fence.LEAVE:
        return "The win is safe, and going on can only add score."
    return "The win is safe, and spending never lowers your score."
