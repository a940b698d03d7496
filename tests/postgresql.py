"""A database for one test, in the PostgreSQL that PIPSMITH_TEST_POSTGRESQL names."""

import atexit
import os
import secrets
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

import psycopg
import pytest

from pipsmith.store.database import Database
from scripts.with_postgresql import VARIABLE

SERVER = os.environ.get(VARIABLE)
SKIPPED = (
    "The PostgreSQL tests are skipped. To run them: python scripts/with_postgresql.py make test"
)


@cache
def _administrator():
    connection = psycopg.connect(SERVER, autocommit=True)
    atexit.register(connection.close)
    return connection


def _make(template="template0", settings=""):
    name = f"pipsmith_test_{secrets.token_hex(6)}"
    _administrator().execute(f"CREATE DATABASE {name} TEMPLATE {template} {settings}")
    return name


def _drop(name):
    _administrator().execute(f"DROP DATABASE {name} WITH (FORCE)")


def _url(name):
    return urlsplit(SERVER)._replace(path=f"/{name}").geturl()


@cache
def _migrated():
    name = _make()
    atexit.register(_drop, name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIPSMITH_DATABASE_URL", _url(name))
        Database().close()
    return name


@contextmanager
def new_database(*, migrated=True, settings=""):
    """Gives its URL, which is PIPSMITH_DATABASE_URL for the block.

    One that is not `migrated` is empty, and may have `settings` of CREATE DATABASE.
    """
    if not SERVER:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(SKIPPED)
    name = _make(_migrated()) if migrated else _make(settings=settings)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PIPSMITH_DATABASE_URL", _url(name))
            yield _url(name)
    finally:
        _drop(name)


def query(statement):
    """On the test's database. It gives the rows, if there are any to give."""
    with psycopg.connect(os.environ["PIPSMITH_DATABASE_URL"], autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
