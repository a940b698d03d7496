"""Compiled kernels are kept where they can be, and read only from where that is safe."""

import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from numba.core import config

from pipsmith.kernels import folders

resource = pytest.importorskip("resource", reason="needs POSIX's users and limits")

VERSION, NAME, CODE = "0" * 16, "abc", b"machine code" * 100


@pytest.fixture(autouse=True)
def places(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", "")
    for name in ("HOME", "XDG_CACHE_HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def stored(tmp_path):
    folders.write(tmp_path, VERSION, NAME, CODE)
    assert folders.read(tmp_path, VERSION, NAME) == CODE
    (path,) = tmp_path.rglob("*.kernel")
    return path


def give_away(path):
    if os.geteuid():
        pytest.skip("only root can give a file away")
    os.chown(path, 12345, -1)


def link_to(path):
    path.symlink_to(path.rename(path.with_name("elsewhere")))


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize(
    "expose", [lambda path: path.chmod(0o757), lambda path: path.chmod(0o775), give_away, link_to]
)
def test_what_another_user_could_write_is_not_read(expose, whole_folder, stored, tmp_path):
    expose(stored.parent if whole_folder else stored)
    assert folders.read(tmp_path, VERSION, NAME) is None
    folders.write(tmp_path, VERSION, NAME, b"our own")
    assert folders.read(tmp_path, VERSION, NAME) == b"our own"


def test_a_generous_umask_does_not_spoil_the_cache(tmp_path):
    before = os.umask(0)
    try:
        folders.write(tmp_path, VERSION, NAME, CODE)
    finally:
        os.umask(before)
    assert folders.read(tmp_path, VERSION, NAME) == CODE


def test_one_changed_byte_is_noticed(stored, tmp_path):
    stored.write_bytes(stored.read_bytes().replace(b"machine", b"machinf", 1))
    assert folders.read(tmp_path, VERSION, NAME) is None


def test_a_file_under_another_s_name_is_noticed(stored, tmp_path):
    stored.rename(stored.with_name(stored.name.replace(NAME, "def")))
    assert folders.read(tmp_path, VERSION, "def") is None


def test_a_full_disk_leaves_nothing_behind(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        folders.write(tmp_path, VERSION, NAME, CODE)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_folder_that_turns_unwritable_gives_way_to_the_next(stored, tmp_path):
    shutil.rmtree(stored.parent)
    stored.parent.touch()
    folders.write(tmp_path, VERSION, NAME, CODE)
    assert folders.read(tmp_path, VERSION, NAME) == CODE


def test_writers_and_readers_at_once_see_only_whole_files(stored, tmp_path):
    def write_and_read(number):
        folders.write(tmp_path, VERSION, NAME, CODE * number)
        return folders.read(tmp_path, VERSION, NAME)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, range(1, 60))) <= {CODE * n for n in range(1, 60)}
    assert list(stored.parent.iterdir()) == [stored]


def test_only_the_versions_last_used_are_kept(stored, tmp_path):
    (stored.parent / "notes.txt").touch()
    versions = [f"{number:016x}" for number in range(1, 8)]
    for age, version in enumerate(versions):
        folders.write(tmp_path, version, NAME, CODE)
        os.utime(stored.with_name(f"{version}-{NAME}.kernel"), (age, age))
    left = sorted(path.name.partition("-")[0] for path in stored.parent.iterdir())
    assert left == [VERSION, *versions[-3:], "notes.txt"]
