"""How often a tournament's 95% intervals hold the truth, which Lock In's solvers know exactly.

The true ratings are fitted to the exact shares by Zermelo's iteration, which the lab does not use.
"""

import argparse
from collections import defaultdict
from itertools import permutations
from math import log10
from random import Random
from statistics import fmean

import pipsmith
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.duel import best_strategy, chasing, duel_share, heedless
from pipsmith.games.lockin.coach.solo import policy_value, solo_policy, tabulate
from pipsmith.games.lockin.rules.state import STOP
from pipsmith.lab import tournament

BOTS = ("best", "steady", "casual", "random")
SMALL = {"rounds": 2, "house": {"dice": 6, "sides": 4, "chips_in_play": 3}}
HEADING = "games a pair   pairs  (worst)   ratings  (worst)   told of a bad fit"


def policies(house, rounds):
    """How each bot plays with no heed to a rival."""
    casual = tabulate(house, rounds, lambda state: GAME.bot("casual")(state, Random(0)) != STOP)
    for_points = solo_policy(house, rounds)
    random = tabulate(house, rounds, lambda state: 0.5)
    return {"best": for_points, "steady": for_points, "casual": casual, "random": random}


def exact_shares(bots, **options):
    """Each bot's against each other, over both seats."""
    start = pipsmith.new("lockin", **options)
    house, rounds = start.house, start.rounds
    habits = policies(house, rounds)

    def strategy(bot, seat):
        if bot == "best":
            return best_strategy(house, rounds, seat)
        return heedless(habits[bot]) if bot == "random" else chasing(house, habits[bot], seat)

    first = {
        (one, two): duel_share(house, rounds, {0: strategy(one, 0), 1: strategy(two, 1)})
        for one, two in permutations(bots, 2)
    }
    return {(one, two): (share + 1 - first[two, one]) / 2 for (one, two), share in first.items()}


def true_ratings(shares):
    strength = {bot: 1.0 for bot, _ in shares}
    for _ in range(5000):
        for bot in strength:
            rivals = [other for other in strength if other != bot]
            won = sum(shares[bot, other] for other in rivals)
            strength[bot] = won / sum(1 / (strength[bot] + strength[other]) for other in rivals)
    elo = {bot: 400 * log10(each) for bot, each in strength.items()}
    return {bot: 1500 + each - fmean(elo.values()) for bot, each in elo.items()}


def coverage(bots, games, seeds, **options):
    """How often the truth was held, by pair and by bot, and how often a bad fit was told."""
    shares = exact_shares(bots, **{key: options[key] for key in options.keys() - {"kernel"}})
    ratings = true_ratings(shares)
    pairs, rated, warned = defaultdict(list), defaultdict(list), []
    for seed in range(seeds):
        found = tournament("lockin", bots=bots, games=games, seed=seed, workers=1, **options)
        for pair in found.pairs:
            names = pair["bot"], pair["against"]
            pairs[frozenset(names)].append(pair["low"] <= shares[names] <= pair["high"])
        for row in found.ratings:
            rated[row["bot"]].append(row["low"] <= ratings[row["bot"]] <= row["high"])
        warned.append(any("fit the pairs badly" in each for each in found.warnings))
    return list(map(fmean, pairs.values())), list(map(fmean, rated.values())), fmean(warned)


def solo_coverage(games, seeds):
    """Of the mean scores, and of the leads."""
    start = pipsmith.new("lockin", players=1)
    habits = policies(start.house, start.rounds)
    means = {bot: policy_value(start.house, habits[bot]) for bot in ("best", "casual", "random")}
    scores, leads = [], []
    for seed in range(seeds):
        found = tournament("lockin", players=1, bots=list(means), games=games, seed=seed, workers=1)
        scores += [it["score_low"] <= means[it["bot"]] <= it["score_high"] for it in found.ratings]
        leads += [
            it["lead_low"] <= means[it["bot"]] - means[it["against"]] <= it["lead_high"]
            for it in found.pairs
        ]
    return fmean(scores), fmean(leads)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000)
    seeds = parser.parse_args().seeds
    shares = exact_shares(BOTS)
    print("Exact:", ", ".join(f"best takes {shares['best', bot]:.2%} v {bot}" for bot in BOTS[1:]))
    print("True ratings:", ", ".join(f"{b} {elo:.1f}" for b, elo in true_ratings(shares).items()))
    for title, bots, sizes, count, options in (
        ("Four bots", BOTS, (4, 10, 30, 100, 1000, 10_000), seeds, {}),
        ("Two close bots", BOTS[:2], (10, 100, 1000), seeds, {}),
        ("A small house on the rules", BOTS[:3], (10, 100), seeds // 4, SMALL | {"kernel": False}),
    ):
        print(f"\n{title}, {count} seeds\n{HEADING}")
        for games in sizes:
            pairs, rated, warned = coverage(bots, games, count, **options)
            print(
                f"{games:12,}  {fmean(pairs):6.1%}  ({min(pairs):5.1%})  "
                f"{fmean(rated):8.1%}  ({min(rated):5.1%})  {warned:18.1%}"
            )
    print(f"\nAlone, {seeds} seeds\n games a bot  scores   leads")
    for games in (10, 100, 1000):
        scores, leads = solo_coverage(games, seeds)
        print(f"{games:12,}  {scores:6.1%}  {leads:6.1%}")


if __name__ == "__main__":
    main()
