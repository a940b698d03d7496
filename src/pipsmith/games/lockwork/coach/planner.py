"""What a crack and each move in it are worth, by playing them out over sampled decks.

Every move is tried on the same decks, and the searcher that plays them out sees only its hand.
"""

from functools import lru_cache
from math import ceil, hypot, sqrt
from typing import NamedTuple

import numpy as np

from pipsmith.core.evaluation import Estimate
from pipsmith.core.move import Move
from pipsmith.games.lockwork.coach.kernel import CRACKED, CUT, DECKS, ERROR, NET, UNSEEN_FAILURES
from pipsmith.games.lockwork.coach.searcher import Searcher, nets, shuffles
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.run import Run

MOST_DECKS = 600
"""For one move, or one position."""


class Outlook(NamedTuple):
    """A move, with the searcher playing on after it."""

    after: Crack
    """Before the top-up."""
    net: float
    """The expected Cut, less the price of a life if the crack fails."""
    stderr: float
    crack: float
    cut: float


def _seed(crack: Crack) -> tuple[object, ...]:
    return crack.number, crack.dial, crack.turns, crack.hand, crack.in_force


@lru_cache(maxsize=1024)
def expected_net(run: Run, life: float) -> Estimate:
    """The searcher's result from here: in the crack in hand, or over the numbers to be drawn.

    No move is picked out for doing well on these decks, so the mean over a draw's outcomes is the
    value before it.
    """
    cracks = [run.crack] if run.crack else list(map(run.crack_at, run.vault.numbers))
    decks = ceil(MOST_DECKS / len(cracks))
    cuts = [
        Searcher(run, crack).cuts(shuffles(len(crack.deck), decks, "net", *_seed(crack)))
        for crack in cracks
    ]
    samples = nets(np.concatenate(cuts), life)
    unseen_failure = life * UNSEEN_FAILURES / len(samples)
    stderr = hypot(float(samples.std()) / sqrt(len(samples)), unseen_failure)
    return Estimate(float(samples.mean()), stderr)


def outlooks(run: Run, crack: Crack, life: float) -> dict[Move, Outlook]:
    """Every move, the one to make first. A call and a move that fails at once are exact."""
    searcher = Searcher(run, crack)
    moves = dict.fromkeys([searcher.move(), *crack.moves()])
    afters = {move: crack if move == CALL else crack.turn(move) for move in moves}
    lost = {move: Outlook(it, -life, 0.0, 0.0, 0.0) for move, it in afters.items() if it.failed}
    racing = [move for move in moves if move not in lost]
    if not racing:
        return lost
    orders = shuffles(len(crack.deck), MOST_DECKS, *_seed(crack))
    tally, winner = searcher.race(racing, orders, life)
    rows = dict(zip(racing, tally.tolist(), strict=True))
    top = rows[racing[winner]][NET]
    found = {}
    for move in dict.fromkeys([racing[winner], *racing]):
        row = rows[move]
        # A move that is ahead of the winner by less than its own error is level with it.
        net, decks = min(top, row[NET]), row[DECKS]
        found[move] = Outlook(afters[move], net, row[ERROR], row[CRACKED] / decks, row[CUT] / decks)
    return found | lost
