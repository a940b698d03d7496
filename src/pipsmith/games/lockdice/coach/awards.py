"""The house's XP awards, as the table that the kernels take."""

from functools import lru_cache

import numpy as np

from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.kernels import Ints

NOTHING_SET, SOME_SET, OPENED, WAITED = range(4)
"""How a turn ends. The first three are in the order of `Odds`."""
MOVER, OWNER = range(2)


@lru_cache(maxsize=64)
def awards(options: Options, house: House) -> Ints:
    """XP by ending, for the mover and for the lock's owner."""
    xp, super_d = house.xp, options.super_d
    held = [
        (xp.attacker(pin_set=pin_set, opened=False), xp.owner(pin_set=pin_set, super_d=super_d))
        for pin_set in (False, True)
    ]
    return np.array([*held, (xp.attacker(pin_set=True, opened=True), 0), (xp.wait, 0)], np.int64)
