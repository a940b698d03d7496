"""The seed of the day."""

from contextlib import suppress
from datetime import date

_PREFIX = "daily-"


def daily_seed(day: date) -> str:
    """The same for everyone who plays on that date, on any machine."""
    return f"{_PREFIX}{day}"


def day_of(seed: str) -> date | None:
    """
    >>> day_of("daily-2026-03-01"), day_of("daily-2026-02-30"), day_of("2026-03-01")
    (datetime.date(2026, 3, 1), None, None)
    """
    with suppress(ValueError):
        day = date.fromisoformat(seed.removeprefix(_PREFIX))
        return day if daily_seed(day) == seed else None
    return None
