"""A house as it is being typed: the text of each field that has been touched, good or bad.

A field is named by its dotted key, as `crew.cat.price` is. An id that the published game lacks adds
an entry, and `LEFT_OUT` under an entry's own name, as `crew.cat`, leaves it out.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import MISSING
from itertools import chain, count
from typing import Any

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.houses import combined
from pipsmith.core.keys import Key, keys
from pipsmith.core.settings import LIST_LENGTH, overlaid, read
from pipsmith.core.state import Json
from pipsmith.web.workshop import texts

LEFT_OUT = "false"
WHOLE_HOUSE = ""
"""The place of a problem that no one field has."""

_KEY_IN_A_MESSAGE = re.compile(r"\bhouse\.([\w-]+(?:\.[\w-]+)*)")
_LONGEST_ID = 20


class Draft:
    def __init__(self, game: Game, edition: int, typed: Mapping[str, str]) -> None:
        self.game, self.edition, self.typed = game, edition, typed
        self.published = game.tables(edition)
        self.problems: dict[str, str] = {}
        """By the field, entry or table that each belongs beside."""
        self.clashes: dict[str, str] = {}
        """Likewise, why a house that is good in itself does not suit a trial's options."""
        self.changes: Json = {}
        self.house: Any = None
        """None while there are problems."""
        self._titles: dict[str, str] = {}
        self._touched = {each for place in typed for each in _with_parents(place)}
        tables = self._table(game.house, self.published, "")
        if not self.problems:
            try:
                self.house = game.read_house(tables)
                self.changes = combined(game, [tables], edition)
            except BadOption as error:
                self._note(self.problems, str(error))

    def touches(self, place: str) -> bool:
        return place in self._touched

    def added(self, place: str, published: list[Json]) -> list[str]:
        """The ids of a list's new entries."""
        inside = (each.removeprefix(f"{place}.") for each in self.typed)
        ids = {each.split(".")[0] for each in inside if each not in self.typed and "." in each}
        return sorted(ids - {entry["id"] for entry in published})[:LIST_LENGTH]

    def note_clash(self, message: str) -> None:
        self._note(self.clashes, message)

    def fault(self, place: str) -> str:
        return self.problems.get(place) or self.clashes.get(place, "")

    def _note(self, faults: dict[str, str], message: str, near: str = WHOLE_HOUSE) -> None:
        """Put one of the game's own refusals beside the field that it names."""
        named = _KEY_IN_A_MESSAGE.search(message)
        places = _with_parents(named[1]) if named else ()
        place = next((each for each in places if each in self._titles), near)
        words = self._still_needed(message) or _KEY_IN_A_MESSAGE.sub(self._title, message)
        faults.setdefault(place, words)

    def _still_needed(self, message: str) -> str | None:
        """The game cannot know that an entry which it misses was left out on purpose."""
        for place, text in self.typed.items():
            name = place.rpartition(".")[2]
            if text == LEFT_OUT and place in self._titles and f"'{name}'" in message:
                return (
                    f"You left out {self._titles[place]}, but it is still named here. "
                    f"Take “{name}” out of this too, or put it back in the game."
                )
        return None

    def _title(self, named: re.Match[str]) -> str:
        return f"“{self._titles[named[1]]}”" if named[1] in self._titles else named[1]

    def _table(self, table: type, published: Json, path: str, *, in_entry: bool = False) -> Json:
        data = dict(published)
        for key in keys(table).values():
            place, was = path + key.name, published.get(key.name)
            self._titles[place] = key.title
            if key.has_entries:
                data[key.name] = list(self._entries(key, was or [], place))
            elif key.is_one_table:
                if self.touches(place) or was is not None or key.default is MISSING:
                    data[key.name] = self._table(
                        key.holds, was or {}, f"{place}.", in_entry=in_entry
                    )
                if data.get(key.name) == {} and key.default is not MISSING:
                    del data[key.name]
            elif place in self.typed or (was is None and key.default is MISSING):
                self._field(key, data, place, in_entry)
        return data

    def _field(self, key: Key, data: Json, place: str, in_entry: bool) -> None:
        text = self.typed.get(place, "")
        if in_entry and key.name == "text" and not text.strip() and "text" in data:
            return
        try:
            value = texts.read(key, text)
        except BadOption as error:
            self.problems[place] = str(error)
            return
        default = list(key.default) if isinstance(key.default, tuple) else key.default
        if value == data.get(key.name, default):
            return
        if value is not None:
            data[key.name] = value
        elif in_entry:
            del data[key.name]
        else:
            self.problems[place] = "Give a value. A house cannot take this one away."

    def _entries(self, key: Key, published: list[Json], path: str) -> Iterator[Json]:
        for entry in [*published, *({"id": each} for each in self.added(path, published))]:
            place = f"{path}.{entry['id']}"
            self._titles[place] = entry.get("name", entry["id"])
            if self.typed.get(place) == LEFT_OUT:
                continue
            problems = len(self.problems)
            changed = self._table(key.holds, entry, f"{place}.", in_entry=True)
            try:
                if self.touches(place):
                    read(key.holds, changed, f"house.{place}")
            except BadOption as error:
                if len(self.problems) == problems:
                    self._note(self.problems, str(error), near=place)
            yield changed


def _with_parents(place: str) -> list[str]:
    """
    >>> _with_parents("crew.cat.price")
    ['crew.cat.price', 'crew.cat', 'crew']
    """
    parts = place.split(".")
    return [".".join(parts[:length]) for length in range(len(parts), 0, -1)]


def typed_for(game: Game, edition: int, changes: Json) -> dict[str, str]:
    """What to type in the published game's form, to get these changes."""
    published = game.tables(edition)
    changed: Any = overlaid(published, changes, "house")
    return dict(_retyped(game.house, published, changed, ""))


def _retyped(table: type, old: Json, new: Json, path: str) -> Iterator[tuple[str, str]]:
    for key in keys(table).values():
        place, was, now = path + key.name, old.get(key.name), new.get(key.name)
        if was == now or key.hidden:
            continue
        if key.has_entries:
            before, after = ({entry["id"]: entry for entry in each or ()} for each in (was, now))
            yield from ((f"{place}.{name}", LEFT_OUT) for name in before if name not in after)
            for name, entry in after.items():
                earlier = before.get(name, {"id": name})
                yield from _retyped(key.holds, earlier, entry, f"{place}.{name}.")
        elif key.is_one_table:
            yield from _retyped(key.holds, was or {}, now or {}, f"{place}.")
        else:
            yield place, texts.written(key, now)


def new_id(draft: Draft, name: str) -> str:
    """An id for a new entry of this name, which no list of the house has yet."""
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters)).removeprefix("the-")
    stem = (stem if re.match("[a-z].{2}", stem) else f"new-{stem}")[:_LONGEST_ID].rstrip("-")
    lists = (key.name for key in keys(draft.game.house).values() if key.has_entries)
    taken = {entry["id"] for each in lists for entry in draft.published.get(each, ())}
    taken |= {part for place in draft.typed for part in place.split(".")[1:2]}
    ids = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(each for each in ids if each not in taken)
