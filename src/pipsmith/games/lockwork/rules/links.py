"""The links: which two cards each one joins."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pipsmith.games.lockwork.rules.cards import JACK, RANK, is_red, suit

LinkId = Literal["twin", "smooth", "step", "fifteen", "court", "shade", "petty", "wild"]

_HIGHEST_PETTY = 3

_JOINS: dict[LinkId, Callable[[str, str], bool]] = {
    "twin": lambda last, card: RANK[last] == RANK[card],
    "smooth": lambda last, card: suit(last) == suit(card),
    "step": lambda last, card: abs(RANK[last] - RANK[card]) == 1,
    "fifteen": lambda last, card: RANK[last] + RANK[card] == 15,
    "court": lambda last, card: min(RANK[last], RANK[card]) >= JACK,
    "shade": lambda last, card: is_red(last) == is_red(card),
    "petty": lambda last, card: RANK[card] <= _HIGHEST_PETTY,
    "wild": lambda last, card: True,
}

JOINS_IN_WORDS: dict[LinkId, str] = {
    "twin": "same rank",
    "smooth": "same suit",
    "step": "ranks one apart",
    "fifteen": "ranks that make 15",
    "court": "two face cards",
    "shade": "same colour",
    "petty": "A, 2 or 3 on any card",
    "wild": "any two cards",
}

LINK_LABELS: dict[str, str] = {
    link: f"{link.title()} ({joins})" for link, joins in JOINS_IN_WORDS.items()
}


class Link(NamedTuple):
    id: LinkId
    multiplier: int

    def joins(self, last: str, card: str) -> bool:
        return _JOINS[self.id](last, card)

    def __str__(self) -> str:
        return f"{self.id.title()} ×{self.multiplier}"
