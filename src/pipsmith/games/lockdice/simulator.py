"""Whole games of Lock Dice at speed, for the lab: set-up, every variant, and every die rolled.

`kernel` serves the coach, and settles an attack in one draw. This one counts what a table would.
A bot's choice is a place in the rules' own list of legal moves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from pipsmith.games.lockdice import lanes
from pipsmith.games.lockdice.awards import MOVER, OPENED, OWNER, WAITED, awards
from pipsmith.games.lockdice.house import DICE_EACH, SIDES
from pipsmith.games.lockdice.rules import LockDice
from pipsmith.games.lockdice.statistics import PHASES
from pipsmith.kernels import (
    DECISIONS,
    NOBODY,
    SHARED,
    STEPS,
    TURNS,
    Ints,
    Tape,
    below,
    count_finish,
    count_turn,
    file_away,
    game_key,
    note,
    onward,
    step,
)

BOTS = ("random", "casual")

_OWN = (
    "attacks", "blank", "overlifted", "checks", "passed", "waits", "lost", "idle",
    "raised", "rekeys", "builds", "tool", "skill",
)  # fmt: skip
(
    _ATTACKS, _BLANK, _OVERLIFTED, _CHECKS, _CHECKS_PASSED, _WAITS, _LOST_TURNS, _IDLE,
    _RAISED, _REKEYS, _BUILDS, _WINNING_TOOL, _WINNING_SKILL, _PHASE,
) = range(len(SHARED), len(SHARED) + len(_OWN) + 1)  # fmt: skip
_ORDER = _PHASE + len(PHASES)

_TOOL, _SKILL, _XP, _LOST, _ANCHOR, _REBUILT = range(6)
_PINS, _SIZE, _EVERY, _JOINS, _DIFFICULTY, _PASSED = range(6, 12)
"""The columns of `seats`, whose last row is the Challenge Lock's. _PASSED has a bit for each seat
that needs no check on the row's lock."""
_LUCK, _HANDFUL, _STANDING, _BY_GROUPS, _STARTER, _LEADER = range(6)
"""The entries of `numbers`. _STANDING has a bit for each seat whose lock stands, and
_BY_GROUPS a byte of seats for each number of groups that a personal lock can have."""
_EACH_BYTE = sum(1 << 8 * groups for groups in range(DICE_EACH + 1))

_SEATS_IN = np.array([seats.bit_count() for seats in range(256)], np.int8)
_NTH_SEAT = np.array(
    [sorted(range(8), key=lambda seat: not seats >> seat & 1) for seats in range(256)], np.int8
)


class _Rules(NamedTuple):
    players: int
    casual: int
    """A bit for each seat that is not random."""
    share: int
    replacements: int
    rekey: bool
    difficulty: bool
    margin: int
    tool: int
    skill: int
    top: int
    level_xp: int
    lost_turns: int
    personal_cap: int
    challenge_cap: int
    awards: Ints


class _Table(NamedTuple):
    seats: Ints
    numbers: Ints
    counts: Ints
    leaders: Ints
    tape: Tape


def takes(start: LockDice, names: Sequence[str]) -> bool:
    return set(names) <= set(BOTS)


def play(
    start: LockDice, names: Sequence[str], seed: int, games: range, cap: int, tape: Tape = None
) -> dict[str, Ints]:
    options, house, seats = start.options, start.house, range(start.players)
    rules = _Rules(
        players=start.players,
        casual=sum(1 << seat for seat in seats if names[seat] == "casual"),
        share=options.share,
        replacements=options.replacements,
        rekey=options.rekey,
        difficulty=options.difficulty,
        margin=house.overlift_margin if options.overlift else SIDES,
        tool=start.seats[0].tool,
        skill=start.seats[0].skill,
        top=house.levels.top,
        level_xp=house.xp.level,
        lost_turns=house.lost_turns,
        personal_cap=house.difficulty.personal,
        challenge_cap=house.difficulty.challenge,
        awards=awards(options, house),
    )
    columns = [*SHARED, *_OWN, *PHASES, *(f"order.{seat + 1}" for seat in seats)]
    columns += [f"won.{seat}" for seat in seats]
    counts = np.empty((len(columns), len(games)), np.int64)
    _play_games(rules, seed, games.start, games.step, cap, counts, tape)
    named = dict(zip(columns, counts, strict=True))
    return named | {f"score.{seat}": named[f"won.{seat}"] for seat in seats}


# Steps


@step
def _any(table: _Table, size: int) -> int:
    table.numbers[_LUCK] = onward(table.numbers[_LUCK])
    return below(table.numbers[_LUCK], size)


