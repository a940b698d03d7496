"""Bradley-Terry ratings on the Elo scale, with intervals that allow for shared luck.

Deals are independent, and the games within one are not. So the pairs' shares get their covariance
from how the deals varied, and it is carried through the fit by the delta method. That holds even
where no ratings fit the pairs well.
"""

from collections.abc import Sequence
from math import log, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import root
from scipy.special import expit, stdtrit

from pipsmith.lab.intervals import CONFIDENCE, Reading, Z, wilson
from pipsmith.lab.tournaments.schedule import Pair
from pipsmith.lab.tournaments.sums import DealSums

AVERAGE = 1500
ELO = 400 / log(10)
"""Points for each unit of log odds."""
BAD_FIT = 0.03
"""The least gap worth telling between a pair's share and what the ratings make of it."""
_PLACES = 6
"""So that bots with the same results have the very same rating."""
_DOUBT = 0.5
"""The variation of one deal won and one lost outright. It is added to what was seen, since a few
deals can agree by accident. Half of it is shared by pairs that share a bot, whose luck it is."""

Floats = NDArray[np.float64]


def strengths(signs: Floats, shares: Floats) -> Floats:
    """The log odds, averaging 0, at which each bot's expected total share is its real one."""

    def excess(found: Floats) -> Floats:
        return np.asarray(signs.T @ (expit(signs @ found) - shares) + found.mean())

    def slopes(found: Floats) -> Floats:
        return _information(signs, found) + 1 / len(found)

    found = root(excess, np.zeros(signs.shape[1]), jac=slopes, method="lm", tol=1e-12).x
    return np.asarray(found - found.mean())


def _information(signs: Floats, found: Floats) -> Floats:
    leads = signs @ found
    return np.asarray(signs.T * (expit(leads) * expit(-leads)) @ signs)


def signs_of(pairs: Sequence[Pair], bots: Sequence[int]) -> Floats:
    """[pair, bot]: 1 for its first bot, and -1 for its second."""
    rows = [[(bot == first) - (bot == second) for bot in bots] for first, second in pairs]
    return np.array(rows, float).reshape(len(pairs), len(bots))


class Ratings:
    """`elo` is by bot. `shares` and `expected` are by pair, for the first of its bots."""

    def __init__(self, sums: DealSums, bots: Sequence[int], legs: int) -> None:
        games, signs = sums.games * legs, signs_of(sums.pairs, bots)
        margins = sums.outcomes[:, 0] - sums.outcomes[:, 1]
        shares = (1 + margins / games) / 2
        # Up to one tied game for each pair keeps a clean sweep's rating finite (Firth's penalty).
        eased = (1 + margins / (games + 2 / len(bots))) / 2
        variation = _variation(sums, legs) + _DOUBT * signs @ signs.T / 2
        apart = sums.games * shares * (1 - shares) / legs + _DOUBT
        # Student's allowance for a variation that is itself estimated. The doubt is two deals.
        apart *= (Z / stdtrit(sums.games + 1, (1 + CONFIDENCE) / 2)) ** 2
        # How many independent games would tell as much as these did.
        self._trials = games * apart / variation.diagonal()
        scale = np.sqrt(eased * (1 - eased) / (games * apart))
        found = strengths(signs, eased)
        moves = np.linalg.solve(_information(signs, found) + 1 / len(bots), signs.T) * scale
        errors = ELO * np.sqrt(np.einsum("bp,bp->b", moves @ variation, moves))
        self.elo = {
            bot: Reading(elo, elo - Z * error, elo + Z * error, error, games)
            for bot, elo, error in zip(
                bots, (AVERAGE + ELO * found).round(_PLACES).tolist(), errors.tolist(), strict=True
            )
        }
        self.shares = {
            pair: wilson(share, trials, games)
            for pair, share, trials in zip(
                sums.pairs, shares.tolist(), self._trials.tolist(), strict=True
            )
        }
        self.expected: dict[Pair, float] = dict(
            zip(sums.pairs, expit(signs @ found).tolist(), strict=True)
        )

    def misfits(self) -> list[Pair]:
        """The pairs that the ratings get wrong by more than luck would any of them, worst first."""
        if len(self.shares) < 2:
            return []
        z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / len(self.shares))
        gaps = {}
        for (pair, share), trials in zip(self.shares.items(), self._trials, strict=True):
            expected = self.expected[pair]
            gap = abs((share.value or 0) - expected)
            if gap > max(BAD_FIT, z * sqrt(expected * (1 - expected) / trials) + 0.5 / trials):
                gaps[pair] = gap
        return sorted(gaps, key=lambda pair: -gaps[pair])


def _variation(sums: DealSums, legs: int) -> Floats:
    """[pair, pair]: the sums of products of the deals' shares, about their means."""
    margins = (sums.outcomes[:, 0] - sums.outcomes[:, 1]).astype(float)
    about_means = sums.products - np.outer(margins, margins) / sums.games
    unbiased = about_means * sums.games / max(1, sums.games - 1)
    return np.asarray(unbiased / (2 * legs) ** 2)
