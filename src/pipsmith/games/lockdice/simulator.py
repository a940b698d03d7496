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
    NO_TAPE,
    NOBODY,
    SHARED,
    STEPS,
    TURNS,
    Ints,
    below,
    by_name,
    count_finish,
    count_turn,
    game_key,
    hashed,
    note,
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

_TOOL, _SKILL, _XP, _LOST, _ANCHOR, _REBUILT, _PINS, _SIZE, _GROUPS, _DIFFICULTY, _PASSED = range(
    11
)
"""The columns of `seats`, whose last row is the Challenge Lock's. _PASSED has a bit for each seat
that needs no check on the row's lock."""
_KEY, _STANDING, _STARTER, _LEADER = range(4)
"""The entries of `numbers`. _STANDING has a bit for each seat whose lock stands."""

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
    tape: Ints


def takes(start: LockDice, names: Sequence[str]) -> bool:
    return set(names) <= set(BOTS)


def play(
    start: LockDice, names: Sequence[str], seed: int, games: range, cap: int, tape: Ints = NO_TAPE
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
    counts = np.zeros((len(games), len(columns)), np.int64)
    _play_games(rules, seed, games.start, games.step, cap, counts, tape)
    named = by_name(columns, counts)
    return named | {f"score.{seat}": named[f"won.{seat}"] for seat in seats}


# Steps


@step
def _next_key(table: _Table) -> int:
    table.numbers[_KEY] += 1
    return int(table.numbers[_KEY] - 1)


@step
def _roll(table: _Table, count: int) -> int:
    dice = lanes.first(lanes.rolled(_next_key(table)), count)
    lanes.note_dice(table.tape, dice, lanes.every(count))
    table.counts[STEPS] += 1
    return dice


@step
def _choose(rules: _Rules, table: _Table, seat: int, moves: int, casual_choice: int) -> int:
    if moves == 1:
        return 0
    casual = rules.casual >> seat & 1
    choice = casual_choice if casual else below(hashed(_next_key(table)), moves)
    note(table.tape, choice)
    table.counts[DECISIONS] += 1
    return choice


# Locks


@step
def _set_pins(rules: _Rules, seats: Ints, row: int, pins: int) -> None:
    """Every pass is lost if this makes the lock harder."""
    groups, rises = 1, 0
    for place in range(1, seats[row, _SIZE]):
        rise = abs(lanes.face(pins, place) - lanes.face(pins, place - 1))
        groups, rises = groups + (rise > 0), rises + rise
    difficulty = min(rises, rules.challenge_cap if row == rules.players else rules.personal_cap)
    if rules.difficulty and difficulty > seats[row, _DIFFICULTY]:
        seats[row, _PASSED] = 0
    seats[row, _PINS], seats[row, _GROUPS], seats[row, _DIFFICULTY] = pins, groups, difficulty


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
    _set_pins(rules, seats, seat, pins)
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
    _set_pins(rules, seats, players, pins)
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
    _swap(rules, seats, row, place, die)
    # An anchor is one die in two locks.
    if row != challenge and not place:
        _swap(rules, seats, challenge, seats[row, _ANCHOR], die)
    for owner in range(rules.players if row == challenge else 0):
        if standing >> owner & 1 and seats[owner, _ANCHOR] == place:
            _swap(rules, seats, owner, 0, die)


@step
def _swap(rules: _Rules, seats: Ints, row: int, place: int, die: int) -> None:
    pins = seats[row, _PINS]
    _set_pins(rules, seats, row, pins + (die - lanes.face(pins, place) << lanes.LANE * place))


# A turn


@step
def _passes(table: _Table, seat: int, row: int) -> bool:
    """A check is one roll, though a house may give it more dice than there are lanes."""
    seats, total = table.seats, 0
    for _ in range(seats[seat, _TOOL]):
        die = 1 + below(hashed(_next_key(table)), SIDES)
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
    tool, skill, size = seats[seat, _TOOL], seats[seat, _SKILL], seats[row, _SIZE]
    slack = min(SIDES, rules.margin * min(tool, skill))
    if not seats[row, _PASSED] >> seat & 1 and not _passes(table, seat, row):
        tool = skill = 1
    unset, overlifted, attempts = lanes.attack(
        seats[row, _PINS], size, tool, skill, slack, numbers[_KEY], table.tape
    )
    pin_set = int(unset != lanes.every(size))
    ending = pin_set + (unset == 0)
    numbers[_KEY] += attempts
    counts[STEPS] += attempts
    counts[_ATTACKS] += 1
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
def _simplest(table: _Table, seat: int, rivals: int) -> int:
    """`casual`'s choice among the rivals' locks. Equal ones have equal chances."""
    seats, least, tied = table.seats, 1 << 30, 0
    for place in range(_SEATS_IN[rivals]):
        row = _NTH_SEAT[rivals, place]
        check = seats[row, _DIFFICULTY] * (1 - (seats[row, _PASSED] >> seat & 1))
        hardness = check * (lanes.LANES + 1) + seats[row, _GROUPS]
        tied = tied * (hardness >= least) | (hardness <= least) << place
        least = min(least, hardness)
    return int(_NTH_SEAT[tied, below(hashed(_next_key(table)), _SEATS_IN[tied])])


@step
def _take_turn(rules: _Rules, table: _Table, seat: int) -> bool:
    """Whether it wins the game."""
    seats, counts, standing = table.seats, table.counts, table.numbers[_STANDING]
    rivals = standing & ~(1 << seat)
    attacks, builds = max(1, int(_SEATS_IN[rivals])), 0
    if counts[_BUILDS] < rules.replacements and not (standing >> seat & 1 or seats[seat, _REBUILT]):
        builds = rules.share - 1
    while True:
        rekeys = (seats[seat, _TOOL] > 1) + (seats[seat, _SKILL] > 1) if rules.rekey else 0
        simplest = _simplest(table, seat, rivals) if attacks > 1 and rules.casual >> seat & 1 else 0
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
        return _attack(rules, table, seat, _NTH_SEAT[rivals, choice] if rivals else rules.players)
    return False


@step
def _phase(table: _Table) -> int:
    return _PHASE + min(int(_SEATS_IN[table.numbers[_STANDING]]), _ORDER - _PHASE - 1)


# Games


@step
def _play(rules: _Rules, table: _Table, cap: int) -> None:
    seats, counts = table.seats, table.counts
    _set_up(rules, table)
    seat = table.numbers[_STARTER]
    while counts[TURNS] < cap or seats[seat, _LOST]:
        won = False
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


@njit(cache=True, nogil=True)
def _play_games(
    rules: _Rules, seed: int, first: int, stride: int, cap: int, counts: Ints, tape: Ints
) -> None:
    seats = np.zeros((rules.players + 1, _PASSED + 1), np.int64)
    numbers = np.zeros(_LEADER + 1, np.int64)
    # The turns that are lost straight after the cap's are still counted.
    leaders = np.full(cap + 1 + rules.players * rules.lost_turns, NOBODY, np.int64)
    for game in range(len(counts)):
        numbers[_KEY] = game_key(seed, first + game * stride)
        _play(rules, _Table(seats, numbers, counts[game], leaders, tape), cap)
