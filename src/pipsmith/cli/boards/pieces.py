"""Dice and cards, drawn in characters. A piece is a list of rows."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.text import Text

Piece = list[Text]

DIE_WIDTH, CARD_WIDTH = 7, 5
PLAIN, DOUBLE = "╭─╮│╰╯", "╔═╗║╚╝"

_PIPS = {
    1: ("", "●", ""),
    2: ("    ●", "", "●    "),
    3: ("    ●", "●", "●    "),
    4: ("●   ●", "", "●   ●"),
    5: ("●   ●", "●", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def boxed(rows: Sequence[str], width: int, style: str = "", border: str = PLAIN) -> Piece:
    left, bar, right, side, low_left, low_right = list(border)
    inner = width - 2
    lines = [
        left + bar * inner + right,
        *(side + row[:inner].center(inner) + side for row in rows),
        low_left + bar * inner + low_right,
    ]
    return [Text(line, style) for line in lines]


def die(face: object, style: str = "", border: str = PLAIN, *, sides: int = 6) -> Piece:
    """A d6 has pips for 1 to 6. Any other die shows its face, and says how many sides it has."""
    if sides != 6:
        return boxed(("", str(face), f"d{sides}".rjust(DIE_WIDTH - 2)), DIE_WIDTH, style, border)
    rows = _PIPS.get(face) if isinstance(face, int) else None
    return boxed(rows or ("", str(face), ""), DIE_WIDTH, style, border)


def card(rank: str, suit: str, style: str = "") -> Piece:
    return boxed((rank.ljust(3), suit, rank.rjust(3)), CARD_WIDTH, style)


def captioned(piece: Piece, *captions: Text | str) -> Piece:
    width = piece[0].cell_len
    rows = [Text(caption) if isinstance(caption, str) else caption.copy() for caption in captions]
    for row in rows:
        row.align("center", width)
    return [*piece, *rows]


def side_by_side(pieces: Iterable[Piece], gap: int = 1) -> Text:
    each = list(pieces)
    blanks = [Text(" " * piece[0].cell_len) for piece in each]
    rows = [
        Text(" " * gap).join(cell or blank for cell, blank in zip(row, blanks, strict=True))
        for row in zip_longest(*each)
    ]
    return one_line(Text("\n").join(rows))


def one_line(text: Text) -> Text:
    """Cut off at the edge, where wrapping would break a drawing."""
    text.no_wrap, text.overflow = True, "ellipsis"
    return text
