"""The searcher's weights for each type of crack, which is read from effects, never from ids."""

from functools import lru_cache

from pipsmith.games.lockwork.coach.kernel import Weights
from pipsmith.games.lockwork.coach.tables import plain_travels
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.effects import Effect

AGAINST_THE_CLOCK = ("falling-alarm", "limited-deal")
"""The types that end soon after par, whatever is left in the deck."""

_SMALL_HAND = 3
_UP_TIMES, _DOWN_TIMES = 1.6, 0.5
"""Most cards that turn the dial up can be made to link, and the worst of the rest need not go."""

# `scripts/lockwork_weights.py` fits all but `deep_distance`, which trades strength for speed.
WEIGHTS = {
    "roomy": Weights(
        ideal_distance=8.3, too_close=0.0, overshoot=4.0, near_distance=19.6, far_item=-18.5,
        near_item=0.6, far_up=2.48, far_down=1.27, near_up=-0.73, near_down=0.89, tool=4.3,
        slip=16.0, ends_up=1.5, deep_distance=25.0,
    ),
    "short-deck": Weights(
        ideal_distance=4.2, too_close=0.53, overshoot=15.0, near_distance=21.9, far_item=-16.1,
        near_item=-2.1, far_up=2.65, far_down=0.56, near_up=0.29, near_down=0.82, tool=11.3,
        slip=7.5, ends_up=0.9,
    ),
    "small-hand": Weights(
        ideal_distance=-5.6, too_close=0.24, overshoot=11.6, near_distance=26.8, far_item=-7.5,
        near_item=-15.6, far_up=1.59, far_down=0.64, near_up=0.07, near_down=0.85, tool=10.2,
        slip=33.6, ends_up=4.3,
    ),
    "falling-alarm": Weights(
        ideal_distance=1.0, too_close=0.61, overshoot=18.0, near_distance=18.5, far_item=-3.1,
        near_item=3.7, far_up=2.09, far_down=0.15, near_up=0.43, near_down=0.27, tool=0.8, slip=9.8,
        ends_up=1.5,
    ),
    "limited-deal": Weights(
        ideal_distance=1.6, too_close=1.1, overshoot=14.9, near_distance=10.6, far_item=-5.4,
        near_item=-0.8, far_up=2.14, far_down=0.0, near_up=0.13, near_down=0.29, tool=1.5, slip=8.5,
        ends_up=1.6,
    ),
}  # fmt: skip


def crack_type(crack: Crack) -> str:
    if crack.left_to_deal is not None:
        return "limited-deal"
    if crack.effect.alarm_never_stops:
        return "falling-alarm"
    if crack.hand_size <= _SMALL_HAND:
        return "small-hand"
    travels = _likely_travels(crack.effect)
    supply = sum(travels.get(item, 0) for item in (*crack.hand, *crack.deck))
    return "short-deck" if supply < crack.number - crack.dial else "roomy"


@lru_cache(maxsize=256)
def _likely_travels(effect: Effect) -> dict[str, float]:
    travels = plain_travels(effect).items()
    return {card: travel * (_UP_TIMES if travel > 0 else _DOWN_TIMES) for card, travel in travels}
