"""How a house differs from the published game, in words for the people at its table."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pipsmith.core.game import Game, Setup, house_with
from pipsmith.core.keys import Key, keys
from pipsmith.core.state import Json

HEADING = "House rules"


class Change(NamedTuple):
    """
    >>> print(Change("sides", "Sides", "8", "6"))
    Sides: 8 (published: 6)
    """

    key: str
    """Dotted, as `--set` takes it."""
    title: str
    value: str
    published: str | None
    """None for something that the published game lacks."""

    def __str__(self) -> str:
        was = "new" if self.published is None else f"published: {self.published}"
        return f"{self.title}: {self.value} ({was})"


def house_rules(setup: Setup) -> tuple[Change, ...]:
    """Empty for the published game, even if a house restates its numbers."""
    return changes_in_words(setup.game, setup.edition, setup.house_changes)


def changes_in_words(game: Game, edition: int, changes: Json) -> tuple[Change, ...]:
    return _house_rules(game, edition, json.dumps(changes)) if changes else ()


@lru_cache(maxsize=256)
def _house_rules(game: Game, edition: int, changes: str) -> tuple[Change, ...]:
    published, house = house_with(game, edition, {}), house_with(game, edition, json.loads(changes))
    return tuple(_in_table(game.house, published, house, "", ""))


def _in_table(table: type, old: Any, new: Any, path: str, within: str) -> Iterator[Change]:
    for key in keys(table).values():
        # An optional table that is absent has every key at its default.
        was, now = (getattr(each, key.name, key.default) for each in (old, new))
        if was == now or key.hidden:
            continue
        place, title = path + key.name, joined(within, key.title)
        if key.has_entries:
            yield from _in_entries(key, was, now, place)
        elif key.is_table and key.is_list:
            yield Change(place, title, "a list of its own", "another list")
        elif key.is_table:
            yield from _in_table(key.holds, was, now, f"{place}.", title)
        else:
            each = f", {key.each} by {key.each}" if key.each else ""
            yield Change(place, title + each, key.in_words(now), key.in_words(was))


def _in_entries(key: Key, old: Any, new: Any, path: str) -> Iterator[Change]:
    was, now = ({entry.id: entry for entry in entries} for entries in (old, new))
    for name, entry in (was | now).items():
        place, title = f"{path}.{name}", getattr(entry, "name", name)
        if name not in now:
            yield Change(place, title, "left out", "in the game")
        elif name not in was:
            kind = f"{title}, a {key.each}" if key.each else title
            yield Change(place, kind, getattr(entry, "text", "") or "added", None)
        else:
            yield from _in_entry(key.holds, was[name], entry, place, title)
    if was == now:
        yield Change(path, key.title, "in another order", "as listed")


def _in_entry(table: type, old: Any, new: Any, path: str, title: str) -> Iterator[Change]:
    """An entry whose `text` has followed its inner tables is told by that text, not their keys."""
    reworded = getattr(old, "text", None) != getattr(new, "text", None)
    for change in _in_table(table, old, new, f"{path}.", title):
        key = change.key.removeprefix(f"{path}.")
        if key == "text":
            yield change._replace(title=title)
        elif not (reworded and "." in key):
            yield change


def joined(within: str, title: str) -> str:
    """
    >>> joined("Levels", "Top level"), joined("Awards", "XP for a level")
    ('Levels, top level', 'Awards, XP for a level')
    """
    if not within:
        return title
    return f"{within}, {title if title[:2].isupper() else title[0].lower() + title[1:]}"
