from collections import Counter

import numpy as np
import pytest
from scipy import stats

from pipsmith.core.statistics import Figure, Ratio, Section
from pipsmith.lab.intervals import mean, quantile, rate, reading
from pipsmith.lab.tally import tallied


def tally(pairs, **columns):
    arrays = {name: np.array(column, object) for name, column in columns.items()}
    games = np.ones(len(next(iter(columns.values()))), object)
    return tallied(arrays | {"games": games}, pairs, {})


def sums(counts, pers=None):
    return tally([("x", "y")], x=counts, y=pers or [1] * len(counts)).of("x", "y")


@pytest.mark.parametrize("wins", [0, 1, 13, 40])
def test_a_rate_of_games_has_wilson_s_interval(wins):
    found = rate(sums([1] * wins + [0] * (40 - wins)))
    assert (found.low, found.high) == pytest.approx(
        stats.binomtest(wins, 40).proportion_ci(0.95, "wilson")
    )


def test_a_mean_has_student_s_interval_however_large_the_scores():
    scores = [3, 9, 4, 4, 12, 7]
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert mean(sums(scores))[1:3] == pytest.approx(expected)
    assert mean(sums([10**12 + each for each in scores])).stderr == pytest.approx(stats.sem(scores))


def test_one_game_gives_no_interval_for_a_mean_and_none_gives_no_value():
    assert mean(sums([5]))[:3] == (5, None, None)
    assert rate(sums([0, 0], [0, 0])).value is None


def test_a_rate_of_turns_covers_the_truth_though_a_game_s_turns_go_together():
    random, covered = np.random.default_rng(1), 0
    for _ in range(600):
        turns = random.integers(5, 40, 150)
        found = rate(sums(random.binomial(turns, random.beta(1, 3, 150)).tolist(), turns.tolist()))
        covered += found.low <= 0.25 <= found.high
    assert 0.92 < covered / 600 < 0.98


def test_an_effect_compares_like_with_like():
    # In each job the item saves 10 points, yet it is mostly held in the harder one.
    falls = {"a": (10, 100), "b": (180, 900), "c": (450, 900), "d": (60, 100)}
    columns = {name: [1] * count + [0] * (900 - count) for name, (count, _) in falls.items()}
    columns |= {f"{name}s": [1] * per + [0] * (900 - per) for name, (_, per) in falls.items()}
    ratios = [Ratio(name, f"{name}s") for name in falls]
    figure = Figure("effect", "effect", ratios, Section(""), "")
    found = reading(figure, tally([ratio[:2] for ratio in ratios], **columns))
    assert found.value == pytest.approx(-0.1)
    assert found.stderr == pytest.approx(np.hypot(0.0328, 0.0517) / 2, rel=0.03)


def test_quantiles_are_values_that_came_up():
    spread = Counter(range(1, 101))
    assert quantile(spread, 0.5)[:3] == (50, 40, 61)
    assert quantile(spread, 0.9).value == 90
    assert quantile(Counter([7, 9]), 0.9)[:3] == (9, None, None)
    assert quantile(Counter(), 0.5).value is None
