"""Where a rival will finish, under three views of how rivals play.

A finish is a **rank key**: the total and the tie-break in one number, so the highest wins. A rival
who **chases** plays for the best chance of reaching whichever key is asked about, as if it knew
that this was the one to beat. On its last turn, a rival who plays after you does know.
"""

from functools import lru_cache

import numpy as np

from pipsmith.games.lockin.coach.solo import solo_press
from pipsmith.games.lockin.coach.tables import Floats, Ints, Tables, tables_for
from pipsmith.games.lockin.coach.turn import solve_turn
from pipsmith.games.lockin.rules.house import House

LIKELY, NO_CHASE, FULL_CHASE = VIEWS = range(3)
"""Rivals play for points but chase on a last turn after yours; never chase; or always chase."""

# With t uniform on (0, 1) as a lot that breaks ties, a share of the win is the integral of a
# polynomial in t whose degree is the number of rivals. Four nodes are exact up to seven.
_NODES, LOT_WEIGHTS = np.polynomial.legendre.leggauss(4)
LOTS = (_NODES + 1) / 2


def reach(house: House, left: int, *, after_you: bool) -> list[Floats]:
    """For each view, [pile, key]: the chance to gain at least that much in the turns left."""
    likely = likely_reach(house, left, after_you=after_you)
    return [likely, _reach(house, left, 0), _reach(house, left, left)]


def likely_reach(house: House, left: int, *, after_you: bool) -> Floats:
    check_reach(tables_for(house), left)
    return _reach(house, left, min(left, int(after_you)))


def check_reach(tables: Tables, left: int) -> None:
    tables.check_size([key_count(tables, turns) * len(VIEWS) for turns in range(left + 1)])


def key_count(tables: Tables, left: int) -> int:
    """Enough rank keys that the last is out of reach."""
    return int(tables.pile_keys[-1]) + left * tables.most * tables.key_per_point + 2


def at_least(chances: Floats, keys: Ints) -> Floats:
    """Look up any rank keys in a table of `reach`."""
    return chances.take(keys, axis=-1, mode="clip")


def share_against(reaching: Floats, passing: Floats) -> Floats:
    """A key's share of the win, from [rival, ...]: the chances that each reaches and passes it."""
    below, level = 1 - reaching, reaching - passing
    beaten = np.array([(below + lot * level).prod(axis=0) for lot in LOTS])
    return np.asarray(np.average(beaten, axis=0, weights=LOT_WEIGHTS))


@lru_cache(maxsize=128)
def _reach(house: House, left: int, chased: int) -> Floats:
    """With the last `chased` turns spent chasing."""
    tables = tables_for(house)
    keys = np.arange(key_count(tables, left))
    if not left:
        return (tables.pile_keys[:, None] >= keys).astype(float)
    later = _reach(house, left - 1, min(chased, left - 1))
    press = None if chased == left else solo_press(house, left)[..., None]
    return solve_turn(
        tables, lambda points: at_least(later, keys - points * tables.key_per_point), press
    ).start
