"""A review in words, for the terminal and the browser alike."""

from collections.abc import Sequence

from pipsmith.coach.advice import amount
from pipsmith.coach.review import Review, Reviewed, Swing
from pipsmith.core.event import Event
from pipsmith.core.names import Cast

BY_ROLLOUTS = (
    "These values come from trial games played by the casual bot. "
    "A single figure can be off by several points, and small errors go unseen."
)

_EVENTS_TOLD = 3


def measure(review: Review) -> str:
    return "points of win chance" if review.unit == "win" else "points"


def signed(difference: float, review: Review) -> str:
    return f"{round(amount(difference, review.unit), 1) + 0.0:+.1f}"


def gain(each: Swing, review: Review, about: str = "about ") -> str:
    """Luck by rollouts is the gap between two rough values, so its tenths would mean nothing."""
    if each.decision or not review.by_rollouts:
        return signed(each.gain, review)
    points = amount(each.gain, review.unit)
    return about + (f"{points:+.0f}" if abs(points) >= 1 else signed(each.gain, review))


def decision(each: Reviewed, review: Review) -> str:
    assert each.advice
    best = each.advice.moves[0]
    chose = f"{Cast(review.names).does(each.seat, 'play')} '{each.move}'"
    grade = f"{each.grade.capitalize()}: " if each.grade else ""
    return f"{grade}{chose}, but '{best.move}' was better. {best.reason}"


def swing(each: Swing, review: Review) -> str:
    if each.decision:
        return decision(each.decision, review)
    return told(each.events, review.names)


def told(events: Sequence[Event], names: Sequence[str]) -> str:
    """A run of events, with its middle left out if it is long."""
    said = [event.tell(names) for event in events]
    return " ".join(
        said if len(said) <= _EVENTS_TOLD + 1 else [said[0], "…", *said[-_EVENTS_TOLD:]]
    )
