"""A bug in one game's code gives its traceback, and spares the other games."""

import pytest

from pipsmith.core.registry import find
from pipsmith.tables.table import Table


@pytest.fixture(autouse=True)
def saved(matches, monkeypatch):
    """Game 1 is of Lock In, whose rules then break. Game 2 is sound."""
    broken, _ = (Table.start(matches, find(g).set_up({}), seed=7) for g in ("lockin", "lockdice"))
    broken.play("roll", after=0)

    def slip_in_the_rules(*_):
        raise TypeError("a slip")

    monkeypatch.setattr(type(broken.state), "_after", slip_in_the_rules)


@pytest.mark.parametrize("command", ["resume 1", "review 1", "export 1", "play lockin --resume"])
def test_a_command_on_the_game_ends_with_the_error_itself(run, command):
    with pytest.raises(TypeError, match="a slip"):
        run(command)


def test_history_lists_every_game_and_prints_the_traceback(run):
    code, out, err = run("history")
    broken, sound = sorted(out.splitlines())
    assert (code, "a bug" in broken, "Brass" in sound) == (0, True, True)
    assert "slip_in_the_rules" in err


def test_the_menu_opens_and_choosing_the_game_gives_the_error(run):
    assert "Lock In · cannot be shown" in run("play", "q").out
    with pytest.raises(TypeError, match="a slip"):
        run("play", "a")
