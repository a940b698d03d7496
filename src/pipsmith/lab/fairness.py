"""Whether it matters where a player sits."""

from statistics import NormalDist, fmean
from typing import NamedTuple

from pipsmith.core.text import percent
from pipsmith.lab.figures import ORDER
from pipsmith.lab.intervals import CONFIDENCE
from pipsmith.lab.readings import Readings
from pipsmith.lab.wording import amounts

SLIGHT_EDGE, HIDDEN_EDGE = 0.05, 0.15
"""As parts of a fair share: an edge that hardly matters, and one too large to leave unseen."""


class Fairness(NamedTuple):
    edge: float
    """How far the furthest place is from its share, as a part of that share."""
    uneven: bool
    """Whether that is more than luck."""
    words: str


def seats(results: Readings) -> dict[str, str]:
    """Each seat's name and the key of its wins, if several players have something to win."""
    numbers = range(1, len(results._plan.names) + 1)
    if len(numbers) == 1 or "wins" not in results._plan.outcomes:
        return {}
    return {f"Seat {seat}": f"seat.{seat}.wins" for seat in numbers}


def places(results: Readings) -> dict[str, str]:
    """The same for places in the turn order, if chance chooses who starts."""
    keys = {
        f"Number {place} to play" if place > 1 else "The starter": f"{ORDER}{place}"
        for place in range(1, len(results._plan.names) + 1)
    }
    return keys if all(key in results.figures for key in keys.values()) else {}


def fairness(results: Readings, settings: int = 1) -> Fairness | None:
    """None where a seat cannot be told from its bot. Luck has a try in each of the `settings`."""
    plan, by_order = results._plan, places(results)
    if len(set(plan.names)) > 1 and not plan.rotate and not by_order:
        return None
    shares = {name.lower(): results[key] for name, key in (by_order or seats(results)).items()}
    values = {name: each.value or 0 for name, each in shares.items()}
    if not any(values.values()):
        return None
    # Unfinished games are nobody's, so the shares may not add up to all.
    fair = fmean(values.values())
    tries = settings * (len(shares) if len(shares) > 2 else 1)
    enough = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / tries)
    uneven = any(abs(values[name] - fair) > enough * (shares[name].stderr or 1) for name in shares)
    worst, *_, best = sorted(values, key=values.__getitem__)
    least, most = amounts([values[worst], values[best]], "rate")
    place = "place in the turn order" if by_order else "seat"
    edge = max(values[best] - fair, fair - values[worst]) / fair
    doubt = max(abs((end or 0) - fair) for each in shares.values() for end in (each.low, each.high))
    share = most if least == most else f"{least} to {most}"
    they_are = "the turn order is" if by_order else "the seats are"
    if uneven:
        words = (
            f"{they_are} {'slightly ' * (edge < SLIGHT_EDGE)}uneven: {best} wins {most} of "
            f"games and {worst} wins {least}, where {percent(fair, 1)} is fair"
        )
    elif doubt > HIDDEN_EDGE * fair:
        words = (
            f"it would take more games to tell whether {they_are} fair: each {place} wins {share} "
            "so far, and luck alone could do that"
        )
    else:
        words = (
            f"no {place} has a measurable edge: each wins {share} of games, though an edge of up "
            f"to {100 * doubt:.1f} points could go unseen"
        )
    return Fairness(edge, uneven, words)
