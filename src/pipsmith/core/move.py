"""Moves and their notation."""

import re
from typing import NamedTuple

from pipsmith.core.errors import MalformedMove
from pipsmith.core.pasted import words_of
from pipsmith.core.text import quoted, spaced

MOVE_LENGTH = 500

Word = int | str

_NUMBER = re.compile(r"[0-9]{1,18}")


class Move(NamedTuple):
    """A verb and its words, exactly as written, so numbers in it count from 1.

    >>> move = Move.read("  Swap 1   VIRTUE ")
    >>> move, str(move)
    (Move('swap 1 virtue'), 'swap 1 virtue')
    """

    verb: str
    words: tuple[Word, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Move":
        """Split notation into words. Only a state knows whether they make a move."""
        if not isinstance(text, str):
            raise MalformedMove(f"A move is text such as 'roll', not {quoted(text)}.")
        if len(text) > MOVE_LENGTH:
            raise MalformedMove(f"A move is at most {MOVE_LENGTH} characters long.")
        words = [word.lower() for word in words_of(text)]
        if not words:
            raise MalformedMove("The move is empty. Write one such as 'roll'.")
        return cls(words[0], tuple(int(w) if _NUMBER.fullmatch(w) else w for w in words[1:]))

    def __str__(self) -> str:
        return spaced((self.verb, *self.words))

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"
