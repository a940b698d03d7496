"""Lock Dice's bots against each other: one bot takes each seat in turn, on the same seed.

The dice hide much, so each result is also given less its luck: for every attack, a rough value of
how it ended less the mean over its endings. That averages nothing however rough the values are,
so both columns estimate the same share.
"""

import argparse
from random import Random
from statistics import fmean, stdev

import pipsmith
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.coach.bots import casual
from pipsmith.games.lockdice.coach.endings import endings
from pipsmith.games.lockdice.coach.rollouts import screening

EVERY = dict.fromkeys(("difficulty", "overlift", "replacement", "rekey", "super_d"), True)
TABLES = {"2": {"players": 2}, "4": {"players": 4}, "2-variants": {"players": 2, **EVERY}}
MATCHES = [
    ("2", "casual", "random", 70),
    ("2", "best", "casual", 40),
    ("4", "casual", "random", 30),
    ("4", "best", "casual", 16),
    ("2-variants", "casual", "random", 10),
    ("2-variants", "best", "casual", 20),
]
"""The table, the bot, its rivals, and how many seeds."""
LONGEST = 10_000
"""Moves. `random` rekeys its levels away, which can stall a game."""


def rough(state, seat):
    while state.phase == "level":
        state = state.play(casual(state, Random(0)))
    return state.result()["scores"][seat] if state.result() else screening(state)[seat]


def game(options, bot, rival, seat, seed):
    """The seat's share of the win, its luck, and whether the game finished."""
    match, random = pipsmith.Match("lockdice", seed=seed, **options), Random(seed)
    luck, worth = 0.0, {}
    while (actor := match.state.actor) is not None and (worth or len(match.moves) < LONGEST):
        before = match.state
        move = (bot if actor == seat else rival)(before, random)
        if move.verb == "pick":
            ends = list(endings(before.play(move)))
            worth = {end: rough(end, seat) for _, end in ends}
            luck -= sum(chance * worth[end] for chance, end in ends)
        if not (after := match.play(move)).attack and worth:
            luck, worth = luck + worth[after], {}
    result = match.state.result()
    return result["scores"][seat] if result else 1 / options["players"], luck, bool(result)


def interval(means):
    freedom = len(means) - 1
    student = 1.96 + 2.4 / freedom + 3 / freedom**2  # Student's t, by its series: seeds are few.
    return f"{fmean(means):.1%} ±{100 * student * stdev(means) / len(means) ** 0.5:.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=1, help="Play this many times the games.")
    parser.add_argument("--table", choices=TABLES)
    chosen, bots = parser.parse_args(), GAME.bots()
    print("Share of the win, with 95% intervals over seeds. An unfinished game is split.")
    print("table       bot     rivals   games   par           won     less luck  unfinished")
    for table, bot, rival, seeds in MATCHES:
        if chosen.table not in (None, table):
            continue
        options, players = TABLES[table], TABLES[table]["players"]
        rounds = [
            [game(options, bots[bot], bots[rival], seat, seed) for seat in range(players)]
            for seed in range(seeds * chosen.scale)
        ]
        won = interval([fmean(share for share, _, _ in each) for each in rounds])
        earned = interval([fmean(share - luck for share, luck, _ in each) for each in rounds])
        unfinished = sum(not finished for each in rounds for _, _, finished in each)
        row = f"{table:12}{bot:8}{rival:8}{len(rounds) * players:>6}{1 / players:>6.0%}"
        print(f"{row}{won:>14}{earned:>14}{unfinished:>12}", flush=True)


if __name__ == "__main__":
    main()
