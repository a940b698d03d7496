import sys

import pytest

from pipsmith.core.parts import has_part, part


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Writes a package of these files, under a name that no other test has."""

    def package(files):
        for name, text in {"__init__.py": "", **files}.items():
            (file := tmp_path / tmp_path.name / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        return tmp_path.name

    return package


@pytest.mark.parametrize("file", ["bots.py", "coach/bots.py"])
def test_a_part_lies_in_its_folder_or_beside_the_rules(package, file):
    game = package({file: "BOTS = 7"})
    assert (part(game, "bots").BOTS, part(game, "evaluator")) == (7, None)


def test_asking_whether_a_part_is_there_does_not_load_it(package):
    game = package({"env.py": "1 / 0"})
    assert has_part(game, "env")
    assert f"{game}.env" not in sys.modules


def test_a_game_s_unrelated_modules_are_left_alone(package):
    game = package(dict.fromkeys(["web.py", "lab.py", "board.py", "commands.py"], "1 / 0"))
    assert not any(part(game, name) for name in ("web board", "commands", "statistics"))


def test_a_part_that_cannot_be_imported_is_not_taken_for_a_missing_one(package):
    with pytest.raises(ModuleNotFoundError, match="nowhere"):
        part(package({"evaluator.py": "import nowhere"}), "evaluator")
