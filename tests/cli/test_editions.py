"""`--edition` on every command, and the line that a report on an older one adds."""

import csv
import io
import json
from pathlib import Path

import pytest

import pipsmith
from pipsmith.core.registry import find
from pipsmith.tables.table import Table

LOCKWORK = find("lockwork")
FEW = "--bots random --games 2 --seed 1 --workers 1"
SIM, COMPARE = f"sim lockwork {FEW}", f"compare lockwork {FEW}"
ADVISE = "advise lockwork --number 40 --band 2 --gap 5 --hand KS"
REPORTS = [SIM, f"{COMPARE} --vary heat=1,2", "house lockwork", "career lockwork"]
NOTE = "This is edition 1 of Lockwork. The newest is --edition 2.\n"
NEWCOMER = LOCKWORK.tables(2)["crew"][-1]["id"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("report", REPORTS, ids=lambda command: command.split()[0])
def test_only_a_report_on_an_older_edition_says_so(run, report):
    unnamed, first, newest = (
        run(f"{report} --json {e}") for e in ("", "--edition 1", "--edition 2")
    )
    assert unnamed == first
    assert first.err == NOTE
    assert (newest.code, newest.err) == (0, "")


@pytest.mark.parametrize(
    "verb", ["replay", *(pytest.param(v, marks=pytest.mark.slow) for v in ("advise", "review"))]
)
def test_a_report_on_an_older_record_says_so(run, verb):
    for edition, said in (
        (1, "This is edition 1 of Lockwork. The newest is edition 2.\n"),
        (2, ""),
    ):
        match = pipsmith.Match("lockwork", edition=edition, seed=1)
        match.play(match.state.legal_moves()[0])
        match.save("run.json")
        assert run(f"{verb} run.json --json")[::2] == (0, said)


@pytest.mark.parametrize(
    "command", [*REPORTS, ADVISE, "play lockwork"], ids=lambda it: it.split()[0]
)
def test_a_bad_edition_is_refused_in_one_line(run, command):
    assert run(f"{command} --edition 3") == (2, "", "Lockwork has editions 1 and 2, not 3.\n")


@pytest.mark.parametrize("bad", ["0", "two", "true", "1.5", pytest.param("9" * 5000, id="huge")])
def test_any_text_is_told_the_editions(run, bad):
    assert run(f"house lockwork --edition {bad}").err.startswith("Lockwork has editions 1 and 2")


@pytest.mark.parametrize("command", ["roll crib", "house lockin", "sim crib --games 1"])
def test_a_game_of_one_edition_takes_only_that_and_says_nothing(run, command):
    assert run(f"{command} --edition 1")[::2] == (0, "")
    assert run(f"{command} --edition 2").err.endswith("has only edition 1, not 2.\n")


def test_a_house_is_written_out_and_changed_by_edition(run):
    wrote = run("house lockwork a.toml --edition \uff12").out
    assert "sim lockwork --edition 2 --house a.toml" in wrote
    changes = f"--house a.toml --set crew.{NEWCOMER}.price=9999"
    found = run(f"{SIM} --edition 2 {changes} --json").json
    assert (found["edition"], found["options"]["house"]) == (
        2,
        {"crew": {NEWCOMER: {"price": 9999}}},
    )


def test_a_hand_is_worked_out_in_the_edition_named(run):
    assert run(f"{ADVISE} --crew {NEWCOMER}").code == 2
    assert run(ADVISE).err.startswith("This is edition 1 of Lockwork.")
    changed = f"--edition 2 --set crew.{NEWCOMER}.price=9999 --crew {NEWCOMER}"
    assert run(f"{ADVISE} {changed}")[::2] == (0, "")


@pytest.mark.parametrize(
    "command",
    [
        f"{ADVISE} --crew {NEWCOMER}",
        f"{SIM} --set crew.{NEWCOMER}.price=3",
        f"{COMPARE} --vary crew.{NEWCOMER}.price=3,4",
        f"play lockwork --set crew.{NEWCOMER}.price=3",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_refusal_says_which_edition_it_fell_to(run, command):
    named = run(f"{command} --edition 1")
    assert (named.code, named.err.count("\n")) == (2, 1)
    assert run(command) == (2, "", f"{named.err.strip()} {NOTE}")


def test_a_change_lies_over_each_edition_that_is_compared(run):
    ran = run(f"{COMPARE} --vary edition=1,2 --set limits.hand=4 --set fence.dismissals=on --json")
    first, second = ran.json["settings"]
    assert (ran.err, first["edition"], second["edition"]) == ("", 1, 2)
    assert first["options"]["house"] == {"limits": {"hand": 4}, "fence": {"dismissals": True}}
    assert second["options"]["house"] == {"limits": {"hand": 4}}


@pytest.mark.slow
def test_every_form_of_results_names_its_edition(run):
    def editions(command):
        rows = csv.reader(io.StringIO(run(f"{command} --csv -").out))
        heading = next(rows)
        places = [place for place, name in enumerate(heading) if name == "edition"]
        return [
            sorted(set(column)) for n, column in enumerate(zip(*rows, strict=True)) if n in places
        ]

    assert editions(SIM) == []
    assert editions(f"{SIM} --edition 2") == [["2"]]
    assert editions(f"{COMPARE} --vary edition=2,1") == [["1", "2"]]
    for edition in (1, 2):
        out = run(f"{SIM} --edition {edition} --html a.html").out
        assert f"<li>Edition {edition}</li>" in Path("a.html").read_text()
        assert ("Edition" in out) == (edition == 2)


def test_piped_play_is_of_the_first_edition_unless_it_names_another(run, matches):
    run("play lockwork --heat 1")
    run(f"play lockwork --edition 2 --set crew.{NEWCOMER}.price=9999")
    run("play", "3", "")
    run("play lockwork --edition 2")
    editions = [each["edition"] for each in run("history --json").json["games"]]
    assert editions == [2, 1, 2, 1]
    lines = run("history").out.splitlines()
    assert [line.endswith("edition 1") for line in lines] == [False, True, False, True]
    assert "Leave out --edition." in run("play lockwork --resume --edition 2").err
    run("export 4 run.json")
    assert json.loads(Path("run.json").read_text())["edition"] == 2
    run("resume run.json")
    assert Table(matches, 5).setup.edition == 2
