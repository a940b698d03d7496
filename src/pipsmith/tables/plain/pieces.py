"""Turns any JSON value into rows of things that a table can draw."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.text import harmless, spaced

NOTHING = "–"

_SUITS = {"S": ("♠", "spades"), "H": ("♥", "hearts"), "D": ("♦", "diamonds"), "C": ("♣", "clubs")}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_CARD = re.compile(r"(10|[2-9AJQK])[SHDC]", re.IGNORECASE | re.ASCII)
_DICE_KEYS = {"die", "dice"}
_SEAT_KEYS = {"turn", "seat", "player", "dealer", "leader", "owner", "winner", "winners"}
_LONGEST_LIST = 100


class Piece(NamedTuple):
    kind: Literal["die", "card", "tile", "number", "words", "label"]
    text: str
    """Fit to print: `4`, `K♥` or `silk`."""
    sides: int = 0

    @property
    def red(self) -> bool:
        return self.kind == "card" and self.text[-1] in "♥♦"

    @property
    def spoken(self) -> str:
        """
        >>> drawn("KH").spoken, die(7, 8).spoken
        ('king of hearts', '7 on a d8')
        """
        if self.kind == "card":
            rank, suit = self.text[:-1], dict(_SUITS.values())[self.text[-1]]
            return f"{_RANKS.get(rank, rank)} of {suit}"
        if self.kind == "die":
            return f"{self.text or 'unseen'} on a d{self.sides}"
        return self.text


Rows = tuple[tuple[Piece, ...], ...]


def die(face: object, sides: int) -> Piece:
    """Blank if it has no face to show."""
    return Piece("die", str(face) if type(face) is int and face > 0 else "", sides)


def drawn(thing: object) -> Piece:
    """A playing card, or else a tile."""
    if isinstance(thing, str) and _CARD.fullmatch(thing):
        return Piece("card", thing[:-1].upper() + _SUITS[thing[-1].upper()][0])
    return Piece("tile", in_words(thing))


def in_words(value: object) -> str:
    """
    >>> [in_words(each) for each in (True, None, 2.0, 1 / 3, 0.00004, 12000)]
    ['Yes', '–', '2', '0.33', '0.00004', '12,000']
    """
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return f"{value:z,.{2 if abs(value) >= 0.1 else 6}f}".rstrip("0").rstrip(".")
    if isinstance(value, int):
        return f"{value:,}" if abs(value) > 9999 else str(value)
    return NOTHING if value is None else harmless(spaced(str(value).split())) or NOTHING


def label(key: object) -> str:
    """
    >>> label("at_risk"), label("lastBid"), label("XP")
    ('At risk', 'Last bid', 'XP')
    """
    words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda hump: f" {hump[0].lower()}", str(key))
    words = in_words(words.replace("_", " "))
    return words[0].upper() + words[1:]


def phrase(move: Move) -> str:
    """
    >>> phrase(Move("swap", ("KH", "10S")))
    'Swap K♥ 10♠'
    """
    return spaced([label(move.verb), *(piece.text for piece in parted(move.words))])


def parted(words: Sequence[object]) -> tuple[Piece, ...]:
    """With a comma between two numbers, which would otherwise read as one.

    >>> [piece.text for piece in parted([1, 2, "KH"])]
    ['1,', '2', 'K♥']
    """
    pieces = list(map(drawn, words))
    for place, (piece, following) in enumerate(pairwise(tuple(pieces))):
        if piece.text[-1].isdigit() and following.text.isdigit():
            pieces[place] = piece._replace(text=f"{piece.text},")
    return tuple(pieces)


def is_nested(value: object) -> bool:
    return isinstance(value, dict | list | tuple)


def holds_dice(key: object) -> bool:
    return not _DICE_KEYS.isdisjoint(label(key).lower().split()[-1:])


@dataclass(frozen=True)
class Reader:
    """A value's key says whether a number in it is a die or a seat."""

    names: Sequence[str]
    sides: int

    def rows(self, key: object, value: object) -> Rows:
        """One row, or for a list of lists or dicts, a row for each."""
        if isinstance(value, list | tuple) and any(map(is_nested, value)):
            rows = [tuple(self._pieces(key, each)) for each in value[:_LONGEST_LIST]]
            return (*rows, *((more,) for more in _more(value)))
        return (tuple(self._pieces(key, value)),)

    def _pieces(self, key: object, value: object, *, in_list: bool = False) -> Iterator[Piece]:
        if is_nested(value) and not value:
            yield Piece("words", NOTHING)
        elif isinstance(value, dict):
            for inner, each in value.items():
                yield Piece("label", label(inner))
                yield from self._pieces(inner, each)
        elif isinstance(value, list | tuple):
            for each in value[:_LONGEST_LIST]:
                yield from self._pieces(key, each, in_list=True)
            yield from _more(value)
        else:
            yield self._piece(key, value, in_list)

    def _piece(self, key: object, value: object, in_list: bool) -> Piece:
        whole = value if type(value) is int else None
        if holds_dice(key) and (value is None or (whole is not None and whole >= 0)):
            return die(value, max(self.sides, whole or 0))
        seat = label(key).lower().split()[-1] in _SEAT_KEYS
        if seat and whole is not None and 0 <= whole < len(self.names):
            return Piece("tile" if in_list else "words", self.names[whole])
        piece = drawn(value)
        if piece.kind == "card" or in_list:
            return piece
        return Piece("number" if type(value) in (int, float) else "words", piece.text)


def _more(items: Sequence[object]) -> Iterator[Piece]:
    if len(items) > _LONGEST_LIST:
        yield Piece("words", f"and {len(items) - _LONGEST_LIST:,} more")
