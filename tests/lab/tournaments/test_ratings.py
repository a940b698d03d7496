"""The fit and its intervals, against values worked out elsewhere."""

from itertools import combinations
from math import isfinite, log10
from statistics import fmean

import numpy as np
import pytest

from benchmarks.tournament_coverage import SMALL, exact_shares, true_ratings
from pipsmith.games.lockin import GAME
from pipsmith.lab import tournament
from pipsmith.lab.tally import Tally
from pipsmith.lab.tournaments.ratings import Ratings
from pipsmith.lab.tournaments.sums import DealSums
from tests.games.lockin.coach import brute


def rated(bots, *deals):
    """Each deal is every pair's margin, and how many times it came up."""
    margins, times = (np.array(each) for each in zip(*deals, strict=True))
    outcomes = [times @ np.maximum(sign * margins, 0) for sign in (1, -1, 0)]
    pairs, products = list(combinations(range(bots), 2)), margins.T * times @ margins
    sums = DealSums(pairs, np.transpose(outcomes), products, Tally(), int(times.sum()))
    return Ratings(sums, range(bots), 2)


def test_three_wins_in_four_are_191_points_about_an_average_of_1500():
    elo = rated(2, ([2], 500_000), ([0], 500_000)).elo
    assert (elo[0].value, elo[1].value) == pytest.approx((1595.424, 1404.576), abs=0.001)


def test_the_unit_is_the_deal():
    """Both win half of 20,000 games. Where deals go to one bot whole, they are 10,000 trials."""
    together = rated(2, ([2], 5000), ([-2], 5000)).shares[0, 1]
    assert together.high - 0.5 == pytest.approx(1.96 * 0.5 / 100, rel=0.001)
    cancelling = rated(2, ([2], 50), ([-2], 50), ([0], 9900)).shares[0, 1]
    assert cancelling.high - 0.5 == pytest.approx(1.96 * 0.5 / 1000, rel=0.02)


def test_two_pairs_that_rise_and_fall_together_are_no_more_evidence_than_one():
    """Bots 1 and 2 are twins, so bot 0's lead over them is known as well as over either."""
    alone = rated(2, ([2], 5000), ([-2], 5000)).elo[0]
    twins = rated(3, ([2, 2, 0], 5000), ([-2, -2, 0], 5000)).elo[0]
    assert twins.stderr / (2 / 3) == pytest.approx(alone.stderr / (1 / 2), rel=0.001)


@pytest.mark.parametrize("deals", [1, 50, 10**6, 5 * 10**11])
def test_a_clean_sweep_is_half_a_game_short_of_certain(deals):
    elo = rated(2, ([2], deals)).elo
    assert elo[0].value - elo[1].value == pytest.approx(400 * log10(4 * deals + 1), abs=0.5)
    assert (elo[0].low > 1500) == (deals > 1)


@pytest.mark.parametrize("deals", [1, 50, 10**9])
@pytest.mark.parametrize("bots", [3, 32])
def test_a_ladder_of_sweeps_is_finite_and_in_order(bots, deals):
    elo = rated(bots, ([2] * (bots * (bots - 1) // 2), deals)).elo
    assert all(isfinite(each.high - each.low) and each.low < each.high for each in elo.values())
    assert sorted(elo, key=lambda bot: -elo[bot].value) == list(range(bots))


def test_bots_that_always_tie_may_still_differ_in_deals_not_seen():
    found = rated(2, ([0], 100))
    assert found.elo[0].value == found.elo[1].value == 1500
    # Three deals in a hundred could have gone unseen, and would be worth half a point each.
    assert found.shares[0, 1].high == pytest.approx(0.515, abs=0.002)


def test_a_circle_fits_badly_and_a_ladder_does_not():
    circle = rated(3, ([2, -2, 2], 60), ([0, 0, 0], 40))
    assert sorted(circle.misfits()) == [(0, 1), (0, 2), (1, 2)]
    assert rated(3, ([2, 2, 2], 500), ([0, 2, 0], 300), ([0, 0, 0], 200)).misfits() == []


def test_the_exact_shares_are_the_brute_force_twin_s():
    start = brute.new("small", 2, 1)

    def first_seat(seat):
        def presses(state):
            return 0.5 if state.actor != seat else GAME.bot("casual")(state, None).verb != "stop"

        return brute.solver(presses)(start)[seat]

    shares = exact_shares(("casual", "random"), rounds=1, house=brute.SMALL)
    assert shares["casual", "random"] == pytest.approx((first_seat(0) + first_seat(1)) / 2)


@pytest.mark.slow
@pytest.mark.parametrize("games", [100, 1000])
def test_intervals_hold_lock_in_s_exact_shares_and_are_not_much_too_wide(games):
    bots = ("best", "steady", "casual", "random")
    shares = exact_shares(bots, **SMALL)
    ratings, pairs, elos = true_ratings(shares), [], []

    def miss(value, truth, row):
        """As a share of the way to the end of the interval."""
        return (truth - value) / (row["high" if truth > value else "low"] - value)

    for seed in range(200):
        found = tournament("lockin", bots=bots, games=games, seed=seed, workers=1, **SMALL)
        pairs += [miss(it["share"], shares[it["bot"], it["against"]], it) for it in found.pairs]
        elos += [miss(it["elo"], ratings[it["bot"]], it) for it in found.ratings]
    for misses in (pairs, elos):
        assert 0.925 < fmean(miss <= 1 for miss in misses) < 0.985
        # Half of a true 95% interval holds 67%.
        assert 0.6 < fmean(miss <= 0.5 for miss in misses) < 0.78
