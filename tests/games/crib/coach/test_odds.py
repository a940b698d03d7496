from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import pytest

import pipsmith
from benchmarks import _icepool_crib as peer
from pipsmith.games.crib.coach.arrangements import arrangements
from pipsmith.games.crib.coach.counting import cribs
from pipsmith.games.crib.coach.odds import TRIGGERS, odds, target_table, trigger_odds
from pipsmith.games.crib.rules.scoring import combinations_in
from tests.games.crib.coach.brute import ODD_HOUSE


def odds_of(**options):
    state = pipsmith.new("crib", **options)
    return odds(state.options, state.house)


def counts_of(die, rank):
    return {n: ways * 10 ** (5 + rank) / die.denominator() for n, ways in die.items() if ways}


def test_the_means_are_an_independent_solvers():
    assert odds_of().mean == 8.9687
    assert odds_of(rank=2).mean == 14.8161218


def test_every_crib_is_listed_once():
    assert sorted(cribs()) == list(combinations_with_replacement(range(1, 11), 4))


@pytest.mark.slow
@pytest.mark.parametrize("rank", range(5))
def test_the_counts_are_icepools(rank):
    results = odds_of(rank=rank)
    assert results.total == 10 ** (5 + rank)
    assert all(type(rolls) is int for rolls in results.counts.values())
    assert results.counts == counts_of(peer.union(rank), rank)


def test_the_counts_are_icepools_when_it_tries_every_swap():
    assert odds_of(rank=1).counts == counts_of(peer.direct(1), 1)


@pytest.mark.slow
@pytest.mark.parametrize("rank", [2, 4])
def test_double_runs_are_icepools(rank, monkeypatch):
    house = pipsmith.new("crib").house

    @cache
    def best4(pool):
        if len(pool) == 4:
            return combinations_in(pool, double_runs=True).points(house)
        return max(map(best4, combinations(pool, len(pool) - 1)))

    monkeypatch.setattr(peer, "best4", best4)
    monkeypatch.setattr(peer, "as_virtue", peer.as_virtue.__wrapped__)
    die = peer.union(rank)
    assert odds_of(rank=rank, double_runs=True).counts == counts_of(die, rank)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"rank": 0, "target": 9},
        {"rank": 0, "target": -50, "house": ODD_HOUSE},
        {"rank": 1, "target": 12, "modifier": -3, "double_runs": True, "house": {"pair": 1}},
    ],
)
def test_results_and_triggers_are_those_of_playing_every_roll(options):
    state = pipsmith.new("crib", **options).play("roll")
    results, triggers = Counter(), Counter()
    for dice, rolls in state.chance().outcomes():
        ways = arrangements(state.play(dice))
        top = max(way.total for way in ways)
        results[top] += rolls
        for name, has in TRIGGERS.items():
            if totals := [way.total for way in ways if has(way.combinations)]:
                triggers[name, 0] += rolls
                triggers[name, 1] += rolls * (max(totals) == top)
                triggers[name, 2] += rolls * (max(totals) >= options["target"])
    assert odds(state.options, state.house).counts == results
    for name in TRIGGERS:
        expected = tuple(triggers[name, column] / results.total() for column in range(3))
        assert trigger_odds(state.options, state.house, name) == expected


def test_a_pair_is_possible_unless_all_eight_dice_differ():
    state = pipsmith.new("crib", rank=4)
    possible = trigger_odds(state.options, state.house, "pair").possible
    assert possible == pytest.approx(1 - 10 * 9 * 8 * 7 * 6 * 5 * 4 * 3 / 10**8, abs=1e-12)


def test_a_house_where_nothing_scores_leaves_the_best_virtue_die():
    counts = odds_of(rank=4, house=dict.fromkeys(ODD_HOUSE, 0)).counts
    assert counts == {face: (face**5 - (face - 1) ** 5) * 10**4 for face in range(1, 11)}


def test_the_table_gives_each_ranks_chance_and_counts_the_modifier():
    state = pipsmith.new("crib", modifier=2)
    table = target_table(state.options, state.house)
    assert (min(table), max(table), table[3]) == (3, 26, [1] * 5)
    assert table[14] == [odds_of(rank=rank).reaching(12) for rank in range(5)]
