"""Hints, reviews and `best`, for games that bring only their rules and a `casual` bot."""

from random import Random

import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.core import rollouts
from pipsmith.core.registry import find
from tests.web.served import match_path

SHORT = {"house": {"goal": 12}}


@pytest.fixture(autouse=True)
def small_budget(added, monkeypatch):
    monkeypatch.setattr(rollouts, "HINT_NODES", 2000)
    monkeypatch.setattr(rollouts, "VALUE_NODES", 500)


def saved(folder, game, level, **options):
    match, random = pipsmith.Match(game, seed=3, **options), Random(3)
    while match.state.actor is not None:
        match.play(find(game).bot(level)(match.state, random))
    match.save(folder / "game.json")
    return match, folder / "game.json"


def test_a_review_finds_no_fault_with_best_and_gives_each_roll_to_its_roller(run, tmp_path):
    match, file = saved(tmp_path, "pig", "best", **SHORT)
    review = run(["review", file, "--json"]).json
    assert (review["unit"], review["exact"]) == ("win", False)
    assert [seat["error"] for seat in review["seats"]] == [0, 0]
    assert review["seats"][match.state.result()["winners"][0]]["end"] == 1
    rolls = [n for n, each in enumerate(review["moves"]) if each["move"].startswith("dice")]
    seats = [review["moves"][n]["seat"] for n in rolls]
    assert seats == [review["moves"][n - 1]["seat"] for n in rolls]
    assert set(seats) == {0, 1}


def test_rolling_on_with_the_win_in_hand_is_a_blunder(run, tmp_path):
    moves = '["roll", "dice 6", "roll", "dice 6", "roll", "dice 1"]'
    (file := tmp_path / "game.json").write_text(
        f'{{"format": 1, "game": "pig", "options": {{"house": {{"goal": 7}}}}, "moves": {moves}}}'
    )
    grades = [each["grade"] for each in run(["review", file, "--json"]).json["moves"]]
    assert grades == [None, None, None, None, "blunder", None]


@pytest.mark.slow
def test_a_solo_game_is_reviewed_in_points(run, tmp_path):
    match, file = saved(tmp_path, "bazaar", "random", players=1, house={"rounds": 1})
    review = run(["review", file, "--json"]).json
    assert review["unit"] == "points"
    assert review["seats"][0]["end"] == match.state.result()["scores"][0]


@pytest.mark.slow
def test_every_one_of_many_moves_is_valued():
    state = pipsmith.Match("bazaar", seed=1, house={"rounds": 1}).state
    advice = advise(find("bazaar"), state)
    assert len(advice.moves) > 10
    assert sorted(map(str, state.legal_moves())) == sorted(str(each.move) for each in advice.moves)
    assert all(0 <= each.value <= advice.moves[0].value <= 1 for each in advice.moves)


def test_a_game_s_own_best_keeps_its_name(monkeypatch):
    from pig.bots import BOTS, casual

    monkeypatch.setitem(BOTS, "best", casual)
    assert find("pig").bot("best") is casual


def test_a_table_in_the_browser_has_hints_a_best_bot_and_a_review(client):
    room = client.room("pig", options=SHORT, seed=1, seats=[{}, {"player": "best"}])
    hints = []
    while (match := client.at_rest(room))["status"] == "live":
        hints.append(client.post(f"{match_path(room)}/hint"))
        client.play(room, hints[-1]["moves"][0]["move"])
    assert not any(hint["exact"] for hint in hints)
    assert [seat["error"] for seat in client.get(f"{match_path(room)}/review")["seats"]] == [0, 0]
    page = client.http.get(f"{room['page']}/matches/{match['id']}/review")
    assert (page.status_code, "Turning points" in page.text) == (200, True)
