"""The environments that a short `env.py` brings."""

import subprocess
import sys

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import pipsmith
from pipsmith.envs import Feature, SoloEnv, TableEnv

pytestmark = pytest.mark.usefixtures("added")


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pig_passes_both_libraries_checks():
    check_env(SoloEnv("pig"), skip_render_check=True)
    api_test(TableEnv("pig", players=3))


@pytest.mark.parametrize("first", ["pipsmith.envs", "pig.env"])
def test_pig_has_an_id_whichever_is_imported_first(first):
    code = f"import {first}, gymnasium; gymnasium.make('pipsmith/Pig-v0').reset(seed=1)"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)


def test_an_agent_takes_each_seat_and_is_paid_for_its_own_wins():
    env, seen = SoloEnv("pig", house={"goal": 8}), set()
    for seed in range(20):
        (_, info), over = env.reset(seed=seed), False
        while not over:
            assert env.match.state.actor == info["seat"]
            _, reward, over, _, info = env.step(env.action_for("hold"))
        assert reward == (env.match.state.result()["winners"] == [info["seat"]])
        seen.add((info["seat"], reward))
    assert {seat for seat, _ in seen} == {reward for _, reward in seen} == {0, 1}


def test_a_game_with_no_encoding_says_what_it_needs():
    with pytest.raises(pipsmith.BadOption, match=r"Bazaar has no environment: it needs an env\.py"):
        TableEnv("bazaar")


def test_a_faulty_encoding_is_named(monkeypatch):
    from pig.env import HOLD, PigEncoding

    def growing(self, state, seat):
        yield Feature("dice", (1,) * (1 + state.at_risk))

    monkeypatch.setattr(PigEncoding, "features", growing)
    with pytest.raises(pipsmith.BadOption, match=r"features gave \d numbers here and 1 at the"):
        SoloEnv("pig").reset(seed=1)
    monkeypatch.setattr(PigEncoding, "features", lambda *_: [Feature("share", 0.5)])
    with pytest.raises(pipsmith.BadOption, match="must give whole numbers"):
        SoloEnv("pig").reset(seed=1)
    monkeypatch.setattr(PigEncoding, "every_move", lambda self: [HOLD])
    with pytest.raises(pipsmith.BadOption, match=r"every_move lacks the legal move Move\('roll'\)"):
        SoloEnv("pig").reset(seed=1)
