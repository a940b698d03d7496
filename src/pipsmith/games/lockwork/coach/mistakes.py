"""Lockwork's kinds of mistake."""

from pipsmith.coach.advice import Advice
from pipsmith.coach.mistakes import Kind
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.state import Lockwork

KINDS = {
    "failed-crack": Kind(
        "Failing a crack that could have gone on",
        "Check where a card lands, with its link, against the alarm line. Past par the line "
        "falls each turn. An empty hand outside the band fails too.",
    ),
    "risky-card": Kind(
        "Risking the crack",
        "A life is worth more than a dial's Cut. Before you close in, check that the cards you "
        "keep can land in the band or turn back, and that you have the turns.",
    ),
    "missed-link": Kind(
        "Breaking a chain or passing up a link",
        "Look for a card that links before one that lands nearest. A link can move the dial "
        "further, and the chain pays as it stands at the call.",
    ),
    "tool-timing": Kind(
        "Mistiming a tool or a slip",
        "Each takes a turn and draws a card without moving the dial. A tool keeps the chain, "
        "and a slip ends it.",
    ),
    "cut-left": Kind(
        "Playing a card that leaves Cut behind",
        "Plan the line to its call. The card that goes furthest now is often not the one that "
        "ends on a long chain, or on the number.",
    ),
    "early-call": Kind(
        "Calling it too soon",
        "Before you call, see whether playing on could safely lengthen the chain or land "
        "nearer the number.",
    ),
    "late-call": Kind(
        "Playing on when it was time to call",
        "A call is sure Cut. Play on only if you can see a safe way to more, since a card that "
        "does not link ends the chain.",
    ),
    "early-leave": Kind(
        "Leaving the Fence too soon",
        "Spending never lowers your score. A recruit is also a life, and burning a high red "
        "card often helps.",
    ),
    "wrong-buy": Kind(
        "Buying the wrong thing at the Fence",
        "Ask what it does for your deck in the vaults ahead, and what else the Cut could buy, "
        "now or later. Some offers do more harm than good.",
    ),
    "wrong-burn": Kind(
        "Burning the wrong card, or one too many",
        "Price what you want to buy before you burn. High red cards are usually the ones to "
        "lose, but keep some low ones to steer with.",
    ),
    "wrong-dismissal": Kind(
        "Dismissing a member who was worth keeping",
        "A dismissal refunds nothing, and the recruit only replaces that life. Let go whoever "
        "helps least, and only for someone clearly better.",
    ),
    "wrong-fall": Kind(
        "Letting the wrong member take the fall",
        "Give up whoever helps least on the dials ahead, starting with this retry. That is "
        "often the cheapest, but check the complication and your deck.",
    ),
}

_OUTSIDE_A_CRACK = {
    "leave": "early-leave",
    "buy": "wrong-buy",
    "burn": "wrong-burn",
    "dismiss": "wrong-dismissal",
    "fall": "wrong-fall",
}
"""By the verb chosen. Retiring never loses anything."""


def kind(state: Lockwork, chosen: Move, advice: Advice) -> str | None:
    if state.phase == "crack" and state.crack:
        return _in_crack(state.crack, advice.of(chosen), advice.moves[0])
    return _OUTSIDE_A_CRACK[chosen.verb]


def _in_crack(crack: Crack, chosen: Appraisal, best: Appraisal) -> str:
    if chosen.move == CALL:
        return "early-call"
    if best.move == CALL:
        return "late-call"
    after = crack.turn(chosen.move)
    if after.failed:
        return "failed-crack"
    if chosen.move.verb != "play" or best.move.verb != "play":
        return "tool-timing"
    if crack.turn(best.move).chain and not after.chain:
        return "missed-link"
    return "risky-card" if _mostly_risk(chosen, best) else "cut-left"


def _mostly_risk(chosen: Appraisal, best: Appraisal) -> bool:
    """A value is Cut less the price of lives, so the rest of a loss is the risk to a life."""
    cut_lost = best.facts["cut"] - chosen.facts["cut"]
    return best.value - chosen.value - cut_lost > cut_lost
