"""Lock In alone, for expected points: the exact solution, and the exact worth of any policy."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from pipsmith.core.errors import PipsmithError
from pipsmith.core.state import replace
from pipsmith.games.lockin.coach.tables import Flags, Floats, Tables, own_house, tables_for
from pipsmith.games.lockin.coach.turn import HIT, MISS, Press, Turn, check_chances, solve_turn
from pipsmith.games.lockin.rules.house import House, Options
from pipsmith.games.lockin.rules.state import LockIn

_FREE_ROLLS_ONLY = np.array([True, False])


def points_to_come(house: House, left: int) -> Floats:
    """[pile]: the expected points, chips included, of this many turns played best."""
    if left:
        return solo_turn(house, left).start
    return (tables_for(house).in_play * house.chip_points).astype(np.float64)


@lru_cache(maxsize=128)
def solo_turn(house: House, left: int) -> Turn:
    """The first of this many turns."""
    later = points_to_come(house, left - 1)
    return solve_turn(tables_for(house), lambda points: points + later)


def solo_value(house: House, rounds: int) -> float:
    return house.first_score(0) + float(points_to_come(house, rounds)[tables_for(house).first_pile])


@lru_cache(maxsize=128)
def solo_press(house: House, left: int) -> Flags:
    """[missed, spent, aside, pile]: the best play for points."""
    press = solo_turn(house, left).best(_FREE_ROLLS_ONLY)
    press.flags.writeable = False
    return press


def presses_for_points(state: LockIn) -> bool:
    """Whether the mover expects more points by going on than by stopping."""
    house = own_house(state.house, state.turn)
    press = solo_press(house, state.rounds - state.round + 1)
    pile = tables_for(house).piles[state.chips[state.turn]]
    return bool(press[int(state.phase == "miss"), int(state.spent), state.aside, pile])


def solo_policy(house: House, rounds: int) -> Flags:
    """[round from 0, missed, spent, aside, pile]: whether the best play goes on."""
    return np.stack([solo_press(house, left) for left in range(rounds, 0, -1)])


def policy_values(tables: Tables, policies: Sequence[Press]) -> Floats:
    """The expected totals of several policies: each round's has a last axis that lists them."""
    later = np.repeat(points_to_come(tables.house, 0)[:, None], policies[0].shape[-1], axis=1)
    for press in reversed(policies):
        later = solve_turn(tables, later.__add__, press).start
    return np.asarray(later[tables.first_pile])


def policy_value(house: House, policy: Press) -> float:
    """The exact expected total of a policy laid out as `solo_policy` is.

    Its entries are flags or chances of going on. One that heeds the score so far has that as a
    last axis, as `tabulate` makes it.
    """
    tables = tables_for(house)
    blind = _shape(tables, len(policy))
    heeding = (*blind, _scores(tables, len(policy)))
    if policy.shape not in (blind, heeding) or not policy.size:
        raise PipsmithError(f"A policy has the shape {blind} or {heeding}, not {policy.shape}.")
    check_chances(policy)
    policy = policy.reshape(*blind, -1)
    scores = np.arange(policy.shape[-1])
    later = np.repeat(points_to_come(tables.house, 0)[:, None], len(scores), axis=1)

    def ending(points: int) -> Floats:
        return points + later.take(scores + points, axis=1, mode="clip")

    for press in policy[::-1]:
        later = solve_turn(tables, ending, press).start
    return house.first_score(0) + float(later[tables.first_pile, 0])


def regret(house: House, policy: Press) -> float:
    """The expected points that a policy gives up against the best."""
    value = policy_value(house, policy)
    return solo_value(house, len(policy)) - value


def tabulate(
    house: House, rounds: int, presses: Callable[[LockIn], float], *, by_score: bool = False
) -> Floats:
    """A policy's table, from its chance of going on in each state.

    All targets are alike, so it is always shown 1s; and its first score, unless `by_score`.
    """
    tables, start = tables_for(house), LockIn.start(Options(players=1, rounds=rounds), house)
    scores = _scores(tables, rounds) if by_score else 1
    tables.check_size([scores] * rounds)
    policy = np.zeros((*_shape(tables, rounds), scores))
    situations = product(range(rounds), (HIT, MISS), (0, 1), range(1, house.dice), tables.piles)
    for played, missed, spent, aside, chips in situations:
        if missed and not chips.in_play:
            continue
        turn = replace(start, round=played + 1, phase="miss" if missed else "hit", target=1)
        for score in range(min(scores, played * tables.most + 1)):
            held = (start.scores[0] + score,)
            state = replace(turn, scores=held, chips=(chips,), aside=aside, spent=bool(spent))
            policy[played, missed, spent, aside, tables.piles[chips], score] = presses(state)
    return policy if by_score else policy[..., 0]


def _shape(tables: Tables, rounds: int) -> tuple[int, ...]:
    return rounds, 2, 2, tables.house.dice, len(tables.piles)


def _scores(tables: Tables, rounds: int) -> int:
    return (rounds - 1) * tables.most + 1
