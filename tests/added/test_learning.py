"""Progress and drills, for a game that brings only its rules and a `casual` bot."""

from pathlib import Path

import pytest

from pipsmith import Appraisal
from pipsmith.coach.advice import Advice
from pipsmith.coach.mistakes import described, kind_of
from pipsmith.core import rollouts
from pipsmith.core.registry import find
from pipsmith.learning.drills import Search, pose
from pipsmith.learning.lessons import lesson
from pipsmith.learning.positions import state_of
from tests.added.install import installed
from tests.added.test_own_board import pig_with
from tests.learning.simulated import save_game
from tests.test_docs import ROOT, blocks
from tests.web.learning import caught_up, found, matches_of
from tests.web.markup import words

pytestmark = pytest.mark.usefixtures("added")


def holds_at_once(state, random):
    return state.parse("hold") if state.at_risk else state.parse("roll")


def test_pig_s_mistakes_are_named_by_their_moves_and_can_be_practised(served, client):
    save_game(matches_of(served, client), "pig", 3, holds_at_once, house={"goal": 20})
    page = caught_up(client, "/progress/pig")
    assert "Left out: 1 game under house rules." in words(page)
    assert "/learn/pig" not in page + client.http.get("/").text
    place = client.http.get("/drills/pig?series=more&kind=hold-for-roll").headers["location"]
    assert "From one of your games" in found(client, place).text
    assert client.post(f"/api{place}", moves=["roll"])["say"].startswith("Right.")


@pytest.mark.slow
def test_a_fresh_drill_is_found_by_rollouts_and_varied(monkeypatch):
    monkeypatch.setattr(rollouts, "HINT_NODES", 8000)
    drill = Search(find("pig"), "1").onward().found
    again = pose(drill, 1)
    assert again.varied
    assert again.verdict(state_of(again.position).parse(drill.trap)) == "wrong"


MISTAKES = """
KINDS = {"timid": ("Holding too soon", "Roll on below 20.")}


def kind(state, chosen, advice):
    return "timid" if chosen.verb == "hold" else None
"""


def test_the_documented_lesson_and_a_game_s_own_kinds_are_found_beside_its_rules(tmp_path):
    page = dict(blocks((ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")))
    files = {"lesson.toml": page[Path("lesson.toml")], "mistakes.py": MISTAKES}
    with installed(tmp_path / "more", pig_with(tmp_path / "porker", files)):
        game = find("porker")
        last = lesson(game)[-1]
        state = state_of(last.position)
        assert (state.at_risk, last.why_not(state.parse("roll"))) == (21, "A 1 would lose all 21.")
        advice = Advice("win", 0, tuple(Appraisal(move, 0) for move in state.legal_moves()))
        assert described(game, kind_of(game, state, state.parse("hold"), advice)).tip
        assert kind_of(game, state, state.parse("roll"), advice) == "roll-for-roll"
