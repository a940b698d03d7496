import sqlite3

import pytest

from tests.store.files import VERSIONS


@pytest.fixture(autouse=True, params=VERSIONS)
def journal_mode(request, monkeypatch):
    """Every test here runs in both modes, whichever one this machine's SQLite would be given."""
    monkeypatch.setattr(sqlite3, "sqlite_version_info", VERSIONS[request.param])
    return request.param


def pytest_collection_modifyitems(items):
    """PostgreSQL has no such modes, so one run on it is enough."""

    def repeats(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        return (given.get("saved_in"), given.get("journal_mode")) == ("postgresql", "wal")

    items[:] = [item for item in items if not repeats(item)]
