"""Seeded chance. What a seed deals is a promise: it is the same everywhere, in every release."""

import secrets
import unicodedata
from collections import Counter
from hashlib import sha256
from itertools import count

from pipsmith.core.chance import Request
from pipsmith.core.errors import BadOption
from pipsmith.core.move import Move
from pipsmith.core.pasted import plain
from pipsmith.core.settings import whole
from pipsmith.core.text import quoted, unprintable

SEED_LENGTH = 100


def read_seed(seed: object) -> str:
    """A seed in its one spelling, or 128 random bits for None.

    >>> read_seed(7), read_seed(" Tuesday ")
    ('7', 'tuesday')
    """
    if seed is None:
        return secrets.token_hex(16)
    if not isinstance(seed, float):
        seed = whole(seed)
    if type(seed) is int and abs(seed) < 10 ** (SEED_LENGTH - 1):
        return str(seed)
    wanted = f"A seed is a whole number or a word of 1 to {SEED_LENGTH} characters"
    word = _printed(seed) if isinstance(seed, str) else ""
    if not 0 < len(word) <= SEED_LENGTH:
        raise BadOption(f"{wanted}, not {quoted(seed)}.")
    if fault := unprintable(word):
        raise BadOption(f"{wanted}, and {quoted(word)} has {fault}.")
    return unicodedata.normalize("NFC", word.lower())


def _printed(seed: str) -> str:
    """Printable characters stay as typed, even a typeset minus, as the deal depends on them."""
    changes = {ord(each): plain(each) for each in set(seed) if not each.isprintable()}
    return seed.translate(changes).strip()


class Dealer:
    """Answers requests from a seed and a count of what each stream has given."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._given: Counter[str] = Counter()

    def copy(self, seed: str | None = None) -> "Dealer":
        dealer = Dealer(seed or self._seed)
        dealer._given = self._given.copy()
        return dealer

    def answer(self, request: Request) -> Move:
        """The seed's answer. It stays the same until the request is `served`."""
        counts = count(self._given[request.stream])
        prefix = f"{self._seed}\n{request.stream}\n"

        def pick(size: int) -> int:
            digest = sha256(f"{prefix}{next(counts)}".encode()).digest()
            return int.from_bytes(digest, "big") % size

        return request.deal(pick)

    def served(self, request: Request) -> None:
        """Move the stream on, whoever gave the answer."""
        self._given[request.stream] += request.count
