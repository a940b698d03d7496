"""What outside programs may rely on, and what the rules may rely on."""

import ast
import sys
from pathlib import Path

import pytest

import pipsmith

PACKAGE = Path(pipsmith.__file__).parent
GAMES = ["crib", "lockdice", "lockin", "lockwork"]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def foreign(names, *allowed):
    ours = tuple(f"pipsmith.{package}." for package in allowed)
    return {
        name
        for name in names
        if name.partition(".")[0] not in sys.stdlib_module_names and not name.startswith(ours)
    }


def test_the_public_names_are_all_there():
    names = {"new", "load", "Match", "State", "Move", "Event", "Roll", "Draw", "PipsmithError"}
    names |= {"IllegalMove", "MalformedMove", "BadOption", "BadRecord"}
    assert names <= set(pipsmith.__all__) <= set(vars(pipsmith))


@pytest.mark.parametrize("name", ["IllegalMove", "MalformedMove", "BadOption", "BadRecord"])
def test_every_error_for_a_user_is_a_pipsmith_error(name):
    assert issubclass(getattr(pipsmith, name), pipsmith.PipsmithError)


def test_the_core_imports_only_the_standard_library():
    names = [name for path in (PACKAGE / "core").glob("*.py") for name in imports_of(path)]
    assert "hashlib.sha256" in names
    assert foreign(names, "core") == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_s_rules_import_only_the_standard_library_and_core(game):
    folder = PACKAGE / "games" / game
    files = [folder / "__init__.py", *(folder / "rules").glob("*.py")]
    names = [name for path in files for name in imports_of(path)]
    assert "pipsmith.core.move.Move" in names
    assert foreign(names, "core", f"games.{game}.rules") == set()
    assert not {"random", "secrets", "time", "os"} & {name.split(".")[0] for name in names}
