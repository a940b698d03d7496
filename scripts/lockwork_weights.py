"""Fits the searcher's weights for short runs by the cross-entropy method.

It maximises a crack's Cut less the lives lost, on the crews and decks that `steady` has in
edition 2. Each round deals fresh decks, and the figures printed are from decks that no round
saw. The weights printed belong in `coach/weights.py`.
Usage: python scripts/lockwork_weights.py [ROUNDS [CRACK_TYPE ...]]
"""

import sys
from itertools import product
from random import Random

import numpy as np

from pipsmith.core.text import percent
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach.arithmetic import FAILED
from pipsmith.games.lockwork.coach.kernel import Weights
from pipsmith.games.lockwork.coach.searcher import Searcher, nets
from pipsmith.games.lockwork.coach.shopper import life_price
from pipsmith.games.lockwork.coach.weights import SHORT_RUN

CANDIDATES, ELITE, CRACKS, RUNS = 24, 6, 3000, 8
LATE_TURN, MOST_POSITIONS = 15, 200
SPREAD = Weights(
    ideal_distance=4, too_close=0.2, overshoot=4, near_distance=6, far_item=2, near_item=2,
    far_up=0.3, far_down=0.3, near_up=0.3, near_down=0.3, tool=3, slip=4, ends_up=3,
    deep_distance=0, in_band=15, last_chance=100, cut=0.4, chain=0.4, linking_card=0.15,
)  # fmt: skip
LOADOUTS = ("old-firm", "double-act", "workshop", "family")


def positions():
    """The start of each job, and cracks that have gone on long."""
    random, steady = Random(1), GAME.bot("steady")
    for heat, loadout, _ in product((1, 3, 5), LOADOUTS, range(RUNS)):
        run = GAME.set_up({"heat": heat, "loadout": loadout}, edition=2).first_state
        while run.actor is not None:
            if run.phase == "deal":
                first = not (run.cracked or run.retries or run.crack.turns)
                if first or run.crack.turns == LATE_TURN:
                    yield run
            dealt = run.actor == "chance"
            run = run.play(run.chance().sample(random) if dealt else steady(run, random))


def deal(trials, cracks, random):
    places = [np.arange(len(each.crack.deck), dtype=np.int16) for each, _ in trials]
    decks = max(1, cracks // len(trials))
    return [random.permuted(np.tile(each, (decks, 1)), axis=1) for each in places]


def results(weights, trials, decks):
    """The mean net, and the share of cracks that fail."""
    weights, cuts, lives = Weights._make(map(float, weights)), [], []
    for (searcher, life), orders in zip(trials, decks, strict=True):
        searcher.weights = weights
        cuts.append(searcher.cuts(orders))
        lives.append(nets(cuts[-1], life))
    return np.mean(lives), np.mean(np.array(cuts) == FAILED)


def in_words(net, failures):
    return f"nets {net:.1f} and fails {percent(failures, 1)}"


def fit(start, trials, rounds, random):
    mean, spread = np.array(start, float), np.array(SPREAD, float)
    divisor = Weights._fields.index("near_distance")
    for _ in range(rounds):
        decks = deal(trials, CRACKS, random)
        tried = random.normal(mean, spread, (CANDIDATES, len(mean)))
        tried[:, divisor] = tried[:, divisor].clip(1)
        ranks = np.argsort([-results(weights, trials, decks)[0] for weights in tried])
        mean = tried[ranks[:ELITE]].mean(axis=0)
        spread *= 0.92
    return Weights._make(mean.round(2).tolist())


def main(rounds=6, *kinds):
    random = np.random.default_rng(1)
    every = [(Searcher(run, run.crack), life_price(run)) for run in positions()]
    for kind in kinds or SHORT_RUN:
        start, trials = SHORT_RUN[kind], [each for each in every if each[0].crack_type == kind]
        trials = trials[:: 1 + len(trials) // MOST_POSITIONS]
        fitted = fit(start, trials, int(rounds), random)
        decks = deal(trials, 10 * CRACKS, random)
        now, then = (in_words(*results(weights, trials, decks)) for weights in (start, fitted))
        named = ", ".join(
            f"{name}={value}" for name, value in fitted._asdict().items() if value != np.inf
        )
        print(f"{kind}: {now} now; {then} with Weights({named})", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
