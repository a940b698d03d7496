"""Fits the searcher's weights by the cross-entropy method, on jobs at Heat V.

It maximises a crack's Cut less the lives lost. Each round deals fresh decks, and the figures
printed are from decks that no round saw. The weights printed belong in `coach/weights.py`.
Usage: python scripts/lockwork_weights.py [ROUNDS [CRACK_TYPE ...]]
"""

import sys

import numpy as np

import pipsmith
from pipsmith.core.state import replace
from pipsmith.core.text import percent
from pipsmith.games.lockwork.coach.kernel import FAILED, Weights
from pipsmith.games.lockwork.coach.searcher import Searcher, nets
from pipsmith.games.lockwork.coach.shopper import life_price
from pipsmith.games.lockwork.coach.weights import WEIGHTS, crack_type
from pipsmith.games.lockwork.rules.cards import RANK, red_cards, without

CANDIDATES, ELITE, CRACKS = 24, 6, 1500
SPREAD = Weights(
    ideal_distance=4, too_close=0.2, overshoot=4, near_distance=6, far_item=2, near_item=2,
    far_up=0.3, far_down=0.3, near_up=0.3, near_down=0.3, tool=3, slip=4, ends_up=3,
    deep_distance=0,
)  # fmt: skip
FIRST = pipsmith.new("lockwork", heat=5)
JOBS = (
    (3, "old-firm", 1, ()),
    (4, "double-act", 3, ()),
    (5, "old-firm", 3, ("shim",)),
    (6, "old-firm", 5, ("mirror",)),
    (6, "family", 6, ("10S",)),
    (7, "workshop", 7, ()),
    (7, "old-firm", 7, ("10C",)),
    (8, "old-firm", 9, ("chalk", "mirror")),
)
"""Each with a loadout, how many of its highest red cards are burned, and what it has bought."""


def searchers(kind):
    for job, loadout, burns, bought in JOBS:
        first = pipsmith.new("lockwork", heat=5, loadout=loadout)
        reds = sorted(red_cards(first.deck), key=RANK.get)
        deck = without(first.deck, reds[-burns:]) + bought
        rail = tuple(member for member in first.rail if member.id != "electrician")
        for complication in first.house.complications:
            run = replace(first, job=job, complication=complication.id, deck=deck, rail=rail)
            crack = run.crack_at(run.vault.numbers[len(run.vault.numbers) // 2])
            if crack_type(crack) == kind:
                yield Searcher(run, crack)


def deal(trials, cracks, random):
    places = [np.arange(len(each.crack.deck), dtype=np.int16) for each in trials]
    return [random.permuted(np.tile(each, (cracks // len(trials), 1)), axis=1) for each in places]


def results(weights, trials, decks):
    """The mean net, and the share of cracks that fail."""
    for each in trials:
        each.weights = Weights._make(map(float, weights))
    cuts = np.concatenate([each.cuts(orders) for each, orders in zip(trials, decks, strict=True)])
    return nets(cuts, life_price(FIRST)).mean(), np.mean(cuts == FAILED)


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
        spread *= 0.98
    return Weights._make(mean.round(2).tolist())


def main(rounds=6, *kinds):
    random = np.random.default_rng(1)
    for kind in kinds or WEIGHTS:
        start, trials = WEIGHTS[kind], list(searchers(kind))
        fitted = fit(start, trials, int(rounds), random)
        decks = deal(trials, 10 * CRACKS, random)
        now, then = (in_words(*results(weights, trials, decks)) for weights in (start, fitted))
        named = ", ".join(
            f"{name}={value}" for name, value in fitted._asdict().items() if value != np.inf
        )
        print(f"{kind}: {now} now; {then} with Weights({named})", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
