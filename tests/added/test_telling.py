"""What the tables and reviews say of an added game: once, and no more surely than is known."""

import re
from itertools import count
from types import SimpleNamespace

import pytest

from pipsmith.cli.output import new_console
from pipsmith.cli.reports.coach import advice_page
from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.tables.plain.pieces import phrase
from tests.web.served import match_path

pytestmark = pytest.mark.usefixtures("added")

SHORT = "play pig --real-dice --seats Ada,Ben --set goal=6"
TO_THE_END = ("roll", "dice 1", "roll", "dice 6", "hold")
TWO = [{"name": "Ada"}, {"name": "Ben"}]


@pytest.fixture
def few_rollouts(monkeypatch):
    monkeypatch.setattr("pipsmith.core.rollouts.MOST", 40)


def test_a_terminal_review_by_rollouts_is_rough_and_says_whose_luck(run, few_rollouts):
    out = run(SHORT, *TO_THE_END, "r").out
    assert "trial games played by the casual bot" in out
    assert re.search(r"about -\d+ +for Ada +Ada rolls", out)
    assert "›" not in out[out.rindex("Game over") :]


def test_a_browser_review_by_rollouts_is_rough(client):
    room = client.room("pig", seats=TWO, real_dice=True, options={"house": {"goal": 6}})
    client.play(room, *TO_THE_END)
    client.get(f"{match_path(room)}/review")
    page = client.http.get(f"{match_path(room).removeprefix('/api')}/review").text
    assert "trial games played by the casual bot" in page
    assert re.search(r'danger">≈-\d+<', page)
    assert not re.search("good play|No mistakes|would not have changed", page)


def test_a_slow_review_shows_each_step_and_can_be_left(run, monkeypatch, few_rollouts):
    shown = []

    def watch(terminal, scene, seconds):
        shown.append(scene().prompt)
        return "q" if "60%" in shown[-1] else None

    monkeypatch.setattr("pipsmith.cli.terminal.lines.Lines.watch", watch)
    clock = SimpleNamespace(monotonic=count().__next__)
    monkeypatch.setattr("pipsmith.cli.terminal.sitting.time", clock)
    ran = run(SHORT, *TO_THE_END, "r")
    assert shown == ["Reviewing: 20%", "Reviewing: 40%", "Reviewing: 60%"]
    assert (ran.code, "Luck and error" in ran.out) == (0, False)


def test_a_hint_says_a_reason_once(capsys):
    reasons = enumerate(["Best.", "Worse.", "Worse.", "Level.", "Worse."])
    moves = tuple(Appraisal(Move("shut", (n,)), 0.5, 0.0, why) for n, why in reasons)
    new_console().print(advice_page(Advice("win", 0, moves)))
    out = capsys.readouterr().out
    assert [out.count(words) for words in ("Worse.", "As above.", "As for 'shut 1'.")] == [1, 1, 1]


@pytest.mark.parametrize(("dice", "apart"), [([5], False), ([], False), ([5, 2], True)])
def test_a_views_dice_are_drawn_apart_only_if_they_differ(run, client, monkeypatch, dice, apart):
    monkeypatch.setattr("pig.rules.Pig.view", lambda state: {"dice": dice})
    out = run("play pig --real-dice --seats Ada,Ben", "5").out
    assert ("Dice" in out[out.rindex("Pig") :]) == apart
    room = client.room("pig", seats=TWO, real_dice=True)
    client.play(room, "roll", "dice 5")
    page = client.http.get(room["page"]).text
    assert (">Dice</dt>" in page, "Ada rolled" in page) == (apart, True)
    assert "plain busy own-dice" in page


def test_a_moves_numbers_do_not_run_together():
    assert phrase(Move("shut", (1, 2, 9))) == "Shut 1, 2, 9"


def test_the_home_page_does_not_miscount(client):
    assert "Four games" not in client.http.get("/").text


def test_a_crash_points_to_the_log(client, monkeypatch):
    room = client.room("pig", seats=TWO)
    monkeypatch.setattr("pig.rules.Pig.view", lambda state: 1 / 0)
    answer = client.http.get(match_path(room))
    assert (answer.status_code, "log" in answer.json()["error"]) == (500, True)
    assert "content-security-policy" in answer.headers
