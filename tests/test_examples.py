"""The programs in examples/."""

import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]


def test_pig_passes_its_own_tests_as_a_package_apart(tmp_path):
    # What an installer would write, since a test cannot count on fetching a build backend.
    pig, installed = ROOT / "examples/pig", tmp_path / "pipsmith_pig-1.0.dist-info"
    project = tomllib.loads((pig / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((group, games),) = project["entry-points"].items()
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\npig = {games['pig']}\n")
    path = {"PYTHONPATH": os.pathsep.join([str(pig), str(tmp_path)])}
    alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    pytest = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "examples/pig"]
    subprocess.run(pytest, cwd=ROOT, env=os.environ | path | alone, check=True)


def test_the_learner_closes_in_on_the_optimum_and_plots_it(tmp_path):
    example = runpy.run_path(str(ROOT / "examples/learn_lockin.py"))
    episodes, regrets = zip(*example["learn"](100_000), strict=True)
    assert 100_000 <= episodes[-1] < 100_000 + example["ENVS"]
    assert 0 < regrets[-1] < 0.05 < 12 < regrets[0]
    example["plot"](episodes, regrets, tmp_path / "learning.png")
    assert (tmp_path / "learning.png").read_bytes().startswith(b"\x89PNG")


def test_without_pytorch_the_ppo_benchmark_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "sb3_contrib", None)
    monkeypatch.setattr(sys, "argv", ["ppo_lockdice.py"])
    runpy.run_path(str(ROOT / "benchmarks/ppo_lockdice.py"), run_name="__main__")
    (line,) = capsys.readouterr().out.splitlines()
    assert line.endswith("Run: pip install sb3-contrib")
