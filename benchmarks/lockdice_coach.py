"""How long Lock Dice's hints and odds take, in CPU time, and how fast its kernel plays."""

import argparse
import time
from itertools import count
from random import Random
from statistics import fmean, quantiles

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.coach import duel, odds, odds_kernel, values
from pipsmith.games.lockdice.coach.rollouts import BATCHES, batch_games, rollouts

EVERY = dict.fromkeys(("difficulty", "overlift", "replacement", "rekey", "super_d"), True)
CACHES = (values.settled, values._likely_swap, duel._solved, odds.odds, odds_kernel._table)


def decisions(seed, options):
    """The real decisions of a game of `casual` bots that now and then play at random."""
    match, random, bots = (
        pipsmith.Match("lockdice", seed=seed, **options),
        Random(seed),
        GAME.bots(),
    )
    while (state := match.state).actor is not None:
        if len(state.legal_moves()) > 1:
            yield state
        match.play(bots["random" if random.random() < 0.1 else "casual"](state, random))


def sampled(options, hints):
    states, seeds = [], count()
    while len(states) < 10 * hints:
        states += decisions(next(seeds), options)
    return Random(0).sample(states, hints)


def milliseconds(work, state):
    """With compiled code, but no position or lock remembered."""
    for cache in CACHES:
        cache.cache_clear()
    start = time.process_time()
    work(state)
    return 1000 * (time.process_time() - start)


def hint(state):
    return advise(GAME, state)


def every_target(state):
    return [odds.target_odds(state, state.turn, owner) for owner in (*state.unopened, None)]


def games_a_second(options):
    match = pipsmith.Match("lockdice", seed=0, **options)
    while match.state.phase != "turn":
        match.play(match.state.legal_moves()[0])
    rollouts(match.state)
    spent = min(milliseconds(rollouts, match.state) for _ in range(5))
    return 1000 * BATCHES * batch_games(match.state) / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=60)
    hints = parser.parse_args().hints
    print(f"{hints} decisions a table. p95 is the 95th percentile; stderr is a mean, in points.")
    print("players  variants  hint p95 ms  slowest ms  stderr  odds p95 ms  kernel games/s")
    for players in (2, 4, 5, 8):
        for name, variants in (("none", {}), ("five", EVERY)):
            options = {"players": players, **variants}
            states = sampled(options, hints)
            for state in {state.phase: state for state in states}.values():
                hint(state)
            times, errors = [], []
            for state in states:
                times.append(milliseconds(hint, state))
                errors += [100 * each.stderr for each in hint(state).moves]
            shown = [milliseconds(every_target, state) for state in states]
            print(
                f"{players:>7}{name:>10}{quantiles(times, n=20)[-1]:>13.0f}{max(times):>12.0f}"
                f"{fmean(errors):>8.2f}{quantiles(shown, n=20)[-1]:>13.1f}"
                f"{games_a_second(options):>16,.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
