"""Whether it matters where a player sits."""

from statistics import NormalDist, fmean
from typing import NamedTuple

from pipsmith.core.text import percent
from pipsmith.lab.figures import ORDER
from pipsmith.lab.intervals import CONFIDENCE, Reading
from pipsmith.lab.readings import Readings
from pipsmith.lab.wording import amounts


class Fairness(NamedTuple):
    edge: float
    """How far the furthest place is from its share, as a part of that share."""
    uneven: bool
    """Whether that is more than luck."""
    words: str


def seat_shares(results: Readings) -> dict[str, Reading]:
    """Empty unless several players have something to win."""
    seats = range(1, len(results._plan.names) + 1)
    if len(seats) == 1 or "wins" not in results._plan.outcomes:
        return {}
    return {f"Seat {seat}": results[f"seat.{seat}.wins"] for seat in seats}


def order_shares(results: Readings) -> dict[str, Reading]:
    """Empty unless chance chooses who starts."""
    places = range(1, len(results._plan.names) + 1)
    if not all(f"{ORDER}{place}" in results.figures for place in places):
        return {}
    return {
        f"Number {place} to play" if place > 1 else "The starter": results[f"{ORDER}{place}"]
        for place in places
    }


def fairness(results: Readings, settings: int = 1) -> Fairness | None:
    """None where a seat cannot be told from its bot. Luck has a try in each of the `settings`."""
    plan, by_order = results._plan, order_shares(results)
    if len(set(plan.names)) > 1 and not plan.rotate and not by_order:
        return None
    shares = {name.lower(): each for name, each in (by_order or seat_shares(results)).items()}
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
    if uneven:
        words = (
            f"the {'turn order is' if by_order else 'seats are'} uneven: {best} wins {most} of "
            f"games and {worst} wins {least}, where {percent(fair, 1)} is fair"
        )
    else:
        ends = [end or 0 for each in shares.values() for end in (each.low, each.high)]
        doubt = max(abs(end - fair) for end in ends)
        share = most if least == most else f"{least} to {most}"
        words = (
            f"no {place} has a measurable edge: each wins {share} of games, though an edge of up "
            f"to {100 * doubt:.1f} points could go unseen"
        )
    return Fairness(max(values[best] - fair, fair - values[worst]) / fair, uneven, words)
