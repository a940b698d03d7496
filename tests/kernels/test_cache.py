"""A kernel is compiled once, again when its sources change, and whatever state its cache is in."""

import os
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest
from numba.core import config

import pipsmith
from pipsmith.kernels import cache, sources

pytestmark = pytest.mark.slow

SCORE = """
from tiny.kernel import score
print(score(10), "loaded" if score.stats.cache_hits else "compiled")
"""
NOBODY = 65534
AS_A_USER = f"""
import os, numba, pipsmith.kernels
if os.geteuid() == 0:
    # The interpreter may lie where only root can read, so first load all that compiling needs.
    numba.njit(lambda number: number + 1)(1)
    # So may pipsmith, whose sources are part of the fingerprint.
    pipsmith.kernels.sources._LAYERS = ()
    os.setgroups([]), os.setgid({NOBODY}), os.setuid({NOBODY})
{SCORE}
"""


@pytest.fixture
def score(folder, package, monkeypatch):
    """Imports the kernel afresh, as a new process would."""
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder / "chosen"))
    monkeypatch.setattr(config, "CACHE_DIR", str(folder / "chosen"))

    def forget():
        cache._version_imported.cache_clear()
        for name in [name for name in sys.modules if name.partition(".")[0] == "tiny"]:
            del sys.modules[name]

    def score(points=10, meanwhile=lambda: None):
        forget()
        kernel = import_module("tiny.kernel").score
        meanwhile()
        return kernel(points), "loaded" if kernel.stats.cache_hits else "compiled"

    yield score
    forget()


def kept(folder):
    return sorted(folder.rglob("*.kernel"))


def test_a_kernel_is_compiled_once_for_each_signature(score):
    assert [score(), score(0.25)] == [(22, "compiled"), (2.5, "compiled")]
    assert [score(), score(0.25)] == [(22, "loaded"), (2.5, "loaded")]


def test_a_number_frozen_from_another_file_is_never_stale(score, package):
    assert score() == (22, "compiled")
    before = (package / "numbers.py").stat()
    (package / "numbers.py").write_text("BONUS = 5")
    os.utime(package / "numbers.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [score(), score()] == [(30, "compiled"), (30, "loaded")]


def test_a_process_that_is_upgraded_while_it_runs_keeps_nothing(score, package, folder):
    assert score(meanwhile=lambda: (package / "numbers.py").write_text("BONUS = 5"))[0] == 22
    assert kept(folder) == []


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("kernels/__init__.py", True),
        ("core/state.py", True),
        ("games/lockdice/lab/simulator/lanes.py", True),
        ("games/lockwork/edition-1.toml", True),
        ("games/new/kernel.py", True),
        ("games/lockin/__pycache__/rules.pyc", False),
        ("web/app.py", False),
        ("games/lockin/web/board.py", False),
    ],
)
def test_the_fingerprint_is_of_all_that_a_game_can_import(file, counts, tmp_path, monkeypatch):
    copy = tmp_path / "pipsmith"
    shutil.copytree(sources._PIPSMITH, copy, ignore=shutil.ignore_patterns("__pycache__", "web"))
    monkeypatch.setattr(sources, "_PIPSMITH", copy)
    before = sources.fingerprint(copy)
    (copy / file).parent.mkdir(exist_ok=True)
    with (copy / file).open("a") as edited:
        edited.write("# An edit.\n")
    assert (sources.fingerprint(copy) != before) == counts


def test_every_kernel_has_the_one_decorator():
    package = Path(pipsmith.__file__).parent
    users = [
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if re.search(r"\b(n?jit|vectorize)\b", path.read_text(encoding="utf-8"))
    ]
    assert users == ["kernels/compiler.py"]


def test_a_damaged_file_is_compiled_again_and_replaced(score, folder):
    score()
    for path in kept(folder):
        path.write_bytes(path.read_bytes()[:1000])
    assert [score(), score()] == [(22, "compiled"), (22, "loaded")]


def test_numbas_own_cache_folder_is_honoured(python, folder, package):
    assert python(SCORE, NUMBA_CACHE_DIR=str(folder / "chosen")) == "22 compiled"
    assert kept(folder) == kept(folder / "chosen") != []


def test_a_program_s_own_numba_settings_are_left_alone(python):
    code = """
import os, signal
from numba.core import caching, config, event
def settings():
    listeners = {kind: list(each) for kind, each in event._registered.items() if each}
    locators = list(caching.CacheImpl._locator_classes)
    return dict(vars(config)), dict(os.environ), locators, listeners, signal.getsignal(2)
before = settings()
from tiny.kernel import score
print(score(10), settings() == before)
"""
    assert python(code) == "22 True"


def test_numba_can_be_switched_off(python):
    code = "from tiny.kernel import score; print(score(10), type(score).__name__)"
    assert python(code, NUMBA_DISABLE_JIT="1") == "22 function"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX's users")
def test_a_read_only_install_with_no_home_falls_back_to_a_temporary_folder_or_none(
    python, folder, package
):
    package.chmod(0o555)
    folder.chmod(0o555)
    try:
        assert python(AS_A_USER) == "22 compiled"
        assert kept(folder) == []
    finally:
        folder.chmod(0o755)
    (folder / "user").mkdir(0o555)
    (folder / "tmp").mkdir()
    (folder / "tmp").chmod(0o1777)
    assert [python(AS_A_USER), python(AS_A_USER)] == ["22 compiled", "22 loaded"]
    assert kept(folder) == kept(folder / "tmp")
    assert {path.stat().st_uid for path in kept(folder)} == {os.geteuid() or NOBODY}
