"""Whole games at speed, for any number of players. An attack is one draw from its exact odds.

Its players follow rules of thumb: attack the lock that pays most XP, raise the level that helps
most against the Challenge Lock, build when well behind at that lock, and never rekey.
"""

from typing import NamedTuple

import numpy as np

from pipsmith.games.lockdice.coach.awards import MOVER, NOTHING_SET, OPENED, OWNER, SOME_SET, WAITED
from pipsmith.games.lockdice.coach.odds_kernel import FAILED_NONE, NONE, OPEN, PASS
from pipsmith.kernels import Floats, Ints, game_key, has, next_seat, only, step, two_fractions
from pipsmith.kernels.compiler import compiled

TOOL, SKILL, XP, LOST, HAS_LOCK, PASSED, MAY_BUILD, LOCK, TURNS = range(9)
"""The columns of `seats`, whose last row is the Challenge Lock's. PASSED is the set of seats
that need no check on the row's lock, LOCK is that lock's place in `locks`, and TURNS counts the
seat's turns, lost ones too."""
TURN, UNOPENED, BUILDS, LEVEL_XP, LOST_TURNS = range(5)
"""The entries of `numbers`. BUILDS is how many more replacement locks the game allows."""
WAIT, BUILD = -1, -2
"""What a turn is spent on, where it is not a row's lock."""

BEHIND = 0.5
"""A player builds when their chance at the Challenge Lock is under this share of the leader's."""
IN_REACH = 0.25
"""Skill is worth little until the Challenge Lock's check is passed this often."""
SMOOTHED = 0.05
"""While more than this of a rollout's win is unclaimed, an attack on the Challenge Lock claims its
chance of it and then fails. The mean is the same as by drawing a winner, with far less noise."""

_SEAT_NUMBERS = 256
"""More than there are seats, so that a count of turns and a seat make one number."""


class Table(NamedTuple):
    """A position and its rules, as `packing` makes them."""

    seats: Ints
    numbers: Ints
    locks: Floats
    """A `lock_table` for each row of `seats`, then for each seat's replacement. Those of locks
    that are opened or unbuilt are zeros, for the caller to fill."""
    awards: Ints


# Rules of thumb


@step
def _chance(table: Table, seat: int, row: int, tool: int, skill: int, column: int) -> float:
    """Of NONE or OPEN in a seat's next attack on a row's lock, with any check."""
    seats, locks, lock = table.seats, table.locks, table.seats[row, LOCK]
    passes = 1.0 if has(seats[row, PASSED], seat) else locks[lock, tool, skill, PASS]
    failed = locks[lock, tool, skill, FAILED_NONE + column]
    return float(failed + passes * (locks[lock, tool, skill, column] - failed))


@step
def _threat(table: Table, seat: int) -> float:
    tool, skill = table.seats[seat, TOOL], table.seats[seat, SKILL]
    return _chance(table, seat, len(table.seats) - 1, tool, skill, OPEN)


@step
def choose_target(table: Table) -> int:
    """A row, WAIT or BUILD."""
    seats, numbers, _, awards = table
    players, turn = len(seats) - 1, int(numbers[TURN])
    if not numbers[UNOPENED]:
        if numbers[BUILDS] and seats[turn, MAY_BUILD]:
            for rival in range(players):
                if _threat(table, turn) < BEHIND * _threat(table, rival):
                    return BUILD
        return players
    tool, skill, target, most = seats[turn, TOOL], seats[turn, SKILL], WAIT, -1.0
    for row in range(players):
        if seats[row, HAS_LOCK] and row != turn:
            none = _chance(table, turn, row, tool, skill, NONE)
            opens = _chance(table, turn, row, tool, skill, OPEN)
            pay = none * awards[NOTHING_SET, MOVER] + opens * awards[OPENED, MOVER]
            pay += (1 - none - opens) * awards[SOME_SET, MOVER]
            if pay > most:
                target, most = row, pay
    return target


@step
def _choose_level(table: Table, seat: int) -> int:
    seats, _, locks, _ = table
    challenge, top = len(seats) - 1, locks.shape[1] - 1
    tool, skill = seats[seat, TOOL], seats[seat, SKILL]
    if tool == top or skill == top:
        return SKILL if tool == top else TOOL
    needs_check = not has(seats[challenge, PASSED], seat)
    if needs_check and locks[challenge, tool, skill, PASS] < IN_REACH:
        return TOOL
    wider = _chance(table, seat, challenge, tool + 1, skill, OPEN)
    return TOOL if wider > _chance(table, seat, challenge, tool, skill + 1, OPEN) else SKILL


