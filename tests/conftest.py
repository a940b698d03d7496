import shutil
import signal
from contextlib import closing
from pathlib import Path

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
def bot_folder(tmp_path, monkeypatch):
    """The current folder, with `mybots.py` in it. Each import adds a line to `imported` there."""
    folder = tmp_path / "bots"
    folder.mkdir()
    shutil.copy(Path(__file__).with_name("sample_bots.py"), folder / "mybots.py")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def database(home):
    ensure_database()
    with closing(Database(lock_wait=0.2)) as database:
        yield database


@pytest.fixture
def matches(database):
    return Matches(database)
