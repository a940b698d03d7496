"""The seed of the day."""

import re
from datetime import date


def daily_seed(day: date) -> str:
    """The same for everyone who plays on that date, on any machine."""
    return f"daily-{day}"


def is_daily(seed: str) -> bool:
    return re.fullmatch(r"daily-\d{4}-\d\d-\d\d", seed) is not None
