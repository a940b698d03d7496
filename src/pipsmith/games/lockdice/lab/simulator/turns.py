"""One turn, with the levels that it brings."""

from pipsmith.games.lockdice.coach.awards import MOVER, OPENED, OWNER, WAITED
from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.games.lockdice.lab.simulator.locks import build, first_of_share, swap
from pipsmith.games.lockdice.lab.simulator.table import (
    ANCHOR,
    BLANK,
    BUILDS,
    BY_GROUPS,
    CHECKS,
    CHECKS_PASSED,
    DIFFICULTY,
    EACH_BYTE,
    EVERY,
    HANDFUL,
    JOINS,
    LEADER,
    LOST,
    LUCK,
    NTH_SEAT,
    ORDER,
    OVERLIFTED,
    PASSED,
    PHASE,
    PINS,
    RAISED,
    REBUILT,
    REKEYS,
    SEATS_IN,
    SIZE,
    SKILL,
    STANDING,
    TOOL,
    WAITS,
    XP,
    Rules,
    Table,
    choose,
    draw,
    roll,
)
from pipsmith.games.lockdice.rules.house import DICE_EACH, SIDES
from pipsmith.kernels import NOBODY, STEPS, note, step


@step
def _change_level(rules: Rules, table: Table, seat: int, level: int, change: int) -> None:
    seats, leader, most = table.seats, NOBODY, 0
    seats[seat, level] += change
    for each in range(rules.players):
        levels = seats[each, TOOL] + seats[each, SKILL]
        leader = each if levels > most else NOBODY if levels == most else leader
        most = max(most, levels)
    table.numbers[LEADER] = leader


@step
def _earn(rules: Rules, table: Table, seat: int, xp: int) -> None:
    seats = table.seats
    seats[seat, XP] += xp * (seats[seat, TOOL] + seats[seat, SKILL] < 2 * rules.top)
    if seats[seat, XP] >= rules.level_xp:
        tool, skill, seats[seat, XP] = seats[seat, TOOL], seats[seat, SKILL], 0
        moves = (tool < rules.top) + (skill < rules.top)
        choice = choose(rules, table, seat, moves, int(skill <= tool))
        _change_level(rules, table, seat, TOOL + choice + (tool == rules.top), 1)
        table.counts[RAISED] += 1


