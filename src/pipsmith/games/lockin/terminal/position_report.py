"""A typed position said back, so that a slip or a wrong default shows."""

from collections.abc import Iterable

from pipsmith.core.text import counted
from pipsmith.games.lockin.rules.state import LockIn


def restated(state: LockIn) -> str:
    who = f"Seat {state.turn + 1} of {state.players}" if state.players > 1 else "You"
    aside = counted(state.aside, "die", "dice")
    roll = f"missed, with {aside} aside"
    if state.phase == "hit":
        roll = f"hit, with {aside} aside and {'a' if state.spent else 'no'} chip spent"
    started = f", started by seat {state.starter + 1}" if state.order_changes else ""
    return (
        f"Round {state.round} of {state.rounds}{started}. {who} {roll}.\n"
        f"Points without chips: {_by_seat(state.scores)}. "
        f"Chips in play: {_by_seat(chips.in_play for chips in state.chips)}. "
        f"In reserve: {_by_seat(chips.reserve for chips in state.chips)}."
    )


def _by_seat(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))
