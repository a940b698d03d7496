"""Whole games at speed, for any number of players. An attack is one draw from its exact odds.

Its players follow rules of thumb: attack the lock that pays most XP, raise the level that helps
most against the Challenge Lock, build when well behind at that lock, and never rekey.

A position is `seats` and `numbers`, and the rules are `locks` and `awards`; `packing` makes them.
"""

import numpy as np

from pipsmith.games.lockdice.coach.awards import MOVER, NOTHING_SET, OPENED, OWNER, SOME_SET, WAITED
from pipsmith.games.lockdice.coach.odds_kernel import FAILED_NONE, NONE, OPEN, PASS, Floats, Ints
from pipsmith.kernels import game_key, hashed, step
from pipsmith.kernels.compiler import compiled

TOOL, SKILL, XP, LOST, STANDS, PASSED, MAY_BUILD, LOCK, TURNS = range(9)
"""The columns of `seats`, whose last row is the Challenge Lock's. PASSED has a bit for each seat
that needs no check on the row's lock, LOCK is that lock's place in `locks`, and TURNS counts the
seat's turns, lost ones too."""
TURN, STANDING, BUILDS, LEVEL_XP, LOST_TURNS = range(5)
"""The entries of `numbers`. BUILDS is how many more replacement locks the game allows."""
WAIT, BUILD = -1, -2
"""What a turn is spent on, where it is not a row's lock."""
UNFINISHED = -1

BEHIND = 0.5
"""A player builds when their chance at the Challenge Lock is under this share of the leader's."""
IN_REACH = 0.25
"""Skill is worth little until the Challenge Lock's check is passed this often."""
SMOOTHED = 0.05
"""While more than this of a rollout's win is unclaimed, an attack on the Challenge Lock claims its
chance of it and then fails. The mean is the same as by drawing a winner, with far less noise."""


# Luck


@step
def _draw(seats: Ints, seat: int, key: int) -> tuple[float, float]:
    """Two uniform numbers, for an attack and its check.

    They go by the seat and its own count of turns, so that two games with one key stay in step.
    """
    bits = hashed(key ^ (seats[seat, TURNS] << 8 | seat))
    return ((bits >> 32 & 0xFFFFFFFF) + 0.5) / 2.0**32, ((bits & 0xFFFFFFFF) + 0.5) / 2.0**32


# Rules of thumb


@step
def _chance(
    seats: Ints, locks: Floats, seat: int, row: int, tool: int, skill: int, column: int
) -> float:
    """Of NONE or OPEN in a seat's next attack on a row's lock, with any check."""
    lock = seats[row, LOCK]
    passes = 1.0 if seats[row, PASSED] >> seat & 1 else locks[lock, tool, skill, PASS]
    failed = locks[lock, tool, skill, FAILED_NONE + column]
    return float(failed + passes * (locks[lock, tool, skill, column] - failed))


@step
def _threat(seats: Ints, locks: Floats, seat: int) -> float:
    return _chance(seats, locks, seat, len(seats) - 1, seats[seat, TOOL], seats[seat, SKILL], OPEN)


@step
def choose_target(seats: Ints, numbers: Ints, locks: Floats, awards: Ints) -> int:
    """A row, WAIT or BUILD."""
    players, turn = len(seats) - 1, int(numbers[TURN])
    if not numbers[STANDING]:
        if numbers[BUILDS] and seats[turn, MAY_BUILD]:
            for rival in range(players):
                if _threat(seats, locks, turn) < BEHIND * _threat(seats, locks, rival):
                    return BUILD
        return players
    tool, skill, target, most = seats[turn, TOOL], seats[turn, SKILL], WAIT, -1.0
    for row in range(players):
        if seats[row, STANDS] and row != turn:
            none = _chance(seats, locks, turn, row, tool, skill, NONE)
            opens = _chance(seats, locks, turn, row, tool, skill, OPEN)
            pay = none * awards[NOTHING_SET, MOVER] + opens * awards[OPENED, MOVER]
            pay += (1 - none - opens) * awards[SOME_SET, MOVER]
            if pay > most:
                target, most = row, pay
    return target


@step
def _choose_level(seats: Ints, locks: Floats, seat: int) -> int:
    challenge, top = len(seats) - 1, locks.shape[1] - 1
    tool, skill = seats[seat, TOOL], seats[seat, SKILL]
    if tool == top or skill == top:
        return SKILL if tool == top else TOOL
    if not seats[challenge, PASSED] >> seat & 1 and locks[challenge, tool, skill, PASS] < IN_REACH:
        return TOOL
    wider = _chance(seats, locks, seat, challenge, tool + 1, skill, OPEN)
    return TOOL if wider > _chance(seats, locks, seat, challenge, tool, skill + 1, OPEN) else SKILL


