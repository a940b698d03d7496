import sqlite3

import pytest

from tests.store.files import VERSIONS


@pytest.fixture(autouse=True, params=VERSIONS)
def journal_mode(request, monkeypatch):
    """Every test here runs in both modes, whichever one this machine's SQLite would be given."""
    monkeypatch.setattr(sqlite3, "sqlite_version_info", VERSIONS[request.param])
    return request.param
