"""What each key of a house holds and means, for forms and for lists of what has changed.

A house says it in its fields' metadata, all of which is optional:

- `title`: the key's name for people;
- `help`: what it means, in a sentence;
- `each`: for a list, what one place or entry is called, as in "seat" or "crew member";
- `labels`: for a choice, each value's name for people;
- `hidden`: true if it does not bear on play.
"""

from collections.abc import Mapping
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pipsmith.core.settings import ANY_NUMBER, Between, hints


def about(title: str, help: str = "", **more: object) -> dict[str, object]:
    """A field's metadata."""
    return {"title": title, "help": help, **more}


@dataclass(frozen=True)
class Key:
    name: str
    holds: Any
    """int, float, bool, str or a dataclass. For a list, that is what each place holds."""
    bounds: Between
    choices: Mapping[Any, str]
    """The values that it may have, with their names. Empty if it is not a choice."""
    is_list: bool
    is_optional: bool
    default: Any
    """`MISSING` if it must be given."""
    title: str
    help: str
    each: str
    hidden: bool

    @property
    def is_table(self) -> bool:
        return is_dataclass(self.holds)

    @property
    def is_one_table(self) -> bool:
        return self.is_table and not self.is_list

    @property
    def has_entries(self) -> bool:
        """Whether it lists tables that are known by their `id`."""
        return self.is_list and self.is_table and "id" in keys(self.holds)

    def in_words(self, value: object) -> str:
        if isinstance(value, list | tuple):
            return ", ".join(map(self.in_words, value)) or "none"
        if value is None:
            return "none"
        if isinstance(value, bool):
            return "on" if value else "off"
        return self.choices.get(value) or (f"{value:g}" if isinstance(value, float) else str(value))


@cache
def keys(table: type) -> Mapping[str, Key]:
    """The keys of a dataclass of settings, in order."""
    return {each.name: _key(each, hints(table)[each.name]) for each in fields(table)}


def _key(field: Field[Any], kind: Any) -> Key:
    bounds, is_list, is_optional = ANY_NUMBER, False, False
    while (origin := get_origin(kind)) in (Annotated, Union, UnionType, tuple):
        kind, *rest = get_args(kind)
        bounds = rest[0] if origin is Annotated else bounds
        is_list |= origin is tuple
        is_optional |= origin in (Union, UnionType)
    values, said = get_args(kind) if origin is Literal else (), field.metadata
    return Key(
        name=field.name,
        holds=type(values[0]) if values else kind,
        bounds=bounds,
        choices={value: said.get("labels", {}).get(value, str(value)) for value in values},
        is_list=is_list,
        is_optional=is_optional,
        default=field.default if field.default_factory is MISSING else field.default_factory(),
        title=said.get("title") or field.name.replace("_", " ").capitalize(),
        help=said.get("help", ""),
        each=said.get("each", ""),
        hidden=said.get("hidden", False),
    )
