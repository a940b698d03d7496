"""The little SQL that SQLite and PostgreSQL write differently."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import Connection, MetaData, Table, Text, inspect, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

CHANNEL = "pipsmith"
SENDER = "pipsmith.sender"
"""A setting of each connection, by which a process knows its own notices."""

_VALUES_AT_ONCE = 5000

_T = TypeVar("_T")


def in_parts(values: Sequence[_T]) -> Iterator[Sequence[_T]]:
    """Each database has a limit to the values in one statement."""
    return (values[at : at + _VALUES_AT_ONCE] for at in range(0, len(values), _VALUES_AT_ONCE))


def json_text(value: object) -> str:
    """Python writes NaN and Infinity, which JSON lacks and PostgreSQL refuses. They become null."""
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))


def make_unlogged(connection: Connection, tables: MetaData) -> None:
    """Those that are missing. PostgreSQL then waits for no disk when they are written to."""
    for table in tables.sorted_tables:
        if not inspect(connection).has_table(table.name):
            table.create(connection)
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql(f"ALTER TABLE {table.name} SET UNLOGGED")


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """One that can be told what to do on a conflict."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


class _Written(FunctionElement[str]):
    """A function that each database writes in its own way."""

    type = Text()
    inherit_cache = True
    forms: tuple[str, str]
    """SQLite's and PostgreSQL's."""


@compiles(_Written)
def _write(element: _Written, compiler: SQLCompiler, **settings: Any) -> str:
    form = element.forms[compiler.dialect.name != "sqlite"]
    return form.format(compiler.process(element.clauses, **settings)) if "{}" in form else form


class JsonRows(_Written):
    """An aggregate: JSON text with an array of these columns for each row."""

    inherit_cache = True
    forms = "json_group_array(json_array({}))", "json_agg(json_build_array({}))::text"


class ByCodePoint(_Written):
    """Text to sort by. Left to itself, PostgreSQL would sort as its locale does."""

    inherit_cache = True
    forms = "{}", '{} COLLATE "C"'


class Notice(_Written):
    """Tells the other processes these words, when the transaction commits."""

    inherit_cache = True
    forms = "NULL", f"pg_notify('{CHANNEL}', concat_ws(' ', current_setting('{SENDER}'), {{}}))"


_ANNOUNCE = text(
    f"SELECT {Notice.forms[1].format('words')} FROM unnest(CAST(:all AS text[])) words"
)


def announce(connection: Connection, notices: Sequence[str]) -> None:
    """SQLite has one server process, so nobody to tell."""
    if connection.dialect.name == "postgresql":
        connection.execute(_ANNOUNCE, {"all": list(notices)})


# One statement: the driver would give up the interpreter for each row, with a room locked.
_INTO_ENTRIES = 'INSERT INTO entries ("match", number, kind, move, keeps)'
_ADD_ENTRIES = {
    "sqlite": text(
        f"{_INTO_ENTRIES} SELECT :match, :after + 1 + key, json_extract(value, '$[0]'),"
        " json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(:entries)"
    ),
    "postgresql": text(
        f"{_INTO_ENTRIES} SELECT CAST(:match AS bigint), CAST(:after AS bigint) + ordinality,"
        " value ->> 0, value ->> 1, CAST(value ->> 2 AS bigint)"
        " FROM json_array_elements(CAST(:entries AS json)) WITH ORDINALITY"
    ),
}


def add_entries(connection: Connection, match: int, after: int, new: Sequence[object]) -> None:
    values = {"match": match, "after": after, "entries": json.dumps(new)}
    connection.execute(_ADD_ENTRIES[connection.dialect.name], values)
