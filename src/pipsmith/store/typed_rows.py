"""A SQLite file's rows, each value of its column's type. SQLite lets any column hold anything."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any, NoReturn

from sqlalchemy import JSON, Column, Table

from pipsmith.core.text import listed, quoted

_WANTED: dict[type, str] = {
    int: "a whole number",
    float: "a number",
    bool: "0 or 1",
    str: "text",
    bytes: "bytes",
    date: "a date",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


class _Unfit(Exception):
    """Why PostgreSQL would refuse a value, or change it."""


def typed_rows(
    source: sqlite3.Connection, table: Table, on_fault: Callable[[str], None]
) -> Iterator[tuple[object, ...]]:
    """JSON is left as text, to the letter. A row with a fault is named, and not given."""
    source.text_factory = lambda data: data.decode(errors="surrogateescape")
    columns = list(table.columns)
    readers = list(map(_reader, columns))
    names = ", ".join(f'"{column.name}"' for column in columns)
    for row in source.execute(f'SELECT {names} FROM "{table.name}"'):
        values = []
        for column, read, value in zip(columns, readers, row, strict=True):
            try:
                values.append(None if value is None and column.nullable else read(value))
            except _Unfit as fault:
                on_fault(f"{table.name}.{column.name} {fault}, where {_key(table, row)}")
        if len(values) == len(row):
            yield tuple(values)


def _key(table: Table, row: tuple[object, ...]) -> str:
    pairs = zip(table.columns, row, strict=True)
    return listed(f"{each.name} = {quoted(value)}" for each, value in pairs if each.primary_key)


def _reader(column: Column[Any]) -> Callable[[object], object]:
    if isinstance(column.type, JSON):
        return _json
    kind = column.type.python_type
    return lambda value: _as(kind, value)


def _as(kind: type, value: object) -> object:
    if type(value) is kind:
        return _text(value) if isinstance(value, str) else value
    if kind is bool and value in (0, 1):
        return bool(value)
    if kind is date and isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value)
    raise _Unfit(f"is not {_WANTED[kind]}")


def _text(value: str) -> str:
    if "\0" in value:
        raise _Unfit("has a NUL")
    if _UNDECODED.search(value):
        raise _Unfit("is not UTF-8")
    return value


def _json(value: object) -> str:
    # SQLite keeps JSON that is only a number as that number.
    text = str(value) if isinstance(value, int | float) else value
    if isinstance(text, str):
        with suppress(ValueError, RecursionError):
            json.loads(text, parse_constant=_refuse_constant)
            return _text(text)
    raise _Unfit("is not JSON")


def _refuse_constant(name: str) -> NoReturn:
    raise _Unfit(f"has {name}, which JSON lacks")
