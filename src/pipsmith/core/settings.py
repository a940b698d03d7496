"""Reads plain data into frozen dataclasses, for options and houses.

The engine stands on the standard library alone, so this does the little of a validation library
that it needs, in words that a player can act on.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache
from numbers import Real
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from pipsmith.core.characters import tidied
from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.pasted import whole_number
from pipsmith.core.text import listed, quoted, suggestion, unprintable

LIST_LENGTH = 100
TEXT_LENGTH = 200
_KINDS = (
    "Use int, float, bool, str, a Literal, a frozen dataclass, tuple[one of them, ...] "
    "or one of them | None."
)

_T = TypeVar("_T")


@dataclass(frozen=True)
class Between:
    """A number's bounds, ends included."""

    low: int
    high: int


ANY_NUMBER = Between(-1_000_000, 1_000_000)

Amount = Annotated[int, Between(0, ANY_NUMBER.high)]
Positive = Annotated[int, Between(1, ANY_NUMBER.high)]


@cache
def hints(cls: type) -> dict[str, Any]:
    return get_type_hints(cls, include_extras=True)


def read(cls: type[_T], data: object, where: str = "") -> _T:
    """Build a dataclass from a mapping. `where` is the dotted key that errors name."""
    if not is_dataclass(cls):
        raise BadOption(f"{where or 'options'} cannot be declared as {_written(cls)}. {_KINDS}")
    if not isinstance(data, Mapping):
        raise _wrong(where or "options", "a table of keys and values", data)
    prefix = f"{where}." if where else ""
    kinds = hints(cls)
    for key in data:
        if key not in kinds:
            place = f"{where} has no key" if where else "There is no option"
            raise BadOption(f"{place} {quoted(key)}. {suggestion(key, kinds)}")
    for each in fields(cls):
        if each.default is each.default_factory is MISSING and each.name not in data:
            raise BadOption(f"{prefix}{each.name} is missing.")
    return cls(**{key: _value(kinds[key], value, prefix + key) for key, value in data.items()})


def _value(kind: Any, value: object, where: str) -> object:
    bounds = ANY_NUMBER
    if get_origin(kind) is Annotated:
        kind, bounds = get_args(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None else _value(parts[0], value, where)
    if origin is tuple:
        if not isinstance(value, list | tuple) or len(value) > LIST_LENGTH:
            raise _wrong(where, f"a list of at most {LIST_LENGTH} entries", value)
        return tuple(
            _value(parts[0], entry, f"{where}.{_label(entry, number)}")
            for number, entry in enumerate(value, 1)
        )
    if origin is Literal:
        fits, wanted = value in parts, listed(parts, "or")
    elif kind is bool:
        fits, wanted = isinstance(value, bool), "true or false"
    elif kind is int:
        value = whole(value)
        fits = type(value) is int and bounds.low <= value <= bounds.high
        wanted = f"a whole number from {bounds.low} to {bounds.high}"
        if isinstance(value, str) and whole_number(value) is not None:
            wanted += " with no quotes"
    elif kind is float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and bounds.low <= cast(float, value) <= bounds.high:
            return float(cast(float, value))
        fits, wanted = False, f"a number from {bounds.low} to {bounds.high}"
    elif kind is str:
        return _text(value, where)
    else:
        return read(kind, value, where)
    if not fits:
        raise _wrong(where, wanted, value)
    return value


def _written(kind: object) -> str:
    return kind.__name__ if type(kind) is type else str(kind)


def _text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise _wrong(where, "text", value)
    if len(value) > TEXT_LENGTH:
        raise BadOption(f"{where} must be at most {TEXT_LENGTH} characters, not {len(value)}.")
    text = tidied(value)
    if fault := unprintable(text):
        raise BadOption(f"{where} must be one line of text, and {quoted(text)} has {fault}.")
    return text


def whole(value: object) -> object:
    """Some writers of JSON spell 2 as 2.0, and NumPy has integers of its own."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        with suppress(TypeError):  # An array has the method, and refuses it.
            return value.__index__()
    return value


def without_repeats(
    what: str, error: type[PipsmithError], pairs: list[tuple[str, object]]
) -> dict[str, object]:
    """A JSON object from its pairs. The parser alone would keep the last of two, unremarked."""
    data: dict[str, object] = {}
    for key, value in pairs:
        if key in data:
            raise error(f"The {what} gives {quoted(key)} twice. Keep one.")
        data[key] = value
    return data


def _label(entry: object, number: int) -> str:
    name = entry.get("id") if isinstance(entry, Mapping) else None
    return quoted(name).strip("'") if isinstance(name, str) else str(number)


def _wrong(where: str, wanted: str, value: object) -> BadOption:
    return BadOption(f"{where} must be {wanted}, not {quoted(value)}.")


def overlaid(base: object, changes: object, where: str) -> object:
    """Lay changes over plain data. Tables merge by key, entries by id and other lists by place.

    >>> overlaid([{"id": "cat", "price": 65}], {"cat": {"price": 5}}, "crew")
    [{'id': 'cat', 'price': 5}]
    >>> overlaid([7, 6, 6], {"2": 9}, "band")
    [7, 9, 6]

    A new id adds an entry, if it is given a name: without one it is more likely a misspelling.
    New entries follow in the order of their ids, as JSON need not keep the order of its keys.

    >>> overlaid([{"id": "cat"}], {"forger": {"name": "The Forger"}}, "crew")
    [{'id': 'cat'}, {'id': 'forger', 'name': 'The Forger'}]
    """
    if not isinstance(changes, Mapping):
        return changes
    if isinstance(base, dict):
        return base | {
            key: overlaid(base.get(key), change, f"{where}.{key}")
            for key, change in changes.items()
        }
    if isinstance(base, list) and base:
        ids = [
            str(entry.get("id", place) if isinstance(entry, dict) else place)
            for place, entry in enumerate(base, 1)
        ]
        can_add = isinstance(base[0], dict) and "id" in base[0]
        new = sorted((key for key in changes if key not in ids), key=str)
        for key in new:
            if not (can_add and is_named(changes[key])):
                hint = suggestion(key, ids, all_in="pipsmith house GAME")
                hint += " To add one, give it a name." if can_add else ""
                raise BadOption(f"{where} has no entry {quoted(key)}. {hint}")
        kept = [
            overlaid(entry, changes[key], f"{where}.{key}") if key in changes else entry
            for key, entry in zip(ids, base, strict=True)
        ]
        return kept + [{"id": key, **changes[key]} for key in new]
    return changes


def is_named(entry: object) -> bool:
    return isinstance(entry, Mapping) and "name" in entry
