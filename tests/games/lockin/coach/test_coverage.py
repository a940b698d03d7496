"""A new option or house key is never silently ignored."""

import pytest

import pipsmith
from pipsmith.core.coverage import NotCovered
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach import coverage, evaluator
from pipsmith.games.lockin.coach.solution import solution
from pipsmith.games.lockin.env import ENCODING
from pipsmith.games.lockin.lab import simulator
from pipsmith.games.lockin.regret import optimum, regret
from pipsmith.lab import simulate
from tests.games import rule_keys


@pytest.fixture(params=["options", "house"])
def novel(request):
    with rule_keys.new_rule("lockin", request.param) as options:
        yield options


def refused():
    return pytest.raises(NotCovered, match=r"^[^\n]+ does not cover novelty\.$")


def test_each_fast_path_names_only_real_keys_and_leaves_out_only_these():
    assert rule_keys.uncovered("lockin", coverage) == {}


def test_the_evaluator_disowns_a_new_rule_only_while_it_is_in_use(novel):
    assert evaluator.covers(pipsmith.new("lockin"))
    assert not evaluator.covers(pipsmith.new("lockin", **novel))


def test_the_lab_plays_a_new_rule_on_the_rules(novel):
    assert simulator.takes(pipsmith.new("lockin"), ["casual"] * 2)
    assert simulate("lockin", games=2, seed=1, workers=1, **novel).engine == "rules"


@pytest.mark.parametrize("players", [1, 2, 3])
def test_the_solvers_refuse_a_new_rule(novel, players):
    start = pipsmith.new("lockin", players=players, **novel)
    for solve in (solution, evaluator.appraise):
        with refused():
            solve(start)


def test_the_optimum_and_regret_refuse_a_new_rule(novel):
    with refused():
        optimum(0, novel)
    with refused():
        regret(lambda rows: 1, 0, novel)


def test_what_needs_no_solver_takes_a_new_rule(novel):
    setup = GAME.set_up(novel)
    setup.require_bot("best")
    assert ENCODING(setup.first_state).layout


def test_the_table_shows_no_odds_for_a_new_rule(novel):
    usual, changed = (rule_keys.drawn_through("lockin", {"rounds": 1} | o) for o in ({}, novel))
    for words in ("of the time", "to hit", "The odds"):
        assert words in usual
        assert words not in changed
