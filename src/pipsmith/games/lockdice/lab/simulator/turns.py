"""One turn, with the levels that it brings."""

from pipsmith.games.lockdice.coach.awards import MOVER, OPENED, OWNER, WAITED
from pipsmith.games.lockdice.lab.simulator import lanes, seat_sets, tally
from pipsmith.games.lockdice.lab.simulator.locks import build, first_of_share, swap
from pipsmith.games.lockdice.lab.simulator.table import Lock, Rules, Table, choose, draw, roll
from pipsmith.games.lockdice.lab.statistics import PHASES
from pipsmith.kernels import has, note, only, step
from pipsmith.kernels.counting import NOBODY, STEPS

_LAST_PHASE = len(PHASES) - 1
_ABOVE_ANY_CHECK = 2**30


@step
def _change_level(table: Table, seat: int, is_skill: int, change: int) -> None:
    table.players[seat].tool += change * (1 - is_skill)
    table.players[seat].skill += change * is_skill
    leader, most = NOBODY, 0
    for each in range(len(table.players)):
        levels = table.players[each].tool + table.players[each].skill
        leader = each if levels > most else NOBODY if levels == most else leader
        most = max(most, levels)
    table.game.leader = leader


@step
def _earn(rules: Rules, table: Table, seat: int, xp: int) -> None:
    player = table.players[seat]
    player.xp += xp * (player.tool + player.skill < 2 * rules.top)
    if player.xp >= rules.level_xp:
        player.xp, moves = 0, (player.tool < rules.top) + (player.skill < rules.top)
        choice = choose(rules, table, seat, moves, int(player.skill <= player.tool))
        _change_level(table, seat, choice + (player.tool == rules.top), 1)
        table.counts[tally.RAISED] += 1


@step
def _rekey(rules: Rules, table: Table, seat: int, is_skill: int) -> None:
    _change_level(table, seat, is_skill, -1)
    table.counts[tally.REKEYS] += 1
    unopened, die = table.game.unopened, roll(rules, table, 1)
    challenge, length = rules.players, rules.personal_pins
    personal = seat_sets.count(unopened) * length
    keep = personal + table.locks[challenge].length
    choice = choose(rules, table, seat, keep + 1, keep)
    if choice == keep:
        return
    row, place = challenge, choice - personal
    if choice < personal:
        row, place = seat_sets.nth(unopened, choice // length), choice % length
    swap(rules, table, row, place, die)
    # An anchor is one die in two locks.
    if row != challenge and not place:
        swap(rules, table, challenge, table.players[row].anchor, die)
    for owner in range(rules.players if row == challenge else 0):
        if has(unopened, owner) and table.players[owner].anchor == place:
            swap(rules, table, owner, 0, die)


@step
def _passes(rules: Rules, table: Table, seat: int, lock: Lock) -> bool:
    """A check is one roll, though a house may give it more dice than there are lanes."""
    total = 0
    for _ in range(table.players[seat].tool):
        die = 1 + draw(table, rules.sides)
        note(table.tape, die)
        total += die
    passed = total >= lock.difficulty
    lock.passed |= passed * only(seat)
    table.counts[STEPS] += 1
    table.counts[tally.CHECKS] += 1
    table.counts[tally.CHECKS_PASSED] += passed
    return passed


@step
def _attack(rules: Rules, table: Table, seat: int, row: int) -> bool:
    """Whether it wins the game."""
    game, counts, lock = table.game, table.counts, table.locks[row]
    tool, skill = table.players[seat].tool, table.players[seat].skill
    slack = min(rules.sides, rules.margin * min(tool, skill))
    if not has(lock.passed, seat) and not _passes(rules, table, seat, lock):
        tool = skill = 1
    tool, cup = min(tool, lock.length), (game.luck, game.handful)
    unset, overlifted, attempts, cup = lanes.attack(
        lock.pins, lock.every_pin, lock.joins, tool, skill, slack, rules.sides, cup, table.tape
    )
    game.luck, game.handful = cup
    pin_set = int(unset != lock.every_pin)
    # NOTHING_SET, SOME_SET and OPENED are in this order.
    ending = pin_set + (unset == 0)
    counts[STEPS] += attempts
    counts[tally.BLANK] += 1 - pin_set
    counts[tally.OVERLIFTED] += overlifted
    if ending == OPENED:
        if row == rules.players:
            return True
        game.unopened &= ~only(row)
        table.players[row].lost_turns = rules.lost_turns if game.unopened else 0
    _earn(rules, table, seat, rules.awards[ending, MOVER])
    if row != rules.players:
        _earn(rules, table, row, rules.awards[ending, OWNER])
    return False


@step
def _with_fewest_groups(rules: Rules, table: Table, seats: int) -> int:
    """Long locks share the last file, so they are compared one by one."""
    found, fewest = 0, lanes.LANES
    for row in range(rules.players):
        if has(seats, row) and table.locks[row].groups <= fewest:
            found = found * (table.locks[row].groups == fewest) | only(row)
            fewest = table.locks[row].groups
    return found


@step
def _simplest(rules: Rules, table: Table, seat: int, rivals: int) -> int:
    """`casual`'s choice among the rivals' locks. Equal ones have equal chances."""
    easiest, least = rivals, _ABOVE_ANY_CHECK
    for row in range(rules.players if rules.difficulty else 0):
        check = table.locks[row].difficulty * (1 - has(table.locks[row].passed, seat))
        check = check if has(rivals, row) else _ABOVE_ANY_CHECK
        easiest = easiest * (check >= least) | (check <= least) * only(row)
        least = min(least, check)
    tied = seat_sets.with_least(table.game.by_groups, easiest)
    if rules.personal_pins > seat_sets.LAST_FILE:
        tied = _with_fewest_groups(rules, table, tied)
    row = seat_sets.nth(tied, draw(table, seat_sets.count(tied)))
    return seat_sets.count(rivals & seat_sets.before(row))


@step
def take_turn(rules: Rules, table: Table, seat: int) -> bool:
    """Whether it wins the game."""
    player, counts, unopened = table.players[seat], table.counts, table.game.unopened
    rivals = unopened & ~only(seat)
    attacks, builds = max(1, seat_sets.count(rivals)), 0
    if counts[tally.BUILDS] < rules.replacements:
        builds = 0 if has(unopened, seat) or player.rebuilt else rules.share - 1
    while True:
        rekeys = (player.tool > 1) + (player.skill > 1) if rules.rekey else 0
        compares_locks = attacks > 1 and has(rules.casual, seat) == 1
        simplest = _simplest(rules, table, seat, rivals) if compares_locks else 0
        choice = choose(rules, table, seat, attacks + builds + rekeys, simplest)
        if choice < attacks + builds:
            break
        _rekey(rules, table, seat, choice - attacks - builds + (player.tool == 1))
    counts[phase(table)] += 1
    if choice >= attacks:
        anchor = first_of_share(rules, table, seat) + choice - attacks
        build(rules, table, seat, anchor + (anchor >= player.anchor))
        player.rebuilt = 1
        counts[tally.BUILDS] += 1
    elif unopened == only(seat):
        counts[tally.WAITS] += 1
        _earn(rules, table, seat, rules.awards[WAITED, MOVER])
    else:
        row = seat_sets.nth(rivals, choice) if rivals else rules.players
        return _attack(rules, table, seat, seat_sets.as_index(row))
    return False


@step
def phase(table: Table) -> int:
    return tally.PHASE + min(seat_sets.count(table.game.unopened), _LAST_PHASE)
