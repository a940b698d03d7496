"""Playing cards. A card is its notation, such as `KH`; a tool in the deck is its id."""

import re
from collections.abc import Iterable
from typing import Literal

SuitName = Literal["spades", "clubs", "hearts", "diamonds"]

SUITS = {"spades": "S", "clubs": "C", "hearts": "H", "diamonds": "D"}
JACK = 11

_RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SYMBOLS = {"S": "♠", "C": "♣", "H": "♥", "D": "♦"}
# Emoji keyboards put a variation selector after the symbol.
_LETTERS = str.maketrans("♠♣♥♦♤♧♡♢❤", "SCHDSCHDH", "\ufe0e\ufe0f")
_SHORT = {name.upper(): letter for name, letter in SUITS.items()} | {
    "ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K", "OF": "",
}  # fmt: skip


def card_of(rank: int, suit: str) -> str:
    return _RANK_NAMES[rank - 1] + SUITS[suit]


RANK = {card_of(rank, suit): rank for suit in SUITS for rank in range(1, 14)}
"""Every playing card's rank, in the order that hands are sorted."""

_ORDER = {card: place for place, card in enumerate(RANK)}


def suit(card: str) -> str:
    return card[-1]


def is_red(card: str) -> bool:
    return suit(card) in "HD"


def red_cards(items: Iterable[str]) -> list[str]:
    return [item for item in items if item in RANK and is_red(item)]


def count_cards(items: Iterable[str]) -> int:
    return sum(item in RANK for item in items)


def pictured(card: str) -> str:
    return card[:-1] + _SYMBOLS[suit(card)]


def in_order(items: Iterable[str]) -> tuple[str, ...]:
    """By suit and rank, then the tools."""
    return tuple(sorted(items, key=lambda item: (_ORDER.get(item, len(_ORDER)), item)))


def without(items: tuple[str, ...], taken: Iterable[str]) -> tuple[str, ...]:
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)


def read_card(word: str) -> str | None:
    """The card that a person means, if they mean one.

    >>> [read_card(word) for word in ("kh", "T♠", "1d", "♣10", "9 ♥", "Ace of spades", "chalk")]
    ['KH', '10S', 'AD', '10C', '9H', 'AS', None]
    """
    text = word.upper().translate(_LETTERS)
    text = " ".join(filter(None, (_SHORT.get(part, part) for part in text.split())))
    text = re.sub(r"^([SCHD])(\S+)$", r"\2\1", re.sub(r" (?=[SCHD]$)", "", text))
    rank = {"T": "10", "0": "10", "1": "A"}.get(text[:-1], text[:-1])
    card = rank + text[-1:]
    return card if card in RANK else None
