"""Whatever shows a game in the terminal lists its house rules."""

from contextlib import closing

import pytest

from pipsmith.cli.terminal.visit import _another
from pipsmith.core.registry import find
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches
from pipsmith.tables.table import Table

PLAY = "play crib --rank 1 --real-dice --set pair=5"
DICE = "1 1 4 7 3 8"
NOTICE = "• Pair: 5 (published: 2)"


def test_starting_resuming_and_the_rules_list_them(run):
    for command in (PLAY, "resume"):
        before, _, _ = run(command).out.partition("· House rules")
        assert before.startswith("House rules")
        assert NOTICE in before
    assert NOTICE in run("resume", "?").out.partition("override the rulebook")[2]


@pytest.mark.parametrize("command", ["replay 1", "advise 1", "odds crib --set pair=5"])
def test_a_report_opens_with_them(run, command):
    run(PLAY, DICE)
    assert [line.strip() for line in run(command).out.splitlines()[:2]] == ["House rules", NOTICE]


def test_the_history_marks_a_game_in_play_and_a_finished_one(run):
    run(PLAY, DICE)
    run(PLAY, DICE, "keep")
    run("play crib --seed 1")
    lines = run("history").out.splitlines()
    assert ["House rules" in line for line in lines] == [False, True, True]
    assert ["unfinished" in line for line in lines[1:]] == [False, True]
    assert NOTICE in run("review 2").out


def test_progress_leaves_them_out_unless_they_are_named(run):
    run(PLAY, DICE, "keep")
    assert run("progress crib --json").json["games"] == 0
    assert "Left out: 1 roll under house rules." in run("progress crib").out
    assert run("progress crib 1 --json").json["games"] == 1
    assert "House rules were in play in 1" in run("progress crib 1").out


def test_a_drill_from_such_a_game_lists_them(run):
    run(PLAY, "1 2 4 7 1 10", "keep")
    out = run("drill crib", "q").out
    assert NOTICE in out
    assert "From one of your games. House rules: Pair: 5 (published: 2)." in out


def test_a_new_run_keeps_the_house_and_its_text_stays_text(run):
    house = {"crew": {"muscle": {"name": "[red]Ox[/red]"}}}
    with closing(Database()) as database:
        matches = Matches(database)
        first = Table.start(matches, find("lockwork").set_up({"house": house}, 2))
        second = _another(None, matches, None, first)
    assert (second.setup.edition, second.setup.house_changes) == (2, house)
    assert "[red]Ox[/red]" in run("resume").out.partition("Lockwork")[0]
