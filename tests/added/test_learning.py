"""Progress and drills, for a game that brings only its rules and a `casual` bot."""

import pytest

from pipsmith.core.registry import find
from pipsmith.learning.drills import Search, pose
from pipsmith.learning.positions import state_of
from tests.learning.simulated import save_game
from tests.web.learning import caught_up, found, matches_of
from tests.web.markup import words

pytestmark = pytest.mark.usefixtures("added")


def holds_at_once(state, random):
    return state.parse("hold") if state.at_risk else state.parse("roll")


def test_pig_s_mistakes_are_named_by_their_moves_and_can_be_practised(served, client):
    save_game(matches_of(served, client), "pig", 3, holds_at_once, house={"goal": 20})
    page = caught_up(client, "/progress/pig")
    assert "'hold' when 'roll' was better" in words(page)
    assert "/learn/pig" not in page + client.http.get("/").text
    place = client.http.get("/drills/pig?series=more&kind=hold-for-roll").headers["location"]
    assert "From one of your games" in found(client, place).text
    assert client.post(f"/api{place}", moves=["roll"])["say"].startswith("Right.")


@pytest.mark.slow
def test_a_fresh_drill_is_found_by_rollouts_and_varied():
    drill = Search(find("pig"), "1").onward().found
    again = pose(drill, 1)
    assert again.varied
    assert again.verdict(state_of(again.position).parse(drill.trap)) == "wrong"
