"""What one visitor may ask of the server. Each limit is well above real use."""

from typing import NamedTuple

from pipsmith.core.errors import PipsmithError

MESSAGE_BYTES = 64_000
UPLOAD_BYTES = 1_000_000
MATCH_ENTRIES = 20_000
TABS = 20
"""Open at once by one visitor at one table."""
THREADS = 3
"""In use at once for one visitor and the tables that they host, of each process's threads."""
JOBS = 50
"""Waiting for a worker, in one queue of one visitor's. The processes have equal parts of it."""
LEAST_JOBS = 8
"""However many processes there are, so that one has room for a visitor's reviews and trials."""
REVIEWS = 4
"""Being worked out at once for one visitor."""
TRIALS = 2
"""Running at once for one visitor. Another stops the oldest."""


class TooMany(PipsmithError):
    """Too much asked in too short a time."""

    def __init__(self, words: str, retry_after: int | None = None) -> None:
        super().__init__(words)
        self.retry_after = retry_after
        """In seconds, if it is known when to ask again."""


class TooLarge(PipsmithError):
    """A message past its size limit."""


MINUTE, HOUR = 60, 3600


class Rate(NamedTuple):
    most: int
    seconds: int

    def __str__(self) -> str:
        period = {MINUTE: "minute", HOUR: "hour"}.get(self.seconds, f"{self.seconds} seconds")
        return f"{self.most} per {period}"


class Rates(NamedTuple):
    """For each visitor, but `visitors` and `tables_by_address` are for each address."""

    moves: Rate = Rate(2000, seconds=20)
    tables: Rate = Rate(300, HOUR)
    tables_by_address: Rate = Rate(3000, HOUR)
    visitors: Rate = Rate(1000, HOUR)
    links: Rate = Rate(60, MINUTE)
    hints: Rate = Rate(240, MINUTE)
    reviews: Rate = Rate(30, MINUTE)
    rolls: Rate = Rate(3000, HOUR)
    exports: Rate = Rate(30, MINUTE)
    trials: Rate = Rate(30, MINUTE)
    downloads: Rate = Rate(6, HOUR)
