"""Installs games from other packages for the length of a test, here and in child processes."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from pipsmith.core import registry

PIG = Path(__file__).parents[2] / "examples/pig/pig"
BAZAAR = Path(__file__).parent / "games/bazaar"


@contextmanager
def installed(scratch, *packages):
    """Each package is a folder that is named for its game. Install before starting a server."""
    # What an installer would write, since a test cannot count on fetching a build backend.
    info = scratch / "added_games-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: added-games\nVersion: 1.0\n")
    entries = "".join(f"{each.name} = {each.name}:GAME\n" for each in packages)
    (info / "entry_points.txt").write_text(f"[pipsmith.games]\n{entries}")
    with pytest.MonkeyPatch.context() as patch:
        for folder in map(str, (scratch, *(each.parent for each in packages))):
            patch.syspath_prepend(folder)
            patch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
        _look_again()
        try:
            yield
        finally:
            _look_again()


def _look_again():
    registry._entries.cache_clear()
    registry._works.cache_clear()
    # The servers' workers outlive a test, with the games that there were when they started.
    if served := sys.modules.get("tests.web.served"):
        for worker in served.SHARED_WORKERS:
            worker.stop()


@pytest.fixture
def added(tmp_path):
    """Pig and Bazaar. Ask for it before `served`."""
    with installed(tmp_path / "added", PIG, BAZAAR):
        yield
