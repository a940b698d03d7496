"""How the searcher plays each kind of crack. A kind is read from the effects, never from an id."""

from pipsmith.games.lockwork.crack import Crack
from pipsmith.games.lockwork.kernel import Weights

_SMALL_HAND = 3
_ALWAYS = float("inf")

# `benchmarks/lockwork_weights.py` fits all but the horizon, which trades strength for speed.
_FITTED = {
    "open": (8.3, 0.0, 4.0, 19.6, -18.5, 0.6, 2.48, 1.27, -0.73, 0.89, 4.3, 16.0, 1.5),
    "cramped": (-3.2, 0.75, 17.1, 24.8, -2.4, -5.4, 1.54, 1.23, 0.47, 0.64, 2.2, 34.6, 3.0),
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
    return "cramped" if crack.hand_size <= _SMALL_HAND else "open"
