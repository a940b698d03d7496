"""The exact two-player game, for the share of the win.

Only the lead matters, not the two scores. So a turn begins from the mover's pile, the rival's pile
and the mover's lead before the chips' points. Turns count from 0 through the whole game.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from pipsmith.games.lockin.coach.solo import solo_press
from pipsmith.games.lockin.coach.tables import Flags, Floats, Ints, Tables, tables_for
from pipsmith.games.lockin.coach.turn import HIT, Press, check_chances, solve_turn
from pipsmith.games.lockin.rules.house import House

Strategy = Callable[[int, Ints], Press]
"""From a turn's number and its leads: [missed, spent, aside, pile, rival's pile, lead].

Either of the last two axes may have length 1.
"""


class Stage(NamedTuple):
    """The start of one turn."""

    leads: Ints
    shares: Floats
    """[pile, rival's pile, lead], for the mover."""

    def handed_over(self, leads: Ints, points: int) -> Floats:
        """The same axes for the player before, who had these leads and then scored."""
        theirs = self.shares.take(-(leads + points) - self.leads[0], axis=2, mode="clip")
        return np.asarray(np.subtract(1, theirs.transpose(1, 0, 2), order="C"))


class DuelPolicy(NamedTuple):
    """The best play as plain arrays, for a kernel. It goes on if this is 1:

    column = start[turn] + min(max(lead, lowest[turn]), highest[turn]) - lowest[turn]
    presses[column, rival's pile, pile] >> ((2 * missed + spent) * dice + aside) & 1
    """

    presses: Ints
    start: Ints
    lowest: Ints
    highest: Ints


@lru_cache(maxsize=4)
def solve_duel(house: House, rounds: int) -> tuple[Stage, ...]:
    """Every turn, and then the end."""
    return _solve(tables_for(house), rounds, {})


def duel_value(house: House, rounds: int) -> float:
    """The first seat's share of the win."""
    return duel_share(house, rounds, {})


def duel_share(house: House, rounds: int, strategies: Mapping[int, Strategy]) -> float:
    """The first seat's exact share. A seat with no strategy makes the most of its rival's."""
    tables = tables_for(house)
    stages = _solve(tables, rounds, strategies) if strategies else solve_duel(house, rounds)
    return float(stages[0].shares[tables.first_pile, tables.first_pile, 0])


def strategy_loss(house: House, rounds: int, seat: int, strategy: Strategy) -> float:
    """The share that a seat gives up by a strategy, against a rival who makes the most of it."""
    change = duel_share(house, rounds, {seat: strategy}) - duel_value(house, rounds)
    return max(0.0, change if seat else -change)


def heedless(policy: Press) -> Strategy:
    """Follow a policy laid out as `solo_policy` is, whatever the rival does."""
    return lambda number, leads: policy[number // 2, ..., None, None]


def chasing(house: House, policy: Press) -> Strategy:
    """The same, except that on the game's last turn it spends just when stopping would lose."""
    tables, usual = tables_for(house), heedless(policy)

    def strategy(number: int, leads: Ints) -> Press:
        if number + 1 < 2 * len(policy):
            return usual(number, leads)
        losing = [final_shares(tables, leads + points) == 0 for points in tables.points[0, :-1]]
        return np.stack(np.broadcast_arrays(usual(number, leads)[HIT], np.array(losing)))

    return strategy


def best_strategy(house: House, rounds: int) -> Strategy:
    """The bot `best`: where the win is not at stake, it plays for points."""
    tables, stages = tables_for(house), solve_duel(house, rounds)

    def strategy(number: int, leads: Ints) -> Flags:
        turn = solve_turn(tables, partial(stages[number + 1].handed_over, leads))
        return turn.best(solo_press(house, rounds - number // 2))

    return strategy


def duel_policy(house: House, rounds: int) -> DuelPolicy:
    stages, best = solve_duel(house, rounds), best_strategy(house, rounds)
    turns = [packed(best(number, stage.leads)).T for number, stage in enumerate(stages[:-1])]
    return DuelPolicy(
        np.ascontiguousarray(np.concatenate(turns)),
        np.cumsum([0, *map(len, turns[:-1])]),
        np.array([stage.leads[0] for stage in stages[:-1]]),
        np.array([stage.leads[-1] for stage in stages[:-1]]),
    )


def final_shares(tables: Tables, leads: Ints) -> Floats:
    """[pile, rival's pile, lead]: 1, a half or 0, were the game to end so."""
    margin = (tables.pile_keys[:, None] - tables.pile_keys)[
        ..., None
    ] + leads * tables.key_per_point
    return np.asarray((np.sign(margin) + 1) / 2)


def check_duel(tables: Tables, rounds: int) -> None:
    tables.check_size([len(leads) * len(tables.piles) for leads in _windows(tables, rounds)])


def _solve(tables: Tables, rounds: int, strategies: Mapping[int, Strategy]) -> tuple[Stage, ...]:
    check_duel(tables, rounds)
    *windows, last = _windows(tables, rounds)
    stages = [Stage(last, final_shares(tables, last))]
    for number, leads in reversed(list(enumerate(windows))):
        strategy = strategies.get(number % 2)
        press = strategy(number, leads) if strategy else None
        if press is not None:
            check_chances(press)
        ending = partial(stages[-1].handed_over, leads)
        stages.append(Stage(leads, solve_turn(tables, ending, press).start))
    return tuple(reversed(stages))


def _windows(tables: Tables, rounds: int) -> Iterator[Ints]:
    """Each turn's leads and then the end's, cut off at the first on each side that settles it."""
    least, most = tables.least, tables.most
    beyond_chips = int(tables.in_play[-1]) * tables.house.chip_points + 1
    for number in range(2 * rounds + 1):
        played, rival_played = number // 2, (number + 1) // 2
        left, rival_left = rounds - played, rounds - rival_played
        lost = rival_left * least - left * most - beyond_chips
        won = rival_left * most - left * least + beyond_chips
        reach = played * least - rival_played * most, played * most - rival_played * least
        lowest, highest = np.clip(reach, lost, won)
        yield np.arange(lowest, highest + 1)


def packed(flags: Press) -> Ints:
    """A turn's policy, with a bit for each entry of its axes [missed, spent, aside]."""
    bits = np.zeros(flags.shape[3:], np.int64)
    for flag in flags.reshape(-1, *bits.shape)[::-1]:
        bits <<= 1
        bits |= flag > 0
    return bits
