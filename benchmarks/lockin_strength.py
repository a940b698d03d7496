"""Simulated matches between Lock In's bots, with one bot taking each seat in turn against the rest.

With two players the exact share is worked out too, as a check on both.
"""

import argparse
from random import Random
from statistics import fmean, stdev

import pipsmith
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.duel import best_strategy, chasing, duel_share, heedless
from pipsmith.games.lockin.coach.solo import policy_value, solo_value, tabulate
from pipsmith.games.lockin.rules.state import STOP

Z = 1.96
ROUNDS = 5
BOTS = GAME.bots()
HOUSE = pipsmith.new("lockin").house
CASUAL = tabulate(HOUSE, ROUNDS, lambda state: BOTS["casual"](state, Random(0)) != STOP)
RANDOM = tabulate(HOUSE, ROUNDS, lambda state: 0.5)


def share(level, others, players, seat, seed):
    state, random = pipsmith.new("lockin", players=players, rounds=ROUNDS), Random(seed)
    while (actor := state.actor) is not None:
        if actor == "chance":
            state = state.play(state.chance().sample(random))
        else:
            state = state.play(BOTS[level if actor == seat else others](state, random))
    winners = state.result()["winners"]
    return (seat in winners) / len(winners)


def match(level, others, players, games):
    """The mean share and its 95% interval. A round of all the seats is one sample."""
    samples = [
        fmean(share(level, others, players, seat, f"{number} {seat}") for seat in range(players))
        for number in range(games // players)
    ]
    return f"{100 * fmean(samples):5.1f}% ± {100 * Z * stdev(samples) / len(samples) ** 0.5:.1f}"


def exact_share(level, other):
    def strategy(name, seat):
        if name == "best":
            return best_strategy(HOUSE, ROUNDS, seat)
        return chasing(HOUSE, CASUAL, seat) if name == "casual" else heedless(RANDOM)

    first, second = (
        duel_share(
            HOUSE, ROUNDS, {seat: strategy(level, seat), 1 - seat: strategy(other, 1 - seat)}
        )
        for seat in (0, 1)
    )
    return (first + 1 - second) / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    casual, random = policy_value(HOUSE, CASUAL), policy_value(HOUSE, RANDOM)
    best = solo_value(HOUSE, ROUNDS)
    print(f"Alone, exact means: best {best:.3f}, casual {casual:.3f}, random {random:.3f}")
    print(f"Two players, {games} games each, with 95% intervals")
    for level, other in (("best", "casual"), ("casual", "random"), ("best", "random")):
        found, exact = match(level, other, 2, games), exact_share(level, other)
        print(f"  {level:6} against {other}: {found}   exact {exact:.2%}")
    print(f"One against three, {games} games each (an even share is 25%)")
    for level, others in (("best", "casual"), ("casual", "random")):
        print(f"  {level:6} against {others}: {match(level, others, 4, games)}")


if __name__ == "__main__":
    main()
