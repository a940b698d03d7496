"""Reads cards and names as people type them."""

from pipsmith.core.move import Word
from pipsmith.core.text import spaced
from pipsmith.games.lockwork.rules.cards import read_card
from pipsmith.games.lockwork.rules.catalogue import slug
from pipsmith.games.lockwork.rules.house import House

_LONGEST_NAME = 8


def spelled(words: tuple[Word, ...], house: House) -> tuple[Word, ...]:
    """Ids and cards for typed words. A name may be several words, as in `the inside man`."""
    items: list[Word] = []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            if not _is_a_list(words[:length], house) and (item := item_of(words[:length], house)):
                break
        items.append(item or words[0])
        words = words[length:]
    return tuple(items)


def item_of(words: tuple[Word, ...], house: House) -> str | None:
    """The one card or entry that all of these words name."""
    text = spaced(words)
    if text in house.entries:
        return text
    return read_card(text) or house.ids_by_slug.get(slug(text))


def _is_a_list(words: tuple[Word, ...], house: House) -> bool:
    """A record's `draw cat burglar` is two crew, even if somebody is called the Cat Burglar."""
    return len(words) > 1 and all(it in house.entries or read_card(str(it)) for it in words)
