"""How good the method for 3 to 8 players is: what it loses, and whether its errors are honest."""

import argparse
from random import Random

import numpy as np
from _lockin_field import field_loss

import pipsmith
from pipsmith.core.registry import find
from pipsmith.games.lockin.coach.evaluator import seat_values
from pipsmith.games.lockin.coach.field import field_ending
from pipsmith.games.lockin.coach.outlook import error_scale, gap_error, onward, stopped, view_error
from pipsmith.games.lockin.coach.rivals import LIKELY
from pipsmith.games.lockin.coach.tables import tables_for
from pipsmith.games.lockin.coach.turn import solve_turn
from pipsmith.games.lockin.rules.events import TurnScored


def steps(players, random, house=None):
    """Each position of a game between `best` bots, with the one that follows it."""
    state, best = pipsmith.new("lockin", players=players, house=house), find("lockin").bot("best")
    while state.actor is not None:
        move = state.chance().sample(random) if state.actor == "chance" else best(state, random)
        yield state, (state := state.play(move))


def against_the_truth(games, random, house):
    """[decision, value or gap, error or stated error]: the method used on two-player games."""
    found = []
    for _ in range(games):
        for state, _ in steps(2, random, house):
            tables, mover = tables_for(state.house), state.turn
            if state.phase != "miss" or state.is_last_turn:
                continue
            ending, pile = field_ending(state), tables.piles[state.chips[mover]]
            turn = solve_turn(tables, lambda points: ending(points)[..., mover])  # noqa: B023
            spend, stop = (
                turn.roll[1, state.aside, tables.spend[pile]],
                turn.stop[state.aside, pile],
            )
            true_spend, true_stop = onward(state)[0, mover], stopped(state)[0, mover]
            gap, true_gap = spend - stop, true_spend - true_stop
            found.append(
                [
                    (spend[LIKELY] - true_spend, error_scale(state) * view_error(spend)),
                    (gap[LIKELY] - true_gap, error_scale(state) * gap_error(gap)),
                ]
            )
    return np.array(found)


def drift(players, random):
    """How far the opening estimates were from this game's result, with its luck taken out.

    Luck has a mean of zero, so what remains is the revision at each change of turn.
    """
    revised = np.zeros(players)
    for state, following in steps(players, random):
        for event in following.events:
            if isinstance(event, TurnScored):
                pile = tables_for(state.house).piles[following.chips[state.turn]]
                revised += [value for value, _ in seat_values(following)]
                revised -= field_ending(state)(event.points)[pile, LIKELY]
    return revised


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--rounds", type=int, nargs="+", default=[1, 2, 3, 5, 10, 20])
    arguments, random = parser.parse_args(), Random(1)
    house = pipsmith.new("lockin").house

    print("Exact loss with two players, in points of win chance")
    for rounds in arguments.rounds:
        first, second = (100 * field_loss(house, rounds, seat) for seat in (0, 1))
        print(f"  {rounds:2} rounds: {first:.3f} in seat 1, {second:.3f} in seat 2")

    for order in ("fixed", "leader-first"):
        found = against_the_truth(arguments.games, random, {"turn_order": order})
        print(f"Against the exact values at {len(found)} misses of two-player games, {order}")
        for name, (error, stated) in zip(("value", "gap"), found.transpose(1, 2, 0), strict=True):
            size, said = (100 * np.sqrt(np.mean(each**2)) for each in (error, stated))
            covered = np.mean(np.abs(error) <= 2 * stated)
            print(f"  {name}: RMS {size:.2f} points, stated {said:.2f}; {covered:.0%} within two")

    print("Opening shares in %: estimated, then by play between best bots (one standard error)")
    for players in (3, 5, 8):
        revised = np.array([drift(players, random) for _ in range(arguments.games)])
        errors = revised.std(axis=0, ddof=1) / np.sqrt(len(revised))
        for seat, (value, stderr) in enumerate(
            seat_values(pipsmith.new("lockin", players=players))
        ):
            print(
                f"  seat {seat + 1} of {players}: {100 * value:4.1f} ± {100 * stderr:.1f}   "
                f"{100 * (value + revised[:, seat].mean()):4.1f} ± {100 * errors[seat]:.1f}"
            )


if __name__ == "__main__":
    main()
