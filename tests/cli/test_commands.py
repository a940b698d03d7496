import json
import subprocess
import sys

import pytest

import pipsmith

RECORD = {
    "format": 1,
    "game": "lockin",
    "names": ["[red]Ada", "Bot\x1b[2J"],
    "moves": ["roll", "dice 4 4 1 6 2 4 3 5 1", "lock 4", "stop", "roll", "dice 1 1 1 1 1 1 1 1 1"],
}


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(RECORD), encoding="utf-16")
    return path


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "pipsmith", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    heavy = {"numpy", "numba", "fastapi", "starlette", "uvicorn", "jinja2", "sqlalchemy"}
    assert not imported & heavy
    assert "pipsmith play lockin" in done.stdout


def test_a_games_help_lists_its_options(run):
    assert "--start-at-two" in run("play lockdice --help").out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("ply", "play"),
        ("play lokin", "Did you mean lockin?"),
        ("play lockin --players 9", "from 1 to 8, not 9"),
        ("play lockin --players two", "--players"),
        ("play lockin --heat 2", "--heat"),
        ("play lockin --players 3 --seats Ada,Ben", "3 seats, not 2"),
        ("play lockin --seats Ada,,Ben", "Every seat needs a name"),
        ("play lockin --seats Ada,Ben:clever", "no bot 'clever'"),
        ("play lockin --seats Ada,casul", "Did you mean the bot casual?"),
        ("play lockin --save nowhere/game.json", "there is no folder nowhere"),
        ("play lockin --resume", "no unfinished game of Lock In"),
        ("play lockin --resume --rounds 3", "keeps its own options"),
        ("play lockin --resume --seed= --set dice=6", "Leave out --seed and --set."),
        ("play lockin --pace nan", "--pace"),
        ("play lockwork --heat 2", "opens with a win"),
        ("play lockwork --loadout famly", "Did you mean family?"),
        ("resume 4", "no saved game 4"),
        ("export 4", "no saved game 4"),
        ("rules chess", "no game 'chess'"),
        ("replay missing.json", "Cannot read missing.json"),
        ("roll crib --rank 5 --json", "from 0 to 4"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(run, command, reason):
    code, out, err = run(command)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    assert run("history --json").json == {"games": []}


def test_replay_gives_the_view_and_no_result_for_an_unfinished_game(run, record):
    report = run(["replay", record, "--json"]).json
    assert (report["view"]["seats"][0]["score"], report["result"]) == (1, None)


def test_replay_tells_the_game_and_names_stay_text(run, record):
    out = run(["replay", record]).out
    assert "    4  [red]Ada scores 1 in round 1." in out
    assert "Bot?[2J opens" in out
    assert out.endswith("Lock In: unfinished after 6 moves.\n")


def test_replay_of_a_damaged_record_prints_only_the_moves_number_and_reason(run, record):
    record.write_text(json.dumps(RECORD | {"moves": [*RECORD["moves"][:2], "lock 7"]}))
    code, out, err = run(["replay", record])
    assert (code, out) == (2, "")
    assert err.startswith("Move 3 of the record: 'lock 7'")


def test_rules_shows_the_rulebook(run):
    assert "Richard R Wickham" in " ".join(run("rules lockin").out.split())
    assert run("rules crib --json").json["rulebook"].startswith("# Cribbage Dice")


def test_a_crib_roll_is_the_seeds_dice_swapped_for_no_less(run):
    rolled = pipsmith.Match("crib", rank=2, seed=5).play("roll").view()
    view = run("roll crib --rank 2 --target 12 --seed 5 --json").json
    assert (view["rolled"], view["augmented"]) == (rolled["rolled"], rolled["augmented"])
    assert view["result"] > rolled["result"]
    assert f"Result {view['result']}" in run("roll crib --rank 2 --seed 5").out


def test_a_saved_game_is_listed_and_exports_as_its_record(run, tmp_path):
    run(["play", "lockin", "--seats", "casual,random", "--save", tmp_path / "game.json"])
    (listed,) = run("history --json").json["games"]
    assert (listed["game"], listed["status"]) == ("lockin", "finished")
    assert run("export 1").json == json.loads((tmp_path / "game.json").read_text())
    assert pipsmith.load(tmp_path / "game.json").state.result()


def test_an_unfinished_run_keeps_its_best_score(run):
    run("play lockwork --real-dice", "30", "ks 2c 3c 4c kh", "play KS", "5c", "c")
    career = run("career lockwork --json").json
    assert (career["runs"], career["best"]) == (1, {"1": 9})
    assert str(career["best"]["1"]) in run("career lockwork").out


def test_a_record_replaces_nothing_but_a_record(run, tmp_path, record):
    run("play crib", "")
    notes = tmp_path / "notes.txt"
    notes.write_text("keep")
    for command in (["export", 1, notes], ["play", "crib", "--save", notes]):
        assert "is not a record" in run(command).err
    assert notes.read_text() == "keep"
    assert run(["export", 1, record]).code == 0
    assert run(["replay", record, "--json"]).json == run("replay 1 --json").json


def test_a_game_goes_on_from_its_record(run, record):
    run(["resume", record], "lock 1")
    assert run("export 1").json["moves"] == [*RECORD["moves"], "lock 1"]
    assert "Round 1 of 5 · [red]Ada" in run("history").out
