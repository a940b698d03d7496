"""`best` for three players or more, at speed: a twin of `coach/field.py` under its likely view.

It has no table, as a choice turns on every rival's score and chips. Each turn is solved afresh, in
rows [pile, column] with a column for each score that the mover could have by then.
"""

from functools import partial

import numpy as np

from pipsmith.core.evaluation import TIE
from pipsmith.games.lockin.lab.arrays import THE_LEADER, Field, Rules
from pipsmith.kernels import Floats, Ints, only, step
from pipsmith.kernels.compiler import compiled


@step
def situation(rules: Rules, missed: int, spent: int, aside: int) -> int:
    """Its bit among a pile's presses, as `packed` lays them out."""
    return (2 * missed + spent) * rules.dice + aside


@step
def place(seat: int, starter: int, players: int) -> int:
    """How many play before this seat in a round."""
    return seat - starter if seat >= starter else seat - starter + players


@compiled
def _final_shares(
    rules: Rules, field: Field, scores: Ints, piles: Ints, mover: int, starter: int, later: int
) -> Floats:
    """[pile, column]: the mover's share of the win, by how it finishes."""
    players, last_starter = len(scores), rules.starters[-1] if later else starter
    columns = (later + 1) * (field.most - field.least) + 1
    shares = np.zeros((field.pile_counts[mover], columns))
    beaten = np.empty((len(field.lots), columns))
    for pile in range(len(shares)):
        if pile and rules.in_play[mover, pile] == rules.in_play[mover, pile - 1]:
            for column in range(columns):
                shares[pile, column] = shares[pile - 1, column]
            continue
        beaten.fill(1.0)
        for rival in range(players):
            if rival == mover:
                continue
            left = later + (place(rival, starter, players) > place(mover, starter, players))
            after_you = last_starter == THE_LEADER or (
                place(rival, last_starter, players) > place(mover, last_starter, players)
            )
            keys = field.key_counts[rival, left]
            row = field.start[rival, left, int(after_you)] + piles[rival] * keys
            lead = scores[mover] + (later + 1) * field.least - scores[rival]
            for column in range(columns):
                key = rules.pile_keys[mover, pile] + (lead + column) * rules.key_per_point
                reaching = field.reach[row + min(max(key, 0), keys - 1)]
                passing = field.reach[row + min(max(key + 1, 0), keys - 1)]
                for lot in range(len(field.lots)):
                    beaten[lot, column] *= 1 - reaching + field.lots[lot] * (reaching - passing)
        for lot in range(len(field.lots)):
            for column in range(columns):
                shares[pile, column] += field.lot_weights[lot] * beaten[lot, column]
    return shares


@step
def _decided(presses: int, bit: int, gain: float) -> int:
    """In a tie the bit stays as it is."""
    if abs(gain) < TIE:
        return presses
    return presses | only(bit) if gain > 0 else presses & ~only(bit)


@compiled
def _turn_before(rules: Rules, field: Field, seat: int, endings: Floats, presses: Ints) -> Floats:
    """A twin of `solve_turn`. If one column is left, it is this turn, and `presses` are set."""
    count, columns = len(endings), endings.shape[1] - (field.most - field.least)
    hit, next_hit = np.empty((2, count, columns)), np.empty((2, count, columns))
    roll = np.empty((2, count, columns))
    for spent in range(2):
        shift = rules.points[spent, rules.dice] - field.least
        for pile in range(count):
            for column in range(columns):
                hit[spent, pile, column] = endings[rules.release[seat, pile], shift + column]
    for aside in range(rules.dice - 1, 0, -1):
        hit, next_hit = next_hit, hit
        _rolls(rules, field, seat, aside, endings, next_hit, roll, hit)
        if columns > 1:
            continue
        for pile in range(count):
            stop = endings[pile, rules.points[0, aside] - field.least]
            paid, own = roll[1, rules.spend[seat, pile], 0], presses[pile]
            for spent in range(2):
                own = _decided(own, situation(rules, 0, spent, aside), roll[spent, pile, 0] - stop)
                own = _decided(own, situation(rules, 1, spent, aside), paid - stop)
            presses[pile] = own
    return hit[0]  # type: ignore[no-any-return]


@step
def _rolls(
    rules: Rules,
    field: Field,
    seat: int,
    aside: int,
    endings: Floats,
    next_hit: Floats,
    roll: Floats,
    hit: Floats,
) -> None:
    """Fill in `roll` and `hit` with this many dice aside. Piles with fewer chips come first."""
    none, one, more = field.odds[aside, 0], field.odds[aside, 1], field.odds[aside, 2]
    shift = rules.points[0, aside] - field.least
    for pile in range(len(endings)):
        stop = endings[pile, shift:]
        paid = roll[1, rules.spend[seat, pile]] if rules.in_play[seat, pile] else stop
        for spent in range(2):
            single, double = next_hit[spent, pile], next_hit[spent, rules.earn[seat, pile]]
            rolling, after_hit = roll[spent, pile], hit[spent, pile]
            for column in range(len(rolling)):
                missed = max(paid[column], stop[column])
                value = one * single[column] + more * double[column] + none * missed
                rolling[column], after_hit[column] = value, max(value, stop[column])


# It allocates, and would take from the step that calls it the option not to.
@partial(compiled, _nrt=True)
def solve_presses(
    rules: Rules,
    field: Field,
    scores: Ints,
    piles: Ints,
    mover: int,
    starter: int,
    later: int,
    presses: Ints,
) -> None:
    """Turn `presses`, by pile, from the play for points into the play to win."""
    values = _final_shares(rules, field, scores, piles, mover, starter, later)
    for _ in range(later + 1):
        values = _turn_before(rules, field, mover, values, presses)
