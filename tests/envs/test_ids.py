from dataclasses import replace

import gymnasium
import pytest

from pipsmith.envs import ids
from pipsmith.games.lockin import GAME


@pytest.fixture
def registered(monkeypatch):
    """Gives each id's game and edition, and whether it has a vector environment of its own."""

    def register(*games):
        found = {}

        def note(name, entry_point, vector_entry_point, kwargs):
            assert name not in found
            found[name] = kwargs["game"], kwargs.get("edition", 1), bool(vector_entry_point)

        monkeypatch.setattr(gymnasium, "register", note)
        if games:
            monkeypatch.setattr(ids, "shelf", lambda: games)
        ids.register_ids()
        return {name.removeprefix("pipsmith/"): meaning for name, meaning in found.items()}

    return register


def test_a_released_id_keeps_its_meaning(registered):
    """A kernel for a game with two editions would renumber them, and needs a new rule for ids."""
    released = {
        "LockIn-v0": ("lockin", 1, False),
        "LockIn-v1": ("lockin", 1, True),
        "LockDice-v0": ("lockdice", 1, False),
        "Lockwork-v0": ("lockwork", 1, False),
        "Lockwork-v1": ("lockwork", 2, False),
        "Crib-v0": ("crib", 1, False),
    }
    assert registered().items() >= released.items()


def test_a_second_edition_of_lock_in_would_be_v2(registered):
    assert registered(replace(GAME, edition=2)) == {
        "LockIn-v0": ("lockin", 1, False),
        "LockIn-v1": ("lockin", 1, True),
        "LockIn-v2": ("lockin", 2, True),
    }


def test_a_later_game_cannot_take_another_s_ids(registered, caplog):
    assert {game for game, *_ in registered(GAME, replace(GAME, id="twin")).values()} == {"lockin"}
    assert "The game twin has no Gymnasium id" in caplog.text


def test_lock_in_s_v1_is_v0_for_one_environment():
    v0, v1 = (gymnasium.spec(f"pipsmith/LockIn-v{version}") for version in (0, 1))
    assert (v0.entry_point, v0.kwargs) == (v1.entry_point, v1.kwargs)
    assert gymnasium.make(v1).reset(seed=1)[0]["observation"].tolist() == [1, 0, 0, 1, 8, 2, 0]
