"""The searcher's weights for each type of crack, which is read from effects, never from ids."""

import numpy as np

from pipsmith.games.lockwork.coach.kernel import Weights
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.house import House
from pipsmith.kernels import Ints

_LONGEST_SHORT_RUN = 180
_FEW_WAYS_DOWN = 0.25
_SMALL_HAND = 3
_UP_TIMES, _DOWN_TIMES = 1.6, 0.5
"""Most cards that turn the dial up can be made to link, and the worst of the rest need not go."""

# Fitted on edition 1's late jobs, all but `deep_distance`, which trades strength for speed.
LONG_RUN = {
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
# Fitted on edition 2 by `scripts/lockwork_weights.py`.
SHORT_RUN = {
    "roomy": Weights(
        ideal_distance=10.63, too_close=-0.39, overshoot=1.26, near_distance=22.96, far_item=-15.21,
        near_item=-4.75, far_up=2.81, far_down=2.12, near_up=-0.76, near_down=1.39, tool=5.7,
        slip=8.85, ends_up=7.05, in_band=84.17, last_chance=311.24, cut=2.17, chain=0.38,
        linking_card=0.58,
    ),
    "short-deck": Weights(
        ideal_distance=7.82, too_close=0.66, overshoot=16.25, near_distance=15.24, far_item=-16.99,
        near_item=-3.4, far_up=2.35, far_down=0.56, near_up=0.89, near_down=0.96, tool=8.08,
        slip=9.07, ends_up=1.7, in_band=48.43, last_chance=255.26, cut=1.03, chain=-0.2,
        linking_card=0.26,
    ),
    "small-hand": Weights(
        ideal_distance=11.8, too_close=0.36, overshoot=9.3, near_distance=35.48, far_item=-8.55,
        near_item=-16.13, far_up=2.11, far_down=1.19, near_up=-0.11, near_down=0.25, tool=4.98,
        slip=28.44, ends_up=3.49, in_band=69.98, last_chance=167.03, cut=0.93, chain=-0.01,
        linking_card=-0.05,
    ),
    "falling-alarm": Weights(
        ideal_distance=-2.29, too_close=0.64, overshoot=20.85, near_distance=29.42, far_item=-6.85,
        near_item=1.61, far_up=2.0, far_down=0.7, near_up=1.23, near_down=0.44, tool=1.23,
        slip=-0.87, ends_up=-1.22, in_band=64.47, last_chance=282.5, cut=1.03, chain=0.06,
        linking_card=0.28,
    ),
    "limited-deal": Weights(
        ideal_distance=-2.08, too_close=1.12, overshoot=15.64, near_distance=5.07, far_item=-6.94,
        near_item=4.54, far_up=2.6, far_down=0.07, near_up=0.05, near_down=0.29, tool=0.7,
        slip=5.26, ends_up=3.54, in_band=44.84, last_chance=145.35, cut=1.39, chain=0.24,
        linking_card=0.39,
    ),
    "no-way-down": Weights(
        ideal_distance=36.38, too_close=1.68, overshoot=17.63, near_distance=66.76, far_item=-7.31,
        near_item=-0.99, far_up=0.26, far_down=-0.16, near_up=-1.09, near_down=0.03, tool=1.17,
        slip=11.46, ends_up=4.72, in_band=157.77, last_chance=222.04, cut=1.14, chain=0.21,
        linking_card=0.49,
    ),
    "jumpy": Weights(
        ideal_distance=20.83, too_close=1.84, overshoot=11.39, near_distance=64.72, far_item=-10.58,
        near_item=-2.94, far_up=0.97, far_down=-0.06, near_up=-1.25, near_down=0.47, tool=7.35,
        slip=2.51, ends_up=5.03, in_band=106.14, last_chance=404.28, cut=1.2, chain=3.26,
        linking_card=0.7,
    ),
}  # fmt: skip


def weights_for(house: House) -> dict[str, Weights]:
    """The set that was fitted to the more similar run."""
    return SHORT_RUN if house.jobs.number_from[-1] <= _LONGEST_SHORT_RUN else LONG_RUN


def crack_type(crack: Crack, travels: Ints) -> str:
    """`travels` are the cards' plain ones."""
    if crack.left_to_deal is not None:
        return "limited-deal"
    if crack.effect.alarm_never_stops:
        return "falling-alarm"
    if crack.hand_size <= _SMALL_HAND:
        return "small-hand"
    if weights_for(crack.house) is SHORT_RUN and np.mean(travels < 0) < _FEW_WAYS_DOWN:
        return "jumpy" if any(each.card_drift for each in crack.conditional) else "no-way-down"
    likely = dict(zip(RANK, travels * np.where(travels > 0, _UP_TIMES, _DOWN_TIMES), strict=True))
    supply = sum(likely.get(item, 0) for item in (*crack.hand, *crack.deck))
    return "short-deck" if supply < crack.number - crack.dial else "roomy"
