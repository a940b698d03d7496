"""What one visitor may ask of the server. Each limit is well above real use."""

import time
from collections import Counter
from dataclasses import dataclass
from threading import Lock

from limits import parse

from pipsmith.core.errors import PipsmithError

MESSAGE_BYTES = 64_000
UPLOAD_BYTES = 1_000_000
MATCH_ENTRIES = 20_000
TABS = 20
"""Open at once by one visitor at one table."""
THREADS = 3
"""In use at once for one visitor and the tables that they host."""
JOBS = 50
"""Waiting for a worker, in one queue of one visitor's."""
REVIEWS = 4
"""Being worked out at once for one visitor."""


class TooMany(PipsmithError):
    """Too much asked in too short a time."""


class TooLarge(PipsmithError):
    """A message past its size limit."""


@dataclass(frozen=True)
class Rates:
    """For each visitor, but `visitors` and `tables_by_address` are for each address."""

    moves: str = "2000 per 20 seconds"
    tables: str = "300 per hour"
    tables_by_address: str = "3000 per hour"
    visitors: str = "1000 per hour"
    links: str = "60 per minute"
    hints: str = "240 per minute"
    reviews: str = "30 per minute"
    rolls: str = "3000 per hour"
    exports: str = "30 per minute"


class Limiter:
    """Fixed windows. The library's own store wakes a thread every 10 ms to sweep every key."""

    def __init__(self, rates: Rates) -> None:
        self._rates = {name: parse(rate) for name, rate in vars(rates).items()}
        self._words = vars(rates)
        self._windows: dict[str, tuple[float, Counter[object]]] = {}
        self._lock = Lock()

    def spend(self, name: str, who: object) -> None:
        rate, now = self._rates[name], time.monotonic()
        with self._lock:
            if name not in self._windows or now >= self._windows[name][0]:
                self._windows[name] = now + rate.get_expiry(), Counter()
            spent = self._windows[name][1]
            spent[who] += 1
        if spent[who] > rate.amount:
            things = name.partition("_")[0]
            raise TooMany(f"Too many {things}: the limit is {self._words[name]}. Try again soon.")
