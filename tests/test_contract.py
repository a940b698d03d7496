"""The Python names, options, views and record keys that outside programs are written against."""

import json
import pickle
from importlib import import_module
from random import Random

import pytest

import pipsmith
from tests.games.script import play

NAMES = {
    "pipsmith": "new load Match State Move Event Roll Draw Game Between Appraisal Estimate "
    "PipsmithError IllegalMove MalformedMove BadOption BadRecord",
    "pipsmith.lab": "simulate compare tournament Results Comparison Tournament Difference Reading",
    "pipsmith.envs": "SoloEnv TableEnv optimum regret policy_bot Encoding Feature",
}
VARIANTS = ["difficulty", "overlift", "replacement", "rekey", "start_at_two", "super_d"]
OPTIONS = {
    "lockin": {"players": 2, "rounds": 5},
    "lockdice": {"players": 2} | dict.fromkeys(VARIANTS, False),
    "lockwork": {"heat": 1, "loadout": "old-firm"},
    "crib": {"rank": 0, "target": None, "modifier": 0, "double_runs": False},
}
NOTATION = {
    "lockin": "dice 3 1 6; roll; lock 4; spend; stop",
    "lockdice": "anchor 2; pick 3; pick challenge; roll; wait; raise tool; raise skill; build 1; "
    "rekey tool; rekey skill; swap 3 2; swap challenge 5; keep; dice 4 ? ?",
    "lockwork": "draw 37; draw KH 10S chalk; play KH; use chalk; slip 4D; call; fall muscle; "
    "buy cat; burn 2C; leave; retire",
    "crib": "roll; swap 1 virtue; swap 2 3; keep",
}
VIEWS = {
    "lockin": {"": "round target aside", "seats": "score chips reserve discard"},
    "lockdice": {"": "challenge", "seats": "tool skill xp lock"},
    "lockwork": {
        "": "job cut score crew complication",
        "crack": "number band gap alarm par turns dial chain hand",
    },
    "crib": {"": "crib virtue augmented result pairs fifteens run"},
}

every_game = pytest.mark.parametrize("game", OPTIONS)


@pytest.mark.parametrize("name", NAMES)
def test_the_public_names_are_just_these(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(NAMES[name].split())
    assert set(module.__all__) <= set(vars(module))


def test_a_state_s_and_a_request_s_members():
    state = pipsmith.new("lockin", players=2, rounds=5)
    assert (state.actor, state.result(), state.events) == (0, None, ())
    assert state.legal_moves() == (pipsmith.Move("roll"),)
    assert pickle.loads(pickle.dumps(state)) in {state}
    roll, draw = state.play("roll").chance(), pipsmith.new("lockwork").chance()
    assert (roll.count, roll.sides, roll) == (9, 6, pipsmith.Roll(9, 6))
    assert (type(draw.pool), draw) == (tuple, pipsmith.Draw(1, draw.pool))
    for request, total in ((roll, 6**9), (draw, len(draw.pool))):
        assert isinstance(request.sample(Random(1)), pipsmith.Move)
        assert sum(weight for _, weight in request.outcomes()) == total


@every_game
def test_a_record_s_keys_and_a_game_s_options(game, tmp_path):
    pipsmith.Match(game, seed=7).save(tmp_path / "game.json")
    record = json.loads((tmp_path / "game.json").read_bytes())
    assert list(record) == ["format", "game", "edition", "options", "names", "moves"]
    assert list(record.values())[:4] == [1, game, 1, OPTIONS[game]]


@every_game
def test_a_record_needs_only_three_keys_and_loading_deals_nothing(game, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps({"format": 1, "game": game, "moves": []}))
    assert pipsmith.load(tmp_path / "game.json").state == pipsmith.new(game, **OPTIONS[game])


@every_game
def test_every_form_of_move_is_notation(game):
    refusals = []
    for move in NOTATION[game].split(";"):
        try:
            play(pipsmith.new(game), move)
        except pipsmith.IllegalMove as error:
            refusals.append(type(error))
    assert set(refusals) == {pipsmith.IllegalMove}


@every_game
def test_a_view_s_keys(game):
    view = pipsmith.Match(game, seed=7).state.view()
    for where, keys in VIEWS[game].items():
        part = view[where] if where else view
        assert set(keys.split()) <= set(part[0] if isinstance(part, list) else part)
