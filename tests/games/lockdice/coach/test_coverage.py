"""A new option or house key is never silently ignored."""

import pytest

import pipsmith
from pipsmith.core.coverage import NotCovered
from pipsmith.games.lockdice.coach import coverage, duel, evaluator
from pipsmith.games.lockdice.coach.layout import facing, laid_out
from pipsmith.games.lockdice.coach.rollouts import rollouts
from pipsmith.games.lockdice.coach.solution import solution
from pipsmith.games.lockdice.coach.survey import survey
from pipsmith.games.lockdice.lab import simulator
from pipsmith.lab import simulate
from tests.games import rule_keys


@pytest.fixture(params=["options", "house"])
def novel(request):
    with rule_keys.new_rule("lockdice", request.param) as options:
        yield options


def refused():
    return pytest.raises(NotCovered, match=r"^[^\n]+ does not cover novelty\.$")


def test_each_fast_path_names_only_real_keys_and_leaves_out_only_these():
    assert rule_keys.uncovered("lockdice", coverage) == {
        "DUEL": {"difficulty", "replacement", "rekey"}
    }


def test_the_evaluator_disowns_a_new_rule_only_while_it_is_in_use(novel):
    assert evaluator.covers(pipsmith.new("lockdice"))
    assert not evaluator.covers(pipsmith.new("lockdice", **novel))


def test_the_lab_plays_a_new_rule_on_the_rules(novel):
    assert simulator.takes(pipsmith.new("lockdice"), ["casual"] * 2)
    assert simulate("lockdice", games=2, seed=1, workers=1, **novel).engine == "rules"


def first_turn(**options):
    return laid_out((2, 4, 4, 1, 6, 5), [(2, 5, 1, 3), (1, 4, 4, 2)], **options)


def test_nothing_claims_more_than_the_odds_that_it_builds_on():
    assert coverage.DUEL.keys | coverage.ROLLOUTS.keys <= coverage.ODDS.keys


@pytest.mark.parametrize("path", [solution, duel.first_seat_chance, rollouts, evaluator.appraise])
def test_the_solver_and_the_rollouts_refuse_a_new_rule(novel, path):
    with refused():
        path(first_turn(**novel))


def test_the_odds_refuse_a_new_rule(novel):
    with refused():
        survey(facing((3, 2, 4), 2, 2, **novel), 1)


def test_the_evaluator_rolls_out_what_the_duel_does_not_cover():
    state = first_turn(difficulty=True)
    assert evaluator.covers(state)
    assert evaluator.seat_values(state)[0].stderr > 0


@pytest.mark.slow
def test_the_table_shows_no_odds_for_a_new_rule(novel):
    house = {"levels": {"tool": 5, "skill": 6}} | novel.get("house", {})
    plain = {"difficulty": True, "house": {"levels": house["levels"]}}
    usual, changed = (
        rule_keys.drawn_through("lockdice", options, real_dice=True)
        for options in (plain, plain | novel | {"house": house})
    )
    for words in (" to open", "to set a pin", "to win in a turn", "%)."):
        assert words in usual
        assert words not in changed
