"""A review in words, for the terminal and the browser alike."""

import re
from collections.abc import Sequence

from pipsmith.coach.advice import amount
from pipsmith.coach.review import Review, Reviewed, Swing
from pipsmith.core.event import Event
from pipsmith.core.names import YOU, Cast
from pipsmith.core.text import listed

BY_ROLLOUTS = (
    "These values come from trial games played by the casual bot. "
    "A single figure can be off by several points, and small errors go unseen."
)

_EVENTS_TOLD = 3
_SUBJECT = re.compile(r"(^|[.,:;] |\b(?:and|as|but|if|or|so|then|unless|when|while) )([Yy])ou\b")
_THEM = {"you": "them", "your": "their", "yours": "theirs", "yourself": "themselves"}


def measure(review: Review) -> str:
    return "points of win chance" if review.unit == "win" else "points"


def signed(difference: float, review: Review) -> str:
    return f"{round(amount(difference, review.unit), 1) + 0.0:+.1f}"


def shows(difference: float, review: Review) -> bool:
    """Whether it is more than nothing, as `signed` puts it."""
    return float(signed(difference, review)) != 0


def gain(each: Swing, review: Review, about: str = "about ") -> str:
    """Luck by rollouts is the gap between two rough values, so its tenths would mean nothing."""
    if each.decision or not review.by_rollouts:
        return signed(each.gain, review)
    points = amount(each.gain, review.unit)
    return about + (f"{points:+.0f}" if abs(points) >= 1 else signed(each.gain, review))


def of_another(reason: str) -> str:
    """A reason speaks to the mover. "They" takes the same verbs as "you", so little changes.

    >>> of_another("Yours is the only lock, so you gain 1 XP. You keep it; it leaves you no cards.")
    'Theirs is the only lock, so they gain 1 XP. They keep it; it leaves them no cards.'
    """

    def other(word: re.Match[str]) -> str:
        theirs = _THEM[word[0].lower()]
        return theirs.capitalize() if word[0].istitle() else theirs

    reason = _SUBJECT.sub(lambda it: it[1] + ("They" if it[2] == "Y" else "they"), reason)
    return re.sub(r"\b[Yy]ou(?:rs?|rself)?\b", other, reason)


def decision(each: Reviewed, review: Review) -> str:
    assert each.opening.advice
    best, moves = each.opening.advice.moves[0], (f"'{it.move}'" for it in each.whole or [each])
    chose = f"{Cast(review.names).does(each.seat, 'play')} {listed(moves)}"
    reason = best.reason if review.names[each.seat] == YOU else of_another(best.reason)
    grade = f"{each.grade.capitalize()}: " if each.grade else ""
    if each.whole:
        return f"{grade}{chose}. A better way began with '{best.move}'. {reason}"
    return f"{grade}{chose}, but '{best.move}' was better. {reason}"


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
