import csv
import io
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from pipsmith.lab import tournament
from tests.cli.test_lab_commands import Tags

pytestmark = pytest.mark.slow

LONG = "a_bot_" + "with_a_long_name_" * 6


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("entrants.py").write_text(
        f"def {LONG}(state):\n    print('thinking')\n    return state.legal_moves()[0]\n"
        "def cheats(state):\n    return 'fly'\n"
    )
    yield
    sys.modules.pop("entrants", None)


def test_the_game_s_own_bots_play_unless_others_are_named(run):
    found = run("tournament lockin --games 20000 --seed 1 --json").json
    assert [it["bot"] for it in found["ratings"]] == ["best", "steady", "casual", "random"]
    assert all(list(it) == ["bot", "elo", "low", "high"] for it in found["ratings"])
    # The duel solver gives best 54.99% against casual.
    assert found["pairs"][1]["low"] < 0.5499 < found["pairs"][1]["high"]


@pytest.mark.parametrize(
    ("game", "games"),
    [
        ("lockdice --players 3", 4000),
        ("lockwork --edition 2", 12),
        ("crib --rank 2 --target 12", 40),
    ],
)
def test_every_game_has_tournaments(run, game, games):
    out = run(f"tournament {game} --bots random,casual --games {games} --seed 1 --json").out
    found = json.loads(out)
    assert [it["bot"] for it in found["ratings"]] == ["casual", "random"]
    assert found["pairs"][0]["real"]


@pytest.mark.parametrize("players", [1, 2])
def test_the_table_fits_and_a_withdrawal_is_one_line(run, players):
    bots = f"casual,random,entrants:{LONG},entrants:cheats"
    code, out, err = run(
        f"tournament lockin --players {players} --bots {bots} --games 4 --workers 1"
    )
    (line,) = set(err.splitlines()) - {"thinking"}
    assert (code, "'entrants:cheats' failed" in line, "thinking" in out) == (1, True, False)
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "…" not in out


def test_the_command_given_for_repeating_it_does(run):
    first = "tournament crib --rank 1 --double-runs --bots random,casual --games 9 --cap 5"
    found = run(f"{first} --json --html cup.html").json
    (again,) = (it for it in Tags(Path("cup.html").read_text()).words if "pipsmith tourn" in it)
    assert run([*shlex.split(again)[1:], "--json"]).json == found


@pytest.mark.skipif(os.name == "nt", reason="It signals a process group, as a terminal does.")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_gives_the_ratings_so_far(workers):
    Path("herald.py").write_text(
        "import itertools\n"
        "moves = itertools.count()\n"
        "def choose(state):\n"
        "    if next(moves) == 500:\n"
        "        print('working', flush=True)\n"
        "    return 'keep'\n"
    )
    command = f"tournament crib --rank 1 --bots herald:choose,random --workers {workers} --json"
    program = [sys.executable, "-m", "pipsmith", *command.split(), "--games", str(10**9)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(program, start_new_session=True, **pipes) as running:
        try:
            assert any("working" in line for line in running.stderr)
            os.killpg(running.pid, signal.SIGINT)
            out, err = running.communicate(timeout=60)
        finally:
            running.kill()
    found = json.loads(out)
    assert (running.returncode, found["interrupted"], len(found["ratings"])) == (130, True, 2)
    assert "Traceback" not in err


def test_csv_has_a_row_for_each_bot_with_its_share_against_each(run):
    command = "tournament crib --rank 2 --bots random,casual --games 20 --seed 1"
    first, second = csv.DictReader(io.StringIO(run(f"{command} --csv -").out))
    found = run(f"{command} --json").json
    assert (first["bot"], float(first["elo"])) == ("casual", found["ratings"][0]["elo"])
    assert float(second["against casual"]) == pytest.approx(1 - found["pairs"][0]["share"])


def test_names_stay_text_in_the_files():
    bots = [lambda state: "keep", lambda state: "keep", lambda state: "<i>"]
    for bot, name in zip(bots, ("<script>", "=1+1", "<u>"), strict=True):
        bot.__name__ = name
    found = tournament("crib", rank=1, house={"pair": 3}, bots=bots, games=10, seed=1)
    for ending in ("html", "csv", "json"):
        found.save(f"cup.{ending}")
    page = Tags(Path("cup.html").read_text(encoding="utf-8"))
    assert not {"script", "i", "u"} & page.tags
    assert {"<script> v =1+1", "House rules. Pair: 3 (published: 2)."} <= set(page.words)
    assert [it[:14] for it in page.addresses] == ["data:,", "data:image/svg"]
    assert "\n'=1+1," in Path("cup.csv").read_text()
    assert json.loads(Path("cup.json").read_text())["withdrawn"][0]["bot"] == "<u>"