@step
def _rekey(rules: Rules, table: Table, seat: int, level: int) -> None:
    _change_level(rules, table, seat, level, -1)
    table.counts[REKEYS] += 1
    seats, standing, die = table.seats, table.numbers[STANDING], roll(table, 1)
    challenge, size = rules.players, 1 + DICE_EACH - rules.share
    personal = SEATS_IN[standing] * size
    keep = personal + seats[challenge, SIZE]
    choice = choose(rules, table, seat, keep + 1, keep)
    if choice == keep:
        return
    row, place = challenge, choice - personal
    if choice < personal:
        row, place = int(NTH_SEAT[standing, choice // size]), choice % size
    swap(rules, table, row, place, die)
    # An anchor is one die in two locks.
    if row != challenge and not place:
        swap(rules, table, challenge, seats[row, ANCHOR], die)
    for owner in range(rules.players if row == challenge else 0):
        if standing >> owner & 1 and seats[owner, ANCHOR] == place:
            swap(rules, table, owner, 0, die)


@step
def _passes(table: Table, seat: int, row: int) -> bool:
    """A check is one roll, though a house may give it more dice than there are lanes."""
    seats, total = table.seats, 0
    for _ in range(seats[seat, TOOL]):
        die = 1 + draw(table, SIDES)
        note(table.tape, die)
        total += die
    passed = total >= seats[row, DIFFICULTY]
    seats[row, PASSED] |= passed << seat
    table.counts[STEPS] += 1
    table.counts[CHECKS] += 1
    table.counts[CHECKS_PASSED] += passed
    return bool(passed)


@step
def _attack(rules: Rules, table: Table, seat: int, row: int) -> bool:
    """Whether it wins the game."""
    seats, numbers, counts = table.seats, table.numbers, table.counts
    tool, skill, lock = seats[seat, TOOL], seats[seat, SKILL], seats[row]
    slack = min(SIDES, rules.margin * min(tool, skill))
    if not seats[row, PASSED] >> seat & 1 and not _passes(table, seat, row):
        tool = skill = 1
    tool, cup = min(tool, lock[SIZE]), (numbers[LUCK], numbers[HANDFUL])
    unset, overlifted, attempts, cup = lanes.attack(
        lock[PINS], lock[EVERY], lock[JOINS], tool, skill, slack, cup, table.tape
    )
    numbers[LUCK], numbers[HANDFUL] = cup
    pin_set = int(unset != lock[EVERY])
    # NOTHING_SET, SOME_SET and OPENED are in this order.
    ending = pin_set + (unset == 0)
    counts[STEPS] += attempts
    counts[BLANK] += 1 - pin_set
    counts[OVERLIFTED] += overlifted
    if ending == OPENED:
        if row == rules.players:
            return True
        numbers[STANDING] &= ~(1 << row)
        seats[row, LOST] = rules.lost_turns if numbers[STANDING] else 0
    _earn(rules, table, seat, rules.awards[ending, MOVER])
    if row != rules.players:
        _earn(rules, table, row, rules.awards[ending, OWNER])
    return False


@step
def _simplest(rules: Rules, table: Table, seat: int, rivals: int) -> int:
    """`casual`'s choice among the rivals' locks. Equal ones have equal chances."""
    seats, easiest, least = table.seats, rivals, 1 << 30
    for row in range(rules.players if rules.difficulty else 0):
        check = seats[row, DIFFICULTY] * (1 - (seats[row, PASSED] >> seat & 1))
        check = check if rivals >> row & 1 else 1 << 30
        easiest = easiest * (check >= least) | (check <= least) << row
        least = min(least, check)
    tied = table.numbers[BY_GROUPS] & easiest * EACH_BYTE
    # Down to the lowest byte that has a seat in it.
    for bits in (32, 16, 8):
        tied >>= bits * (tied & (1 << bits) - 1 == 0)
    row = NTH_SEAT[tied & 255, draw(table, SEATS_IN[tied & 255])]
    return int(SEATS_IN[rivals & (1 << row) - 1])


@step
def take_turn(rules: Rules, table: Table, seat: int) -> bool:
    """Whether it wins the game."""
    seats, counts, standing = table.seats, table.counts, table.numbers[STANDING]
    rivals = standing & ~(1 << seat) & 255
    attacks, builds = max(1, int(SEATS_IN[rivals])), 0
    if counts[BUILDS] < rules.replacements and not (standing >> seat & 1 or seats[seat, REBUILT]):
        builds = rules.share - 1
    while True:
        rekeys = (seats[seat, TOOL] > 1) + (seats[seat, SKILL] > 1) if rules.rekey else 0
        simplest = (
            _simplest(rules, table, seat, rivals) if attacks > 1 and rules.casual >> seat & 1 else 0
        )
        choice = choose(rules, table, seat, attacks + builds + rekeys, simplest)
        if choice < attacks + builds:
            break
        _rekey(rules, table, seat, choice - attacks - builds + (seats[seat, TOOL] == 1))
    counts[phase(table)] += 1
    if choice >= attacks:
        anchor = first_of_share(rules, table, seat) + choice - attacks
        build(rules, table, seat, anchor + (anchor >= seats[seat, ANCHOR]))
        seats[seat, REBUILT] = 1
        counts[BUILDS] += 1
    elif standing == 1 << seat:
        counts[WAITS] += 1
        _earn(rules, table, seat, rules.awards[WAITED, MOVER])
    else:
        row = NTH_SEAT[rivals, choice & 7] if rivals else rules.players
        return _attack(rules, table, seat, row & 15)
    return False


@step
def phase(table: Table) -> int:
    return PHASE + min(int(SEATS_IN[table.numbers[STANDING] & 255]), ORDER - PHASE - 1)
