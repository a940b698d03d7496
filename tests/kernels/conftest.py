import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

KERNEL = """
from pipsmith.kernels.compiler import compiled
from tiny.inner import plus_bonus

@compiled
def score(points):
    return 2 * plus_bonus(points)
"""
INNER = """
from pipsmith.kernels import step
from tiny.numbers import BONUS

@step
def plus_bonus(points):
    return points + BONUS
"""


@pytest.fixture
def folder():
    """One that other users can enter, unlike pytest's."""
    path = Path(tempfile.mkdtemp())
    path.chmod(0o755)
    yield path
    for each in path.rglob("*"):
        if each.is_dir() and not each.is_symlink():
            each.chmod(0o755)
    shutil.rmtree(path)


@pytest.fixture
def package(folder):
    """A kernel that inlines a second file, which freezes a number from a third."""
    package = folder / "tiny"
    package.mkdir(0o755)
    for name, text in {"__init__": "", "kernel": KERNEL, "inner": INNER}.items():
        (package / f"{name}.py").write_text(text)
    (package / "numbers.py").write_text("BONUS = 1")
    return package


@pytest.fixture
def python(folder, package):
    """Runs code in a new process that can import the package, and gives what it printed."""

    def run(code, **settings):
        places = {"HOME": "user", "XDG_CACHE_HOME": "user/cache", "TMPDIR": "tmp"}
        env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        env |= {name: str(folder / place) for name, place in places.items()} | settings
        command = [sys.executable, "-B", "-c", code]
        done = subprocess.run(command, env=env, cwd=folder, capture_output=True, text=True)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run