@step
def _roll(table: _Table, count: int) -> int:
    numbers = table.numbers
    dice, cup = lanes.rolled((numbers[_LUCK], numbers[_HANDFUL]), count)
    numbers[_LUCK], numbers[_HANDFUL] = cup
    lanes.note_dice(table.tape, dice, lanes.every(count))
    table.counts[STEPS] += 1
    return lanes.first(dice, count)


@step
def _choose(rules: _Rules, table: _Table, seat: int, moves: int, casual_choice: int) -> int:
    if moves == 1:
        return 0
    casual = rules.casual >> seat & 1
    choice = casual_choice if casual else _any(table, moves)
    note(table.tape, choice)
    table.counts[DECISIONS] += 1
    return choice


# Locks


@step
def _set_pins(rules: _Rules, table: _Table, row: int, pins: int) -> None:
    lock = table.seats[row]
    lock[_PINS], lock[_EVERY] = pins, lanes.every(lock[_SIZE])
    lock[_JOINS] = lanes.joined(pins, lock[_SIZE])
    if row != rules.players:
        groups = lock[_SIZE] - lanes.how_many(lock[_JOINS])
        table.numbers[_BY_GROUPS] &= ~(_EACH_BYTE << row)
        table.numbers[_BY_GROUPS] |= 1 << 8 * groups + row
    if rules.difficulty:
        rises, cap = 0, rules.challenge_cap if row == rules.players else rules.personal_cap
        for place in range(1, lock[_SIZE]):
            rises += abs(lanes.face(pins, place) - lanes.face(pins, place - 1))
        if min(rises, cap) > lock[_DIFFICULTY]:
            lock[_PASSED] = 0
        lock[_DIFFICULTY] = min(rises, cap)


@step
def _first_of_share(rules: _Rules, table: _Table, seat: int) -> int:
    order = seat - table.numbers[_STARTER]
    return int((order + rules.players * (order < 0)) * rules.share)


@step
def _build(rules: _Rules, table: _Table, seat: int, anchor: int) -> None:
    seats, rolled = table.seats, DICE_EACH - rules.share
    pins = lanes.face(seats[rules.players, _PINS], anchor) | _roll(table, rolled) << lanes.LANE
    seats[seat, _ANCHOR], seats[seat, _SIZE] = anchor, 1 + rolled
    seats[seat, _PASSED] = 0 if rules.difficulty else -1
    _set_pins(rules, table, seat, pins)
    table.numbers[_STANDING] |= 1 << seat


@step
def _starter(rules: _Rules, table: _Table) -> int:
    centre, contenders = _roll(table, 1), (1 << rules.players) - 1
    while contenders & contenders - 1:
        dice, matched = _roll(table, _SEATS_IN[contenders]), 0
        for place in range(_SEATS_IN[contenders]):
            matched |= (lanes.face(dice, place) == centre) << _NTH_SEAT[contenders, place]
        contenders = matched or contenders
    return int(_NTH_SEAT[contenders, 0])


@step
def _set_up(rules: _Rules, table: _Table) -> None:
    seats, players, pins = table.seats, rules.players, 0
    for seat in range(players):
        seats[seat, _TOOL], seats[seat, _SKILL] = rules.tool, rules.skill
        seats[seat, _XP] = seats[seat, _LOST] = seats[seat, _REBUILT] = 0
    table.numbers[_STANDING], table.numbers[_LEADER] = 0, NOBODY
    table.numbers[_STARTER] = seat = _starter(rules, table)
    for order in range(players):
        pins |= _roll(table, rules.share) << lanes.LANE * rules.share * order
    seats[players, _SIZE] = players * rules.share
    seats[players, _PASSED] = 0 if rules.difficulty else -1
    _set_pins(rules, table, players, pins)
    for order in range(players):
        own, tallest = pins >> lanes.LANE * rules.share * order, 0
        for pin in range(1, rules.share):
            tallest = pin if lanes.face(own, pin) > lanes.face(own, tallest) else tallest
        anchor = rules.share * order + _choose(rules, table, seat, rules.share, tallest)
        _build(rules, table, seat, anchor)
        seat = seat + 1 if seat + 1 < players else 0


# Levels


@step
def _change_level(rules: _Rules, table: _Table, seat: int, level: int, change: int) -> None:
    seats, leader, most = table.seats, NOBODY, 0
    seats[seat, level] += change
    for each in range(rules.players):
        levels = seats[each, _TOOL] + seats[each, _SKILL]
        leader = each if levels > most else NOBODY if levels == most else leader
        most = max(most, levels)
    table.numbers[_LEADER] = leader


