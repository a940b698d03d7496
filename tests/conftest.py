import signal
from contextlib import closing

import pytest

from pipsmith.store.database import Database
from pipsmith.store.matches import Matches
from tests.new_database import ensure_database


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "served"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real player's games."""
    monkeypatch.setenv("PIPSMITH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def database(home):
    ensure_database()
    with closing(Database(lock_wait=0.2)) as database:
        yield database


@pytest.fixture
def matches(database):
    return Matches(database)
