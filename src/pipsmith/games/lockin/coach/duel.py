"""The exact two-player game, for the share of the win.

Only the lead matters, not the two scores. So a turn begins from the mover's pile, the rival's pile
and the mover's lead before the chips' points. Turns count from 0 through the whole game. Where the
leader starts a round, either seat may have a turn, and it is solved for both.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pipsmith.games.lockin.coach.solo import solo_press
from pipsmith.games.lockin.coach.tables import Flags, Floats, Ints, own_house, seat_tables
from pipsmith.games.lockin.coach.turn import HIT, Ending, Press, check_chances, solve_turn
from pipsmith.games.lockin.rules.house import House

Strategy = Callable[[int, Ints], Press]
"""One seat's, from a turn's number and its leads: [missed, spent, aside, pile, rival's pile, lead].

Either of the last two axes may have length 1.
"""


class Stage(NamedTuple):
    """The start of one seat's turn."""

    leads: Ints
    shares: Floats
    """[pile, rival's pile, lead], for the mover."""

    def kept(self, leads: Ints) -> Floats:
        """The same axes at any leads."""
        return np.asarray(self.shares.take(leads - self.leads[0], axis=2, mode="clip"))

    def handed_over(self, leads: Ints) -> Floats:
        """The same axes for the other player, who has these leads."""
        return np.asarray(np.subtract(1, self.kept(-leads).transpose(1, 0, 2), order="C"))


Stages = Mapping[int, Stage]
"""One turn, for each seat that may have it."""


class DuelPolicy(NamedTuple):
    """The best play as plain arrays, for a kernel. With `at = turn, seat`, it goes on if this is 1:

    column = start[at] + min(max(lead, lowest[at]), highest[at]) - lowest[at]
    presses[column, rival's pile, pile] >> ((2 * missed + spent) * dice + aside) & 1
    """

    presses: Ints
    start: Ints
    lowest: Ints
    highest: Ints


@lru_cache(maxsize=4)
def solve_duel(house: House, rounds: int) -> tuple[Stages, ...]:
    """Every turn, and then the end."""
    return _solve(house, rounds, {})


def duel_value(house: House, rounds: int) -> float:
    """The first seat's share of the win."""
    return duel_share(house, rounds, {})


def duel_share(house: House, rounds: int, strategies: Mapping[int, Strategy]) -> float:
    """The first seat's exact share. A seat with no strategy makes the most of its rival's."""
    turns = _solve(house, rounds, strategies) if strategies else solve_duel(house, rounds)
    first, second = (seat_tables(house, seat).first_pile for seat in (0, 1))
    return float(turns[0][0].shares[first, second, 0])


def duel_ending(house: House, following: Stages, number: int, seat: int, leads: Ints) -> Ending:
    """[pile, rival's pile, lead]: the endings of a turn that this seat began with these leads."""
    ends_a_round = number % 2

    def ending(points: int) -> Floats:
        after = leads + points
        if not ends_a_round or seat not in following:
            return following[1 - seat].handed_over(after)
        again = following[seat].kept(after)
        if len(following) == 1:
            return again
        # The leader starts the next round, or in a full tie the first seat.
        margins = _margins(house, seat, after)
        starts = margins > 0 if seat else margins >= 0
        return np.where(starts, again, following[1 - seat].handed_over(after))

    return ending


def strategy_loss(house: House, rounds: int, seat: int, strategy: Strategy) -> float:
    """The share that a seat gives up by a strategy, against a rival who makes the most of it."""
    change = duel_share(house, rounds, {seat: strategy}) - duel_value(house, rounds)
    return max(0.0, change if seat else -change)


def heedless(policy: Press) -> Strategy:
    """Follow a policy laid out as `solo_policy` is, whatever the rival does."""
    return lambda number, leads: policy[number // 2, ..., None, None]


def chasing(house: House, policy: Press, seat: int) -> Strategy:
    """The same, except that on the game's last turn it spends just when stopping would lose."""
    tables, usual = seat_tables(house, seat), heedless(policy)

    def strategy(number: int, leads: Ints) -> Press:
        if number + 1 < 2 * len(policy):
            return usual(number, leads)
        losing = [_margins(house, seat, leads + points) < 0 for points in tables.points[0, :-1]]
        return np.stack(np.broadcast_arrays(usual(number, leads)[HIT], np.array(losing)))

    return strategy


def best_strategy(house: House, rounds: int, seat: int) -> Strategy:
    """The bot `best`: where the win is not at stake, it plays for points."""
    tables, turns = seat_tables(house, seat), solve_duel(house, rounds)

    def strategy(number: int, leads: Ints) -> Flags:
        turn = solve_turn(tables, duel_ending(house, turns[number + 1], number, seat, leads))
        return turn.best(solo_press(own_house(house, seat), rounds - number // 2))

    return strategy


def duel_policy(house: House, rounds: int) -> DuelPolicy:
    turns, best = _windows(house, rounds)[:-1], [best_strategy(house, rounds, s) for s in (0, 1)]
    piles = max(len(seat_tables(house, seat).piles) for seat in (0, 1))
    columns = sum(len(leads) for turn in turns for leads in turn.values())
    presses = np.zeros((columns, piles, piles), np.int64)
    (start, lowest, highest), column = np.zeros((3, len(turns), 2), np.int64), 0
    for number, turn in enumerate(turns):
        for seat, leads in turn.items():
            at, bits = (number, seat), packed(best[seat](number, leads)).T
            start[at], lowest[at], highest[at] = column, leads[0], leads[-1]
            presses[column : column + len(leads), : bits.shape[1], : bits.shape[2]] = bits
            column += len(leads)
    return DuelPolicy(presses, start, lowest, highest)


def duel_columns(house: House, rounds: int) -> list[int]:
    """For each turn that is solved, counted against the first seat's piles."""
    rival_piles = len(seat_tables(house, 1).piles)
    return [len(leads) * rival_piles for turn in _windows(house, rounds) for leads in turn.values()]


def check_duel(house: House, rounds: int) -> None:
    seat_tables(house, 0).check_size(duel_columns(house, rounds))


def _margins(house: House, seat: int, leads: Ints) -> Ints:
    """[pile, rival's pile, lead]: by how many rank keys this seat would win, were the game over."""
    own, rival = seat_tables(house, seat), seat_tables(house, 1 - seat)
    return (own.pile_keys[:, None] - rival.pile_keys)[..., None] + leads * own.key_per_point


def _solve(house: House, rounds: int, strategies: Mapping[int, Strategy]) -> tuple[Stages, ...]:
    check_duel(house, rounds)
    *windows, end = _windows(house, rounds)
    turns: list[Stages] = [{0: Stage(end[0], (np.sign(_margins(house, 0, end[0])) + 1) / 2)}]
    for number, window in reversed(list(enumerate(windows))):
        stages = {}
        for seat, leads in window.items():
            press = strategies[seat](number, leads) if seat in strategies else None
            if press is not None:
                check_chances(press)
            ending = duel_ending(house, turns[-1], number, seat, leads)
            stages[seat] = Stage(leads, solve_turn(seat_tables(house, seat), ending, press).start)
        turns.append(stages)
    return tuple(reversed(turns))


def _windows(house: House, rounds: int) -> list[dict[int, Ints]]:
    """Each turn's leads, for each seat that may have it. The end follows, as the first seat's."""
    movers = [
        [(starter + number) % 2 for starter in house.starters(number // 2 + 1, 2)]
        for number in range(2 * rounds)
    ]
    return [
        {seat: _leads(house, rounds, number, seat) for seat in seats}
        for number, seats in enumerate([*movers, [0]])
    ]


def _leads(house: House, rounds: int, number: int, seat: int) -> Ints:
    """Those that can arise, cut off at the first on each side that settles the game."""
    tables = seat_tables(house, seat)
    least, most = tables.least, tables.most
    beyond_chips = (tables.key_per_point - 1) * house.chip_points + 1
    played, rival_played = number // 2, (number + 1) // 2
    left, rival_left = rounds - played, rounds - rival_played
    lost = rival_left * least - left * most - beyond_chips
    won = rival_left * most - left * least + beyond_chips
    reach = np.array([played * least - rival_played * most, played * most - rival_played * least])
    lowest, highest = np.clip(
        reach + house.first_score(seat) - house.first_score(1 - seat), lost, won
    )
    return np.arange(lowest, highest + 1)


def packed(flags: Press) -> Ints:
    """A turn's policy, with a bit for each entry of its axes [missed, spent, aside]."""
    bits = np.zeros(flags.shape[3:], np.int64)
    for flag in flags.reshape(-1, *bits.shape)[::-1]:
        bits <<= 1
        bits |= flag > 0
    return bits