@step
def _earn(rules: _Rules, table: _Table, seat: int, xp: int) -> None:
    seats = table.seats
    seats[seat, _XP] += xp * (seats[seat, _TOOL] + seats[seat, _SKILL] < 2 * rules.top)
    if seats[seat, _XP] >= rules.level_xp:
        tool, skill, seats[seat, _XP] = seats[seat, _TOOL], seats[seat, _SKILL], 0
        moves = (tool < rules.top) + (skill < rules.top)
        choice = _choose(rules, table, seat, moves, int(skill <= tool))
        _change_level(rules, table, seat, _TOOL + choice + (tool == rules.top), 1)
        table.counts[_RAISED] += 1


@step
def _rekey(rules: _Rules, table: _Table, seat: int, level: int) -> None:
    _change_level(rules, table, seat, level, -1)
    table.counts[_REKEYS] += 1
    seats, standing, die = table.seats, table.numbers[_STANDING], _roll(table, 1)
    challenge, size = rules.players, 1 + DICE_EACH - rules.share
    personal = _SEATS_IN[standing] * size
    keep = personal + seats[challenge, _SIZE]
    choice = _choose(rules, table, seat, keep + 1, keep)
    if choice == keep:
        return
    row, place = challenge, choice - personal
    if choice < personal:
        row, place = int(_NTH_SEAT[standing, choice // size]), choice % size
    _swap(rules, table, row, place, die)
    # An anchor is one die in two locks.
    if row != challenge and not place:
        _swap(rules, table, challenge, seats[row, _ANCHOR], die)
    for owner in range(rules.players if row == challenge else 0):
        if standing >> owner & 1 and seats[owner, _ANCHOR] == place:
            _swap(rules, table, owner, 0, die)


@step
def _swap(rules: _Rules, table: _Table, row: int, place: int, die: int) -> None:
    pins = table.seats[row, _PINS]
    _set_pins(rules, table, row, pins + (die - lanes.face(pins, place) << lanes.LANE * place))


# A turn


@step
def _passes(table: _Table, seat: int, row: int) -> bool:
    """A check is one roll, though a house may give it more dice than there are lanes."""
    seats, total = table.seats, 0
    for _ in range(seats[seat, _TOOL]):
        die = 1 + _any(table, SIDES)
        note(table.tape, die)
        total += die
    passed = total >= seats[row, _DIFFICULTY]
    seats[row, _PASSED] |= passed << seat
    table.counts[STEPS] += 1
    table.counts[_CHECKS] += 1
    table.counts[_CHECKS_PASSED] += passed
    return bool(passed)


@step
def _attack(rules: _Rules, table: _Table, seat: int, row: int) -> bool:
    """Whether it wins the game."""
    seats, numbers, counts = table.seats, table.numbers, table.counts
    tool, skill, lock = seats[seat, _TOOL], seats[seat, _SKILL], seats[row]
    slack = min(SIDES, rules.margin * min(tool, skill))
    if not seats[row, _PASSED] >> seat & 1 and not _passes(table, seat, row):
        tool = skill = 1
    tool, cup = min(tool, lock[_SIZE]), (numbers[_LUCK], numbers[_HANDFUL])
    unset, overlifted, attempts, cup = lanes.attack(
        lock[_PINS], lock[_EVERY], lock[_JOINS], tool, skill, slack, cup, table.tape
    )
    numbers[_LUCK], numbers[_HANDFUL] = cup
    pin_set = int(unset != lock[_EVERY])
    ending = pin_set + (unset == 0)
    counts[STEPS] += attempts
    counts[_BLANK] += 1 - pin_set
    counts[_OVERLIFTED] += overlifted
    if ending == OPENED:
        if row == rules.players:
            return True
        numbers[_STANDING] &= ~(1 << row)
        seats[row, _LOST] = rules.lost_turns if numbers[_STANDING] else 0
    _earn(rules, table, seat, rules.awards[ending, MOVER])
    if row != rules.players:
        _earn(rules, table, row, rules.awards[ending, OWNER])
    return False


@step
def _simplest(rules: _Rules, table: _Table, seat: int, rivals: int) -> int:
    """`casual`'s choice among the rivals' locks. Equal ones have equal chances."""
    seats, easiest, least = table.seats, rivals, 1 << 30
    for row in range(rules.players if rules.difficulty else 0):
        check = seats[row, _DIFFICULTY] * (1 - (seats[row, _PASSED] >> seat & 1))
        check = check if rivals >> row & 1 else 1 << 30
        easiest = easiest * (check >= least) | (check <= least) << row
        least = min(least, check)
    tied = table.numbers[_BY_GROUPS] & easiest * _EACH_BYTE
    for bits in (32, 16, 8):
        tied >>= bits * (tied & (1 << bits) - 1 == 0)
    row = _NTH_SEAT[tied & 255, _any(table, _SEATS_IN[tied & 255])]
    return int(_SEATS_IN[rivals & (1 << row) - 1])


@step
def _take_turn(rules: _Rules, table: _Table, seat: int) -> bool:
    """Whether it wins the game."""
    seats, counts, standing = table.seats, table.counts, table.numbers[_STANDING]
    rivals = standing & ~(1 << seat) & 255
    attacks, builds = max(1, int(_SEATS_IN[rivals])), 0
    if counts[_BUILDS] < rules.replacements and not (standing >> seat & 1 or seats[seat, _REBUILT]):
        builds = rules.share - 1
    while True:
        rekeys = (seats[seat, _TOOL] > 1) + (seats[seat, _SKILL] > 1) if rules.rekey else 0
        simplest = (
            _simplest(rules, table, seat, rivals) if attacks > 1 and rules.casual >> seat & 1 else 0
        )
        choice = _choose(rules, table, seat, attacks + builds + rekeys, simplest)
        if choice < attacks + builds:
            break
        _rekey(rules, table, seat, choice - attacks - builds + (seats[seat, _TOOL] == 1))
    counts[_phase(table)] += 1
    if choice >= attacks:
        anchor = _first_of_share(rules, table, seat) + choice - attacks
        _build(rules, table, seat, anchor + (anchor >= seats[seat, _ANCHOR]))
        seats[seat, _REBUILT] = 1
        counts[_BUILDS] += 1
    elif standing == 1 << seat:
        counts[_WAITS] += 1
        _earn(rules, table, seat, rules.awards[WAITED, MOVER])
    else:
        row = _NTH_SEAT[rivals, choice & 7] if rivals else rules.players
        return _attack(rules, table, seat, row & 15)
    return False


@step
def _phase(table: _Table) -> int:
    return _PHASE + min(int(_SEATS_IN[table.numbers[_STANDING] & 255]), _ORDER - _PHASE - 1)


# Games


@step
def _play(rules: _Rules, table: _Table, cap: int) -> None:
    seats, counts = table.seats, table.counts
    _set_up(rules, table)
    seat = table.numbers[_STARTER]
    while counts[TURNS] < cap or seats[seat, _LOST]:
        # The mask only shows Numba that no index is negative, which spares a test at each use.
        seat, won = seat & 7, False
        if seats[seat, _LOST]:
            seats[seat, _LOST] -= 1
            counts[_LOST_TURNS] += 1
            counts[_phase(table)] += 1
        else:
            won = _take_turn(rules, table, seat)
        count_turn(counts, table.leaders, table.numbers[_LEADER])
        if won:
            count_finish(counts, table.leaders, 1 << seat)
            counts[_ORDER + _first_of_share(rules, table, seat) // rules.share] = 1
            counts[_ORDER + rules.players + seat] = 1
            counts[_WINNING_TOOL], counts[_WINNING_SKILL] = seats[seat, _TOOL], seats[seat, _SKILL]
            break
        seat = seat + 1 if seat + 1 < rules.players else 0
    counts[STEPS] += counts[DECISIONS]
    counts[_IDLE] = counts[_WAITS] + counts[_LOST_TURNS]
    counts[_ATTACKS] = counts[TURNS] - counts[_IDLE] - counts[_BUILDS]


@njit(cache=True, nogil=True)
def _play_games(
    rules: _Rules, seed: int, first: int, stride: int, cap: int, columns: Ints, tape: Tape
) -> None:
    seats = np.zeros((rules.players + 1, _PASSED + 1), np.int64)
    numbers = np.zeros(_LEADER + 1, np.int64)
    # The turns that are lost straight after the cap's are still counted.
    leaders = np.full(cap + 1 + rules.players * rules.lost_turns, NOBODY, np.int64)
    counts = np.zeros(len(columns), np.int64)
    for game in range(columns.shape[1]):
        numbers[_LUCK], numbers[_HANDFUL] = lanes.shaken(game_key(seed, first + game * stride))
        _play(rules, _Table(seats, numbers, counts, leaders, tape), cap)
        file_away(counts, columns, game)