# Rules


@step
def _earn(seats: Ints, numbers: Ints, locks: Floats, seat: int, xp: int) -> None:
    if min(seats[seat, TOOL], seats[seat, SKILL]) < locks.shape[1] - 1:
        seats[seat, XP] += xp
        if seats[seat, XP] >= numbers[LEVEL_XP]:
            seats[seat, _choose_level(seats, locks, seat)] += 1
            seats[seat, XP] = 0


@step
def begin_attack(
    seats: Ints, locks: Floats, seat: int, row: int, check: float
) -> tuple[float, float]:
    """Settle any check by a uniform number, and give the chances of no pin and of opening."""
    lock, tool, skill = seats[row, LOCK], seats[seat, TOOL], seats[seat, SKILL]
    seats[row, PASSED] |= (check < locks[lock, tool, skill, PASS]) << seat
    column = NONE if seats[row, PASSED] >> seat & 1 else FAILED_NONE
    return locks[lock, tool, skill, column], locks[lock, tool, skill, column + OPEN]


@step
def end_turn(
    seats: Ints, numbers: Ints, locks: Floats, awards: Ints, target: int, ending: int
) -> None:
    """Settle any turn but the winning one, and pass play on. Only an attack has an `ending`."""
    players, turn = len(seats) - 1, numbers[TURN]
    if target == BUILD:
        seats[turn, STANDS], seats[turn, PASSED], seats[turn, MAY_BUILD] = 1, 0, 0
        seats[turn, LOCK] = players + 1 + turn
        numbers[STANDING] += 1
        numbers[BUILDS] -= 1
    elif target == WAIT:
        _earn(seats, numbers, locks, turn, awards[WAITED, MOVER])
    else:
        if ending == OPENED:
            numbers[STANDING] -= 1
            seats[target, STANDS] = seats[target, PASSED] = 0
            seats[target, LOST] = numbers[LOST_TURNS] if numbers[STANDING] else 0
        _earn(seats, numbers, locks, turn, awards[ending, MOVER])
        if target < players:
            _earn(seats, numbers, locks, target, awards[ending, OWNER])
    while True:
        seats[turn, TURNS] += 1
        turn = turn + 1 if turn + 1 < players else 0
        if not seats[turn, LOST]:
            break
        seats[turn, LOST] -= 1
    numbers[TURN] = turn


# Games


@step
def _play(
    seats: Ints,
    numbers: Ints,
    locks: Floats,
    awards: Ints,
    key: int,
    longest: int,
    smoothed: float,
    shares: Floats,
) -> tuple[int, int]:
    """Play one game in place and add it to `shares`. Gives who ended it, and its turns."""
    players, unclaimed = len(seats) - 1, 1.0
    for turns in range(1, longest + 1):
        turn, target = numbers[TURN], choose_target(seats, numbers, locks, awards)
        ending = WAITED
        if target >= 0:
            luck, check = _draw(seats, turn, key)
            none, opens = begin_attack(seats, locks, turn, target, check)
            if target == players and unclaimed > smoothed:
                shares[turn] += unclaimed * opens
                unclaimed, luck = unclaimed * (1 - opens), luck * (1 - opens)
            ending = OPENED if luck > 1 - opens else SOME_SET if luck >= none else NOTHING_SET
            if target == players and ending == OPENED:
                shares[turn] += unclaimed
                return turn, turns
        end_turn(seats, numbers, locks, awards, target, ending)
    for seat in range(players):
        shares[seat] += unclaimed / players
    return UNFINISHED, longest


@compiled
def play_games(
    start: Ints,
    start_numbers: Ints,
    locks: Floats,
    awards: Ints,
    seed: int,
    games: int,
    longest: int,
    smoothed: float,
) -> tuple[Floats, Ints, Ints]:
    """Play from the start of a turn. Two positions played with one seed meet the same luck.

    Gives each seat's mean share of the win, a game of over `longest` turns being split; then each
    game's winner or UNFINISHED, and its turns. Those two are true only where `smoothed` is 1.
    """
    seats, numbers, shares = start.copy(), start_numbers.copy(), np.zeros(len(start) - 1)
    winners, turns = np.empty(games, np.int64), np.empty(games, np.int64)
    for game in range(games):
        for row in range(len(start)):
            for column in range(start.shape[1]):
                seats[row, column] = start[row, column]
        for entry in range(len(numbers)):
            numbers[entry] = start_numbers[entry]
        key = game_key(seed, game)
        winners[game], turns[game] = _play(
            seats, numbers, locks, awards, key, longest, smoothed, shares
        )
    for seat in range(len(shares)):
        shares[seat] /= games
    return shares, winners, turns
