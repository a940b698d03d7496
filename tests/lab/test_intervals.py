from collections import Counter

import numpy as np
import pytest
from scipy import stats

from pipsmith.core.statistics import Figure, Ratio, Section
from pipsmith.lab.intervals import mean, quantile, rate, reading
from pipsmith.lab.significance import welch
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


def test_a_mean_that_can_be_negative_has_student_s_interval_however_large_the_scores():
    scores = [3, 9, 4, 4, 12, 7, -2, 5]
    expected = stats.ttest_1samp(scores, 0).confidence_interval()
    assert mean(sums(scores))[1:3] == pytest.approx(expected)
    assert mean(sums([10**12 + each for each in scores])).stderr == pytest.approx(stats.sem(scores))


def test_two_games_at_the_cap_do_not_take_the_turns_below_zero():
    turns = [2000, 2000, 31, 45, 38, 29, 52, 40, 36, 34]
    assert stats.ttest_1samp(turns, 0).confidence_interval().low < -150
    assert mean(sums(turns))[:3] == pytest.approx((430.5, 108.9, 1702), rel=0.01)


def test_a_mean_s_interval_stops_at_the_most_that_a_game_gave():
    assert mean(sums([8] * 9 + [0])).high == 8
    assert mean(sums([16] * 9 + [0], [2] * 10), times=2).high == 4


COUNTS = {
    "lengths": (lambda random, games: random.negative_binomial(8, 0.2, games), 32),
    "long-tailed": (lambda random, games: random.geometric(0.02, games), 50),
    "rare": (lambda random, games: random.poisson(0.3, games), 0.3),
    "near a ceiling": (lambda random, games: random.binomial(8, 0.8, games), 6.4),
}


@pytest.mark.parametrize(("games", "least"), [(10, 0.89), (100, 0.93)])
@pytest.mark.parametrize("shape", COUNTS)
def test_the_interval_of_a_mean_of_counts_covers_the_truth(shape, games, least):
    (draw, truth), random = COUNTS[shape], np.random.default_rng(1)
    found = [mean(sums(draw(random, games).tolist())) for _ in range(1000)]
    assert min(each.low for each in found) >= 0
    assert least < np.mean([each.low <= truth <= each.high for each in found]) < 0.97


def test_a_difference_of_rates_or_an_effect_is_at_most_everything():
    none, every = rate(sums([0] * 3)), rate(sums([1] * 3))
    assert welch(none, every)[0] == welch(none, every)[2] == 1
    ratios = [Ratio("a"), Ratio("b")]
    figure = Figure("effect", "effect", ratios, Section(""), "")
    assert reading(figure, tally([r[:2] for r in ratios], a=[0] * 3, b=[1] * 3))[:2] == (-1, -1)


def test_a_few_games_have_student_s_interval_down_to_zero():
    high = stats.ttest_1samp([1, 5, 9], 0).confidence_interval().high
    assert mean(sums([1, 5, 9]))[:3] == pytest.approx((5, 0, high))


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
