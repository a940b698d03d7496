"""Cribbage Dice's kinds of mistake."""

from pipsmith.coach.advice import Advice
from pipsmith.coach.mistakes import Kind
from pipsmith.core.move import Move
from pipsmith.games.crib.coach.arrangements import highest
from pipsmith.games.crib.rules.state import KEEP, Crib

KINDS = {
    "early-keep": Kind(
        "Keeping too soon",
        "Try each augmented die in every place before you keep, then two at a time. Two swaps "
        "can make a run when neither helps alone.",
    ),
    "needless-swap": Kind(
        "Swapping when the dice were best left",
        "An augmented die may go unused. Before a swap, count what the die that leaves is scoring.",
    ),
    "missed-run": Kind(
        "Missing a run",
        "Look for consecutive values first, among the crib and augmented dice together. A run "
        "may take more than one swap.",
    ),
    "missed-combination": Kind(
        "Missing a pair, a fifteen or the knob",
        "One die can serve in several combinations. Check each augmented die against the crib, "
        "and replace a die that scores nothing.",
    ),
    "low-virtue": Kind(
        "Settling for a lower virtue die",
        "The virtue die adds its whole face. A high augmented die often gains more in its place "
        "than in the crib.",
    ),
}


def kind(state: Crib, chosen: Move, advice: Advice) -> str | None:
    if chosen == KEEP:
        return "early-keep"
    if not advice.loss(KEEP):
        return "needless-swap"
    # One swap says little alone, so each move is judged by the best arrangement that it leaves.
    best, own = (_points_at_stake(state.play(move)) for move in (advice.moves[0].move, chosen))
    return max(best, key=lambda key: best[key] - own[key])


def _points_at_stake(state: Crib) -> dict[str, int]:
    """The highest result still to be had, divided among the mistakes that would lose it."""
    ending = highest(state)
    parts = ending.combinations.parts(state.house)
    return {
        "missed-run": parts["run"],
        "missed-combination": sum(parts.values()) - parts["run"],
        "low-virtue": ending.state.faces[-1],
    }
