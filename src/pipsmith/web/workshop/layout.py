"""The form for a draft: its sections, entries and fields, all from the house's own keys."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import MISSING
from functools import cache
from typing import NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.house_rules import joined
from pipsmith.core.keys import Key, keys
from pipsmith.core.state import Json
from pipsmith.web.workshop import texts
from pipsmith.web.workshop.draft import LEFT_OUT, Draft

_SHORT_CHOICE = 14


class Field(NamedTuple):
    place: str
    key: Key
    title: str
    help: str
    text: str
    published: str | None
    """In words. None where the published game has nothing to go back to."""
    changed: bool
    problem: str
    placeholder: str = ""

    @property
    def limits(self) -> str:
        key, allowed = self.key, texts.allowed(self.key)
        if key.is_list and not key.is_table:
            each = f"One for each {key.each}" if key.each else "A list"
            return f"{each}, with commas between{': ' if allowed else ''}{allowed}."
        # An option's help often gives its range already.
        return f"{allowed}." if allowed and allowed not in self.help else ""

    @property
    def is_long(self) -> bool:
        is_text = self.key.holds is str and not self.key.choices
        is_wordy = any(len(name) > _SHORT_CHOICE for _, name in self.choices)
        return self.key.is_list or is_text or is_wordy

    @property
    def choices(self) -> list[tuple[str, str]]:
        """The text and the name of each. Empty if the value is typed."""
        named = {True: "On", False: "Off"} if self.key.holds is bool else self.key.choices
        if self.key.is_list or not named:
            return []
        listed = [(texts.written(self.key, value), name) for value, name in named.items()]
        is_unset = self.key.is_optional or not self.text
        return [("", "None" if self.key.is_optional else "Choose"), *listed] if is_unset else listed

    @property
    def keyboard(self) -> str:
        """A phone's pad of digits has no minus sign, comma or space."""
        is_count = self.key.holds is int and self.key.bounds.low >= 0 and not self.key.is_list
        return "numeric" if is_count else "text"


class Entry(NamedTuple):
    place: str
    name: str
    text: str
    status: str
    """New, Changed, Left out or nothing."""
    problem: str
    fields: list[Field]
    """Empty while it is closed, as a house may have thousands."""
    unused: dict[str, list[Field]]
    """The fields that it could be given, by their table's title."""


class Section(NamedTuple):
    place: str
    title: str
    help: str
    problem: str
    fields: list[Field]
    entries: list[Entry]
    adds: str = ""
    """What a new entry is called, if one can be added."""


def sections(draft: Draft, opened: Collection[str]) -> list[Section]:
    """`opened` are the places of the entries whose fields are wanted."""
    return list(_sections(draft, opened, draft.game.house, draft.published, "", None))


def _sections(
    draft: Draft, opened: Collection[str], table: type, data: Json, path: str, own: Key | None
) -> Iterator[Section]:
    shown = [key for key in keys(table).values() if not key.hidden]
    inner = [key for key in shown if key.has_entries or key.is_one_table]
    fields = [_field(draft, key, data, path + key.name) for key in shown if key not in inner]
    if fields:
        place = path.removesuffix(".")
        title, about = (own.title, own.help) if own else ("The game", "")
        yield Section(place, title, about, draft.fault(place) if own else "", fields, [])
    for key in inner:
        place = path + key.name
        if key.has_entries:
            entries = list(_entries(draft, opened, key, data.get(key.name, []), place))
            adds = (key.each or "entry") if "name" in keys(key.holds) else ""
            problem = draft.fault(place)
            yield Section(place, key.title, key.help, problem, [], entries, adds)
        else:
            yield from _sections(draft, opened, key.holds, data.get(key.name, {}), f"{place}.", key)


def _field(draft: Draft, key: Key, data: Json, place: str, *, is_new: bool = False) -> Field:
    value = data.get(key.name, key.default)
    published = texts.written(key, value)
    text = draft.typed.get(place, published)
    if not text and not key.is_list and (key.choices or key.holds is bool):
        text = texts.written(key, key.default)
    words = published if key.is_table else key.in_words(value)
    return Field(
        place,
        key,
        key.title,
        key.help or _comments(draft.game, draft.edition).get(place, ""),
        text,
        None if is_new or value is MISSING else words,
        not is_new and text.strip() != published,
        draft.fault(place),
    )


def _entries(
    draft: Draft, opened: Collection[str], key: Key, published: list[Json], path: str
) -> Iterator[Entry]:
    as_read = {entry.id: entry for entry in getattr(draft.house, path, ())}
    new = [{"id": each} for each in draft.added(path, published)]
    for data in [*new, *published]:
        place, is_new = f"{path}.{data['id']}", data in new
        text = getattr(as_read.get(data["id"]), "text", None)
        has_problem = any(f"{each}.".startswith(f"{place}.") for each in draft.problems)
        is_open = place in opened or has_problem
        fields: list[Field] = []
        unused: dict[str, list[Field]] = {}
        if is_open or draft.touches(place):
            for table, field in _inside(draft, key.holds, data, f"{place}.", is_new):
                if table:
                    unused.setdefault(table, []).append(field)
                else:
                    fields.append(_following(draft, field, text))
        status = "Changed" if any(field.changed for field in fields) else ""
        status = "Left out" if draft.typed.get(place) == LEFT_OUT else "New" if is_new else status
        name = draft.typed.get(f"{place}.name", "").strip() or data.get("name", data["id"])
        # While the house has problems, nobody can say what a changed entry does.
        text = text or ("" if status == "Changed" else data.get("text", ""))
        problem = draft.fault(place)
        yield Entry(place, name, text, status, problem, fields if is_open else [], unused)


def _inside(
    draft: Draft, table: type, data: Json, path: str, is_new: bool, within: tuple[str, ...] = ()
) -> Iterator[tuple[str, Field]]:
    """An entry's fields. One that is not in use comes with its table's title."""
    for key in keys(table).values():
        place = path + key.name
        if key.hidden or key.name == "id":
            continue
        if key.is_one_table:
            inner = data.get(key.name) or {}
            yield from _inside(draft, key.holds, inner, f"{place}.", is_new, (*within, key.title))
            continue
        field = _field(draft, key, data, place, is_new=is_new)
        is_used = key.name in data or place in draft.typed or bool(field.problem)
        if within and not is_used:
            yield within[-1], field
        else:
            yield "", field._replace(title=joined(within[-1], key.title)) if within[1:] else field


def _following(draft: Draft, field: Field, text: str | None) -> Field:
    """An entry's text is the game's to write, until the designer writes one."""
    if field.key.name != "text":
        return field
    own = draft.typed.get(field.place, "")
    return field._replace(text=own, changed=bool(own), published=None, placeholder=text or "")


@cache
def _comments(game: Game, edition: int) -> Mapping[str, str]:
    """For a game that explains its keys only in its file: on a key's line, or just above it."""
    comments, table, above = {}, "", ""
    for line in map(str.strip, game.house_file(edition).splitlines()):
        if header := re.match(r"\[+([\w.-]+)\]", line):
            table = f"{header[1]}."
        elif setting := re.match(r"""([\w-]+)\s*=[^#"']*(?:#(.*))?""", line):
            comments[table + setting[1]] = (setting[2] or above).strip()
        above = f"{above} {line.lstrip('# ')}" if line.startswith("#") else ""
    return comments
