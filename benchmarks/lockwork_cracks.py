"""What makes a Lockwork crack fail, and what helps: the searcher's rate under each complication.

Usage: python benchmarks/lockwork_cracks.py [JOB [HEAT]]
"""

import sys
from math import sqrt

import numpy as np

import pipsmith
from pipsmith.core.state import replace
from pipsmith.core.text import percent
from pipsmith.games.lockwork.coach.arithmetic import FAILED
from pipsmith.games.lockwork.coach.searcher import Searcher
from pipsmith.games.lockwork.rules.cards import without
from pipsmith.games.lockwork.rules.run import Hired

DECKS = 250
"""For each number that the dial may have."""
RISKY = 0.02


def failures(run, random):
    orders = np.tile(np.arange(len(run.deck), dtype=np.int16), (DECKS, 1))
    searchers = (Searcher(run, run.crack_at(number)) for number in run.vault.numbers)
    cuts = np.concatenate([each.cuts(random.permuted(orders, axis=1)) for each in searchers])
    rate = np.mean(cuts == FAILED)
    return rate, sqrt(rate * (1 - rate) / len(cuts))


def changes(run):
    for member in run.house.members:
        if member in run.crew:
            rail = tuple(each for each in run.rail if each.id != member)
            yield f"lose {member}", replace(run, rail=rail)
        else:
            yield f"buy {member}", replace(run, rail=(*run.rail, Hired(member)))
    for item in (*run.house.gear, "KS", "10S"):
        yield f"buy {item}", replace(run, deck=(*run.deck, item))
    for card in ("KH", "10H", "AH", "KS"):
        yield f"burn {card}", replace(run, deck=without(run.deck, (card,)))


def row(name, rates):
    print(
        f"{name:20}" + "".join(f"{percent(rate, 1):>9} ±{100 * error:.1f}" for rate, error in rates)
    )


def main(job=6, heat=5):
    first = replace(pipsmith.new("lockwork", edition=2, heat=heat), job=job)
    random = np.random.default_rng(1)
    print(f"Cracks that fail on job {job} at Heat {heat}, with The Old Firm, ± one standard error")
    risky = []
    for complication in first.house.complications:
        rate = failures(replace(first, complication=complication.id), random)
        row(complication.id, [rate])
        if rate[0] > RISKY:
            risky.append(complication.id)
    print(f"\n{'':20}" + "".join(f"{each:>14}" for each in risky))
    for name, run in changes(first):
        row(name, [failures(replace(run, complication=each), random) for each in risky])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
