"""From pipsmith's folder, with Pig installed: pytest examples/pig"""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env

import pipsmith
from pipsmith.envs import SoloEnv
from tests.conformance import check_game


def command(line, typed=""):
    words = [sys.executable, "-m", "pipsmith", *line.split()]
    return subprocess.run(words, input=typed, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIPSMITH_HOME", str(tmp_path))


@pytest.mark.parametrize("players", [2, 6])
def test_conformance(players, tmp_path):
    check_game("pig", {"players": players}, tmp_path, seed=1, view_keys={"scores"})


def test_a_one_loses_the_turn_s_points_and_holding_banks_them():
    state = pipsmith.new("pig", house={"goal": 9})
    for move in ["roll", "dice 6", "roll", "dice 1", "roll", "dice 4", "roll", "dice 5", "hold"]:
        state = state.play(move)
    assert state.result() == {"scores": [0, 9], "winners": [1]}


def test_a_match_deals_saves_and_replays():
    match = pipsmith.Match("pig", seed=7)
    while match.state.actor is not None:
        match.play(match.state.legal_moves()[-1])
    match.save("game.json")
    assert json.loads(command("replay game.json --json"))["result"] == match.state.result()


def test_the_lab_simulates_it():
    report = json.loads(command("sim pig --games 200 --bots casual,random --seed 1 --json"))
    casual, random = (seat["win_rate"] for seat in report["seats"])
    assert report["games"] == 200
    assert casual + random == pytest.approx(1)
    assert casual > 0.8


def test_the_coach_says_to_bank_a_win():
    record = {"format": 1, "game": "pig", "options": {"house": {"goal": 6}}}
    Path("game.json").write_text(json.dumps(record | {"moves": ["roll", "dice 6"]}))
    assert json.loads(command("advise game.json --json"))["moves"][0]["move"] == "hold"


def test_it_has_an_environment():
    check_env(SoloEnv("pig"), skip_render_check=True)


def test_it_has_a_table_in_the_terminal():
    assert "You roll" in command("play pig --seed 7", "roll\n")
