"""A new option or house key is never silently ignored."""

import pytest

import pipsmith
from pipsmith.core.coverage import NotCovered
from pipsmith.games.crib.coach import coverage, evaluator
from pipsmith.games.crib.coach.arrangements import advice
from pipsmith.games.crib.coach.odds import odds, report, trigger_odds
from pipsmith.games.crib.web.log.shortcut import state_after
from tests.games import rule_keys


@pytest.fixture(params=["options", "house"])
def novel(request):
    with rule_keys.new_rule("crib", request.param) as options:
        yield options


def refused():
    return pytest.raises(NotCovered, match=r"^[^\n]+ does not cover novelty\.$")


def test_each_fast_path_names_only_real_keys_and_leaves_out_only_these():
    assert rule_keys.uncovered("crib", coverage) == {}


def test_the_evaluator_disowns_a_new_rule_only_while_it_is_in_use(novel):
    assert evaluator.covers(pipsmith.new("crib"))
    assert not evaluator.covers(pipsmith.new("crib", **novel))


MOVES = ["roll", "dice 10 5 3 6 4 6"]


def test_the_odds_refuse_a_new_rule(novel):
    start = pipsmith.new("crib", **novel)
    for count in (odds, report, lambda *settings: trigger_odds(*settings, "pair")):
        with refused():
            count(start.options, start.house)


@pytest.mark.parametrize("path", [advice, evaluator.appraise, evaluator.seat_values])
def test_the_search_for_swaps_refuses_a_new_rule(novel, path):
    with refused():
        path(pipsmith.new("crib", rank=1, **novel).play(MOVES[0]).play(MOVES[1]))


def test_the_logs_shortcut_leaves_a_new_rule_to_the_rules(novel):
    assert state_after(pipsmith.new("crib", rank=1), MOVES)
    assert state_after(pipsmith.new("crib", rank=1, **novel), MOVES) is None
