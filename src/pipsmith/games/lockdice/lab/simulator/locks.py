"""Setting up, and building and changing locks."""

from pipsmith.games.lockdice.lab.simulator import lanes
from pipsmith.games.lockdice.lab.simulator.table import (
    ANCHOR,
    BY_GROUPS,
    DIFFICULTY,
    EACH_BYTE,
    EVERY,
    JOINS,
    LEADER,
    LOST,
    NTH_SEAT,
    PASSED,
    PINS,
    REBUILT,
    SEATS_IN,
    SIZE,
    SKILL,
    STANDING,
    STARTER,
    TOOL,
    XP,
    Rules,
    Table,
    choose,
    roll,
)
from pipsmith.games.lockdice.rules.house import DICE_EACH
from pipsmith.kernels import NOBODY, step


@step
def _set_pins(rules: Rules, table: Table, row: int, pins: int) -> None:
    lock = table.seats[row]
    lock[PINS], lock[EVERY] = pins, lanes.every(lock[SIZE])
    lock[JOINS] = lanes.joined(pins, lock[SIZE])
    if row != rules.players:
        groups = lock[SIZE] - lanes.how_many(lock[JOINS])
        table.numbers[BY_GROUPS] &= ~(EACH_BYTE << row)
        table.numbers[BY_GROUPS] |= 1 << 8 * groups + row
    if rules.difficulty:
        rises, cap = 0, rules.challenge_cap if row == rules.players else rules.personal_cap
        for place in range(1, lock[SIZE]):
            rises += abs(lanes.face(pins, place) - lanes.face(pins, place - 1))
        if min(rises, cap) > lock[DIFFICULTY]:
            lock[PASSED] = 0
        lock[DIFFICULTY] = min(rises, cap)


@step
def first_of_share(rules: Rules, table: Table, seat: int) -> int:
    order = seat - table.numbers[STARTER]
    return int((order + rules.players * (order < 0)) * rules.share)


@step
def build(rules: Rules, table: Table, seat: int, anchor: int) -> None:
    seats, rolled = table.seats, DICE_EACH - rules.share
    pins = lanes.face(seats[rules.players, PINS], anchor) | roll(table, rolled) << lanes.LANE
    seats[seat, ANCHOR], seats[seat, SIZE] = anchor, 1 + rolled
    seats[seat, PASSED] = 0 if rules.difficulty else -1
    _set_pins(rules, table, seat, pins)
    table.numbers[STANDING] |= 1 << seat


@step
def _starter(rules: Rules, table: Table) -> int:
    centre, contenders = roll(table, 1), (1 << rules.players) - 1
    while contenders & contenders - 1:
        dice, matched = roll(table, SEATS_IN[contenders]), 0
        for place in range(SEATS_IN[contenders]):
            matched |= (lanes.face(dice, place) == centre) << NTH_SEAT[contenders, place]
        contenders = matched or contenders
    return int(NTH_SEAT[contenders, 0])


@step
def set_up(rules: Rules, table: Table) -> None:
    seats, players, pins = table.seats, rules.players, 0
    for seat in range(players):
        seats[seat, TOOL], seats[seat, SKILL] = rules.tool, rules.skill
        seats[seat, XP] = seats[seat, LOST] = seats[seat, REBUILT] = 0
    table.numbers[STANDING], table.numbers[LEADER] = 0, NOBODY
    table.numbers[STARTER] = seat = _starter(rules, table)
    for order in range(players):
        pins |= roll(table, rules.share) << lanes.LANE * rules.share * order
    seats[players, SIZE] = players * rules.share
    seats[players, PASSED] = 0 if rules.difficulty else -1
    _set_pins(rules, table, players, pins)
    for order in range(players):
        own, tallest = pins >> lanes.LANE * rules.share * order, 0
        for pin in range(1, rules.share):
            tallest = pin if lanes.face(own, pin) > lanes.face(own, tallest) else tallest
        anchor = rules.share * order + choose(rules, table, seat, rules.share, tallest)
        build(rules, table, seat, anchor)
        seat = seat + 1 if seat + 1 < players else 0


@step
def swap(rules: Rules, table: Table, row: int, place: int, die: int) -> None:
    pins = table.seats[row, PINS]
    _set_pins(rules, table, row, pins + (die - lanes.face(pins, place) << lanes.LANE * place))
