import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsmith.core.errors import BadOption
from pipsmith.web import keys


def test_servers_that_start_together_on_a_new_folder_get_one_key(home, monkeypatch):
    def make_folder(folder, real=keys.make_folder):
        real(folder)
        none_found_a_key.wait(20)

    none_found_a_key = threading.Barrier(4)
    monkeypatch.setattr(keys, "make_folder", make_folder)
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(keys.owner_key, [home] * 4)) == {(home / "owner-token").read_text()}


def test_a_key_file_that_a_crash_left_empty_is_filled(home):
    home.mkdir()
    (home / "owner-token").touch()
    assert keys.owner_key(home) == (home / "owner-token").read_text() != ""


@pytest.mark.parametrize("weak", ["short", "a b" * 20, "é" * 40])
def test_a_weak_secret_is_refused(home, monkeypatch, weak):
    monkeypatch.setenv("PIPSMITH_SECRET", weak)
    with pytest.raises(BadOption, match="at least 32"):
        keys.owner_key(home)
