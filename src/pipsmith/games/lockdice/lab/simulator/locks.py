"""Setting up, and building and changing locks."""

from pipsmith.games.lockdice.lab.simulator import lanes, seat_sets
from pipsmith.games.lockdice.lab.simulator.table import Rules, Table, choose, roll
from pipsmith.kernels import next_seat, only, step
from pipsmith.kernels.counting import DECISIONS, NOBODY


@step
def _set_pins(rules: Rules, table: Table, row: int, pins: int) -> None:
    lock = table.locks[row]
    lock.pins, lock.every_pin = pins, lanes.every(lock.length)
    lock.joins = lanes.joined(pins, lock.length)
    if row != rules.players:
        lock.groups = lock.length - lanes.how_many(lock.joins)
        groups = min(lock.groups, seat_sets.LAST_FILE)
        table.game.by_groups = seat_sets.filed(table.game.by_groups, row, groups)
    if rules.difficulty:
        rises, cap = 0, rules.challenge_cap if row == rules.players else rules.personal_cap
        for place in range(1, lock.length):
            rises += abs(lanes.face(pins, place) - lanes.face(pins, place - 1))
        if min(rises, cap) > lock.difficulty:
            lock.passed = 0
        lock.difficulty = min(rises, cap)


@step
def _new_lock(rules: Rules, table: Table, row: int, pins: int, length: int) -> None:
    table.locks[row].length = length
    table.locks[row].passed = 0 if rules.difficulty else seat_sets.before(rules.players)
    _set_pins(rules, table, row, pins)


@step
def first_of_share(rules: Rules, table: Table, seat: int) -> int:
    order = seat - table.game.starter
    return (order + rules.players * (order < 0)) * rules.share


@step
def build(rules: Rules, table: Table, seat: int, anchor: int) -> None:
    height, length = lanes.face(table.locks[rules.players].pins, anchor), rules.personal_pins
    pins = height | lanes.moved_back(roll(rules, table, length - 1), 1)
    _new_lock(rules, table, seat, pins, length)
    table.players[seat].anchor = anchor
    table.game.unopened |= only(seat)


@step
def _starter(rules: Rules, table: Table) -> int:
    centre, contenders = roll(rules, table, 1), seat_sets.before(rules.players)
    while seat_sets.several(contenders):
        count = seat_sets.count(contenders)
        dice, matched = roll(rules, table, count), 0
        for place in range(count):
            matched |= (lanes.face(dice, place) == centre) * only(seat_sets.nth(contenders, place))
        contenders = matched or contenders
    return seat_sets.nth(contenders, 0)


@step
def set_up(rules: Rules, table: Table) -> None:
    players, share, pins = rules.players, rules.share, 0
    for seat in range(players):
        player = table.players[seat]
        player.tool, player.skill = rules.tool, rules.skill
        player.xp = player.lost_turns = player.rebuilt = 0
    table.game.unopened, table.game.leader = 0, NOBODY
    table.game.starter = seat = _starter(rules, table)
    for order in range(players):
        pins |= lanes.moved_back(roll(rules, table, share), share * order)
    _new_lock(rules, table, players, pins, players * share)
    for order in range(players):
        first = tallest = share * order
        differ = False
        for pin in range(first + 1, first + share):
            tallest = pin if lanes.face(pins, pin) > lanes.face(pins, tallest) else tallest
            differ |= lanes.face(pins, pin) != lanes.face(pins, first)
        build(rules, table, seat, first + choose(rules, table, seat, share, tallest - first))
        if share > 1 and not (rules.rekey or (differ and rules.heights_matter)):
            table.counts[DECISIONS] -= 1
        seat = next_seat(seat, players)


@step
def swap(rules: Rules, table: Table, row: int, place: int, die: int) -> None:
    pins = table.locks[row].pins
    _set_pins(rules, table, row, pins + lanes.moved_back(die - lanes.face(pins, place), place))
