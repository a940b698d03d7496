import shutil
import signal
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from pipsmith.store.database import Database
from pipsmith.store.matches import Matches
from tests import postgresql as server
from tests.new_database import ensure_database


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Run every test on PostgreSQL.")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_generate_tests(metafunc):
    marked = metafunc.definition.get_closest_marker
    if marked("both_databases") and not marked("sqlite_only"):
        metafunc.parametrize(
            "saved_in",
            ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)],
            indirect=True,
        )


def pytest_terminal_summary(terminalreporter):
    if any(
        server.SKIPPED in str(each.longrepr) for each in terminalreporter.stats.get("skipped", ())
    ):
        terminalreporter.write_line(server.SKIPPED, yellow=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "served", "postgresql"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def saved_in(request, monkeypatch):
    """Which database a test has. One marked `both_databases` runs once with each."""
    monkeypatch.delenv("PIPSMITH_DATABASE_URL", raising=False)
    monkeypatch.delenv("PIPSMITH_SECRET", raising=False)
    forced = request.config.getoption("postgresql") and not request.node.get_closest_marker(
        "sqlite_only"
    )
    kind = getattr(request, "param", "postgresql" if forced else "sqlite")
    with server.new_database() if kind == "postgresql" else nullcontext():
        yield kind


@pytest.fixture
def postgresql(home):
    """For a test that needs PostgreSQL. It gives the URL."""
    with server.new_database() as url:
        yield url


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, saved_in):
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
