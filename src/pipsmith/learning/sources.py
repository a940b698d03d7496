"""Where a drill comes from. Its name says so, and is all that is needed to find it again."""

import re
import secrets
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from pipsmith.core.text import quoted
from pipsmith.store.errors import NotFound

DAILY = 5


class Own(NamedTuple):
    match: int
    after_moves: int

    def __str__(self) -> str:
        return f"game-{self.match}-{self.after_moves}"


class Daily(NamedTuple):
    day: date
    number: int
    """From 1."""

    def __str__(self) -> str:
        return f"daily-{self.day}-{self.number}"


class Fresh(NamedTuple):
    seed: str
    kind: str = ""

    @classmethod
    def new(cls, kind: str = "") -> "Fresh":
        return cls(secrets.token_hex(6), kind)

    def __str__(self) -> str:
        return "-".join(filter(None, ["fresh", self.seed, self.kind]))


Source = Own | Daily | Fresh


def dailies(day: date) -> list[Daily]:
    return [Daily(day, number) for number in range(1, DAILY + 1)]


def read_source(name: str) -> Source:
    """
    >>> read_source("game-12-40"), str(read_source("daily-2026-03-01-5"))
    (Own(match=12, after_moves=40), 'daily-2026-03-01-5')
    """
    if own := re.fullmatch(r"game-([0-9]{1,18})-([0-9]{1,6})", name):
        return Own(int(own[1]), int(own[2]))
    if daily := re.fullmatch(rf"daily-([0-9]{{4}}-[0-9-]{{5}})-([1-{DAILY}])", name):
        with suppress(ValueError):
            return Daily(date.fromisoformat(daily[1]), int(daily[2]))
    if fresh := re.fullmatch(r"fresh-([0-9a-f]{12})(?:-(\S{1,100}))?", name):
        return Fresh(fresh[1], fresh[2] or "")
    raise NotFound(f"There is no drill {quoted(name)}.")
