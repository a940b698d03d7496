"""The rules and the bots as steps of a kernel, for the simulator and the vector environment.

A turn begins here with its target locked, as every face is as good as another. A later roll matters
only by its matches (none, one or more), so it is one draw from their exact odds. A bot is a table
of when it presses.
"""

from typing import NamedTuple

import numpy as np

from pipsmith.games.lockin.coach.duel import DuelPolicy
from pipsmith.games.lockin.lab.arrays import BEST, DRAWS, RANDOM, THE_LEADER, Bots, Rules
from pipsmith.games.lockin.lab.field_kernel import place, situation, solve_presses
from pipsmith.kernels import Ints, Tape, below, has, next_luck, next_seat, note, only, step
from pipsmith.kernels.counting import NOBODY


class Turn(NamedTuple):
    """So far. `missed` and `spent` are 1 or 0."""

    pile: int
    aside: int
    missed: int
    spent: int
    luck: int


class Tally(NamedTuple):
    """What the lab counts of a turn."""

    rolls: int
    choices: int
    paid: int
    earned: int


@step
def unsigned(index: int) -> np.uint64:
    """As an index it needs no check for counting from the end, on which each roll would wait."""
    return np.uint64(index)


@step
def seat_players(rules: Rules, scores: Ints, piles: Ints) -> None:
    for seat in range(len(scores)):
        scores[seat], piles[seat] = rules.first_scores[seat], rules.first_piles[seat]


@step
def opened(pile: int, luck: int) -> Turn:
    return Turn(pile, 1, 0, 0, luck)


@step
def rolled(rules: Rules, seat: int, turn: Turn, tape: Tape) -> tuple[Turn, int]:
    """Go on, for a chip after a miss. Also gives how many chips the roll earned."""
    luck, cutoffs = next_luck(turn.luck), rules.cutoffs[unsigned(turn.aside)]
    draw = below(luck, DRAWS)
    hit, double = int(draw >= cutoffs[0]), int(draw >= cutoffs[1])
    note(tape, hit + double)
    piles = rules.after_roll[seat, unsigned(turn.pile), unsigned(turn.missed)]
    after = Turn(piles[double], turn.aside + hit, 1 - hit, turn.spent | turn.missed, luck)
    return after, int(piles[double] != piles[0])


@step
def must_stop(rules: Rules, seat: int, turn: Turn) -> bool:
    cannot_pay = turn.missed > rules.in_play[seat, unsigned(turn.pile)]
    return bool((turn.aside == rules.dice) | cannot_pay)


@step
def score_turn(rules: Rules, scores: Ints, piles: Ints, seat: int, turn: Turn) -> None:
    scores[seat] += rules.points[turn.spent, turn.aside]
    piles[seat] = rules.release[seat, turn.pile] if turn.aside == rules.dice else turn.pile


@step
def next_turn(
    rules: Rules, scores: Ints, piles: Ints, seat: int, starter: int, played: int
) -> tuple[int, int, int]:
    """Gives the mover, the round's starter and the rounds played. The last starter stays."""
    seat = next_seat(seat, len(scores))
    if seat != starter:
        return seat, starter, played
    if played + 1 < rules.rounds:
        starter = rules.starters[played + 1]
        if starter == THE_LEADER:
            starter = _top(rules, scores, piles, NOBODY)[1]
    return starter, starter, played + 1


@step
def total(rules: Rules, scores: Ints, piles: Ints, seat: int) -> int:
    return int(scores[seat] + rules.in_play[seat, piles[seat]] * rules.chip_points)


@step
def winners(rules: Rules, scores: Ints, piles: Ints) -> int:
    """A set of seats."""
    top, seats = _top(rules, scores, piles, NOBODY)[0], 0
    for seat in range(len(scores)):
        seats |= (_rank_key(rules, seat, scores[seat], piles[seat]) == top) * only(seat)
    return seats


@step
def _rank_key(rules: Rules, seat: int, score: int, pile: int) -> int:
    return int(score * rules.key_per_point + rules.pile_keys[seat, pile])


@step
def _top(rules: Rules, scores: Ints, piles: Ints, but: int) -> tuple[int, int]:
    """The highest rank key of all seats but one, and the earliest seat that has it."""
    top, holder = -1, NOBODY
    for seat in range(len(scores)):
        key = _rank_key(rules, seat, scores[seat], piles[seat])
        if key > top and seat != but:
            top, holder = key, seat
    return top, holder


@step
def bot_turn(
    rules: Rules,
    bots: Bots,
    scores: Ints,
    piles: Ints,
    seat: int,
    starter: int,
    played: int,
    luck: int,
    tape: Tape,
) -> tuple[Turn, Tally]:
    """A bot's whole turn, ready to be scored."""
    players, later = len(scores), rules.rounds - played - 1
    kind, presses, needed = bots.kinds[seat], bots.habits[seat, played], 0
    if kind == BEST and players == 2:
        column = _duel_column(bots.duel, scores, 2 * played + (seat != starter), seat)
        presses = bots.duel.presses[column, piles[1 - seat]]
    elif kind == BEST and players > 2:
        for pile in range(len(presses)):
            bots.solved[pile] = presses[pile]
        presses = bots.solved
        solve_presses(rules, bots.field, scores, piles, seat, starter, later, presses)
    elif later == 0 and players > 1 and place(seat, starter, players) == players - 1:
        banked = scores[seat] * rules.key_per_point
        needed = max(1, _top(rules, scores, piles, seat)[0] - banked)
    return _press_on(rules, seat, kind, presses, needed, opened(piles[seat], luck), tape)


@step
def _duel_column(duel: DuelPolicy, scores: Ints, turn: int, seat: int) -> int:
    lowest, highest = duel.lowest[turn, seat], duel.highest[turn, seat]
    lead = min(max(scores[seat] - scores[1 - seat], lowest), highest)
    return int(duel.start[turn, seat] + lead - lowest)


@step
def _press_on(
    rules: Rules, seat: int, kind: int, presses: Ints, needed: int, turn: Turn, tape: Tape
) -> tuple[Turn, Tally]:
    """A `needed` rank key above 0 overrules the table at a miss: spend if stopping is below it."""
    rolls = choices = paid = earned = 0
    while True:
        pile, aside, missed, spent, luck = turn
        press = has(presses[unsigned(pile)], situation(rules, missed, spent, aside))
        if kind == RANDOM:
            turn = Turn(pile, aside, missed, spent, next_luck(luck))
            press = below(turn.luck, 2)
        elif needed > 0 and missed:
            press = _rank_key(rules, seat, rules.points[spent, aside], pile) < needed
        choices += missed | (rules.points[spent, aside + 1] < rules.points[spent, aside])
        note(tape, 1 - press)
        if not press:
            break
        turn, chips = rolled(rules, seat, turn, tape)
        rolls, paid, earned = rolls + 1, paid + missed, earned + chips
        if must_stop(rules, seat, turn):
            break
    return turn, Tally(rolls, choices, paid, earned)
