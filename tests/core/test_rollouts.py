"""The coach of a game that has none, held to Pig's exact values."""

import subprocess
import sys
from dataclasses import replace
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from benchmarks._pig import HOLD, ROLL, Holder, match
from pipsmith import Appraisal, Estimate
from pipsmith.coach.advice import Advice
from pipsmith.core import rollouts
from pipsmith.core.evaluation import ranked
from pipsmith.core.evaluator import Evaluator

GOAL = 25


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(rollouts, "HINT_NODES", 5000)
    monkeypatch.setattr(rollouts, "VALUE_NODES", 3000)


def best_over(casual):
    def best(state, random):
        moves = state.legal_moves()
        return ranked(rollouts.appraise(casual, state))[0].move if moves[1:] else moves[0]

    return best


def positions(casual, count):
    random = Random(1)
    for _ in range(count):
        scores = random.randrange(15), random.randrange(15)
        yield replace(casual.start, scores=scores, at_risk=random.randrange(2, 10))


@pytest.mark.slow
@pytest.mark.parametrize(("hold", "least"), [(5, 0.55), (GOAL, 0.495)])
def test_best_beats_a_poor_casual_and_loses_nothing_to_a_good_one(hold, least):
    casual = Holder(hold, GOAL)
    assert fmean(share for _, share in match(best_over(casual), casual, 12)) > least


@pytest.mark.slow
def test_the_stated_errors_cover_the_exact_values():
    casual, values, gaps = Holder(5, GOAL), [], []
    for state in positions(casual, 30):
        first, other = rollouts.appraise(casual, state)
        top, rest = (casual.worth(state, each.move) for each in (first, other))
        values.append(abs(first.value - top) / first.stderr)
        gaps.append((first.value - other.value - (top - rest)) / other.gap_stderr)
    assert sum(error < 2 for error in values) >= 27
    assert 0.5 < fmean(values) < 1.1
    assert sum(error < 2 for error in gaps) >= 27


def test_casual_s_move_is_first_unless_another_is_clearly_better():
    casual, firsts = Holder(5, GOAL), set()
    for state in positions(casual, 12):
        advice = Advice("win", 0, tuple(ranked(rollouts.appraise(casual, state))))
        usual, first = casual(state, None), advice.moves[0].move
        assert advice.loss(first) == 0
        assert (advice.loss(usual) > 0) == (first != usual)
        firsts.add(first == usual)
    assert firsts == {True, False}


def test_games_that_all_end_alike_are_not_called_exact():
    casual = Holder(5, GOAL)
    first, _ = rollouts.appraise(casual, replace(casual.start, at_risk=GOAL))
    assert (first.move, first.value) == (HOLD, 1)
    assert 0 < first.stderr < 0.01


def test_a_game_that_casual_never_ends_is_cut_off():
    state = replace(Holder(5, GOAL).start, at_risk=2)
    appraisals = rollouts.appraise(lambda state, random: ROLL, state)
    assert [(each.move, each.value) for each in appraisals] == [(ROLL, 0), (HOLD, 0)]


def test_another_process_gives_the_same_hint():
    code = (
        "from benchmarks._pig import Holder; from pipsmith.core.rollouts import appraise\n"
        "casual = Holder(5, 9)\n"
        "print(appraise(casual, casual.start.play('roll').play('dice 4')))"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(2))
    assert b"trial games" in first
    assert first == second


def test_rollouts_answer_whatever_a_game_s_own_evaluator_does_not():
    casual = Holder(5, GOAL)
    own = SimpleNamespace(
        appraise=lambda state: [Appraisal(ROLL, 0.75)], covers=lambda state: not state.at_risk
    )
    evaluator = Evaluator(own, casual)
    assert evaluator.appraise(casual.start) == [Appraisal(ROLL, 0.75)]
    assert all(value.stderr for value in evaluator.seat_values(casual.start))
    assert all(each.stderr for each in evaluator.appraise(replace(casual.start, at_risk=3)))


def test_an_evaluator_written_for_release_0_1_is_still_asked():
    casual, values = Holder(5, GOAL), [Estimate(0.25), Estimate(0.75)]
    own = SimpleNamespace(standing=lambda state: values)
    assert Evaluator(own, casual).seat_values(casual.start) == values
