"""How the searcher plays each kind of crack. A kind is read from the effects, never from an id."""

from functools import lru_cache

from pipsmith.games.lockwork.coach.kernel import Weights
from pipsmith.games.lockwork.coach.tables import plain_travels
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.effects import Effect

AGAINST_THE_CLOCK = ("hurried", "rationed")
"""The kinds that end soon after par, whatever is left in the deck."""

_SMALL_HAND = 3
_LINKED, _HELD_BACK = 1.6, 0.5
"""Most cards that turn the dial up can be made to link, and the worst of the rest need not go."""
_ALWAYS = float("inf")

# `scripts/lockwork_weights.py` fits all but the horizon, which trades strength for speed.
_FITTED = {
    "open": (8.3, 0.0, 4.0, 19.6, -18.5, 0.6, 2.48, 1.27, -0.73, 0.89, 4.3, 16.0, 1.5),
    "lean": (4.2, 0.53, 15.0, 21.9, -16.1, -2.1, 2.65, 0.56, 0.29, 0.82, 11.3, 7.5, 0.9),
    "cramped": (-5.6, 0.24, 11.6, 26.8, -7.5, -15.6, 1.59, 0.64, 0.07, 0.85, 10.2, 33.6, 4.3),
    "hurried": (1.0, 0.61, 18.0, 18.5, -3.1, 3.7, 2.09, 0.15, 0.43, 0.27, 0.8, 9.8, 1.5),
    "rationed": (1.6, 1.1, 14.9, 10.6, -5.4, -0.8, 2.14, 0.0, 0.13, 0.29, 1.5, 8.5, 1.6),
}
WEIGHTS = {
    kind: Weights._make(map(float, (*fitted, 25 if kind == "open" else _ALWAYS)))
    for kind, fitted in _FITTED.items()
}


def temper(crack: Crack) -> str:
    if crack.left_to_deal is not None:
        return "rationed"
    if crack.effect.alarm_never_stops:
        return "hurried"
    if crack.hand_size <= _SMALL_HAND:
        return "cramped"
    yields = _yields(crack.effect)
    supply = sum(yields.get(item, 0) for item in (*crack.hand, *crack.deck))
    return "lean" if supply < crack.number - crack.dial else "open"


@lru_cache(maxsize=256)
def _yields(effect: Effect) -> dict[str, float]:
    """What each card can be trusted to do for the dial."""
    travels = plain_travels(effect).items()
    return {card: travel * (_LINKED if travel > 0 else _HELD_BACK) for card, travel in travels}
