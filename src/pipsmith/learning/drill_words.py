"""What is said of a drill, in the terminal and the browser alike."""

from datetime import date

from pipsmith.coach.advice import amount
from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.learning.drills import Posed
from pipsmith.learning.progress_words import measure
from pipsmith.learning.sources import DAILY, Daily, Own, Source

NONE_FOUND = "The coach can find no more clear positions of that kind just now."
_HOUSE_LENGTH = 50
"""A longer list would crowd the question off a phone."""


def origin(source: Source, posed: Posed, showing: int) -> str:
    origin, changes = _origin(source, posed, showing), house_rules(posed.position.setup)
    if not changes:
        return origin
    listed = "; ".join(map(str, changes))
    if len(listed) > _HOUSE_LENGTH:
        listed = f"{counted(len(changes), 'change')}, listed with the rules"
    return f"{origin} {HEADING}: {listed}."


def _origin(source: Source, posed: Posed, showing: int) -> str:
    if showing:
        return "Like one you have met." if posed.varied else "One you have met."
    if isinstance(source, Daily):
        return f"Daily drill {source.number} of {DAILY}."
    return "From one of your games." if isinstance(source, Own) else "A fresh position."


def verdict(posed: Posed, move: Move) -> str:
    unit = posed.advice.unit
    lost = f"{max(0.1, amount(posed.advice.loss(move), unit)):,.1f} {measure(unit)}"
    best = posed.advice.moves[0].move
    return {
        "right": "Right." if move == best else "As good as any.",
        "close": f"Close: only {lost} short.",
        "wrong": f"That gives up {lost}.",
    }[posed.verdict(move)]


def when(day: date, today: date) -> str:
    """
    >>> when(date(2026, 3, 2), date(2026, 3, 1)), when(date(2026, 3, 9), date(2026, 3, 1))
    ('tomorrow', 'in 8 days')
    """
    days = (day - today).days
    return "today" if days < 1 else "tomorrow" if days == 1 else f"in {days} days"
