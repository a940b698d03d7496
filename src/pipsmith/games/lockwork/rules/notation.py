"""Reads cards and names as people type them."""

from pipsmith.core.move import Word
from pipsmith.games.lockwork.rules.cards import read_card
from pipsmith.games.lockwork.rules.catalogue import slug
from pipsmith.games.lockwork.rules.house import House

_LONGEST_NAME = 4


def spelled(words: tuple[Word, ...], house: House) -> tuple[Word, ...]:
    """Ids and cards for typed words. A name may be several words, as in `the inside man`."""
    items: list[Word] = []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if item := _item(" ".join(map(str, words[:length])), house):
                break
        items.append(item or words[0])
        words = words[length:]
    return tuple(items)


def _item(text: str, house: House) -> str | None:
    if text in house.entries:
        return text
    return read_card(text) or (slug(text) if slug(text) in house.entries else None)