# Rules


@step
def _earn(table: Table, seat: int, xp: int) -> None:
    seats, numbers, locks, _ = table
    if min(seats[seat, TOOL], seats[seat, SKILL]) < locks.shape[1] - 1:
        seats[seat, XP] += xp
        if seats[seat, XP] >= numbers[LEVEL_XP]:
            seats[seat, _choose_level(table, seat)] += 1
            seats[seat, XP] = 0


@step
def begin_attack(table: Table, seat: int, row: int, check: float) -> tuple[float, float]:
    """Settle any check by a uniform number, and give the chances of no pin and of opening."""
    seats, _, locks, _ = table
    lock, tool, skill = seats[row, LOCK], seats[seat, TOOL], seats[seat, SKILL]
    seats[row, PASSED] |= (check < locks[lock, tool, skill, PASS]) * only(seat)
    column = NONE if has(seats[row, PASSED], seat) else FAILED_NONE
    return locks[lock, tool, skill, column], locks[lock, tool, skill, column + OPEN]


@step
def end_turn(table: Table, target: int, ending: int) -> None:
    """Settle any turn but the winning one, and pass play on. Only an attack has an `ending`."""
    seats, numbers, _, awards = table
    players, turn = len(seats) - 1, numbers[TURN]
    if target == BUILD:
        seats[turn, HAS_LOCK], seats[turn, PASSED], seats[turn, MAY_BUILD] = 1, 0, 0
        seats[turn, LOCK] = players + 1 + turn
        numbers[UNOPENED] += 1
        numbers[BUILDS] -= 1
    elif target == WAIT:
        _earn(table, turn, awards[WAITED, MOVER])
    else:
        if ending == OPENED:
            numbers[UNOPENED] -= 1
            seats[target, HAS_LOCK] = seats[target, PASSED] = 0
            seats[target, LOST] = numbers[LOST_TURNS] if numbers[UNOPENED] else 0
        _earn(table, turn, awards[ending, MOVER])
        if target < players:
            _earn(table, target, awards[ending, OWNER])
    while True:
        seats[turn, TURNS] += 1
        turn = next_seat(turn, players)
        if not seats[turn, LOST]:
            break
        seats[turn, LOST] -= 1
    numbers[TURN] = turn


# Games


@step
def _play(table: Table, key: int, longest: int, shares: Floats) -> None:
    """Play one game in place and add it to `shares`."""
    players, unclaimed = len(shares), 1.0
    for _ in range(longest):
        turn, target = table.numbers[TURN], choose_target(table)
        ending = WAITED
        if target >= 0:
            # A seat's dice go by its own count of turns, so two games with one key stay in step.
            roll, check = two_fractions(key ^ (table.seats[turn, TURNS] * _SEAT_NUMBERS + turn))
            none, opens = begin_attack(table, turn, target, check)
            if target == players and unclaimed > SMOOTHED:
                shares[turn] += unclaimed * opens
                unclaimed, roll = unclaimed * (1 - opens), roll * (1 - opens)
            ending = OPENED if roll > 1 - opens else SOME_SET if roll >= none else NOTHING_SET
            if target == players and ending == OPENED:
                shares[turn] += unclaimed
                return
        end_turn(table, target, ending)
    for seat in range(players):
        shares[seat] += unclaimed / players


@compiled
def play_games(start: Table, seed: int, games: int, longest: int) -> Floats:
    """Each seat's mean share of the win, from the start of a turn.

    A game of over `longest` turns is split. Two positions played with one seed get the same dice.
    """
    seats, numbers = start.seats.copy(), start.numbers.copy()
    table, shares = Table(seats, numbers, start.locks, start.awards), np.zeros(len(seats) - 1)
    for game in range(games):
        for row in range(len(seats)):
            for column in range(seats.shape[1]):
                seats[row, column] = start.seats[row, column]
        for entry in range(len(numbers)):
            numbers[entry] = start.numbers[entry]
        _play(table, game_key(seed, game), longest, shares)
    return shares / games
