"""Two-player Lock Dice over random layouts: the starter's edge, what habits cost, and how far
rollouts are from the exact solution."""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean, stdev

import pipsmith
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.coach.duel import first_seat_chance
from pipsmith.games.lockdice.coach.layout import laid_out
from pipsmith.games.lockdice.coach.rollouts import rollouts
from pipsmith.games.lockdice.coach.solution import solution


def random_layout(seed, **options):
    match = pipsmith.Match("lockdice", seed=seed)
    while (state := match.state).phase != "turn":
        match.play(state.legal_moves()[0])
    locks = [state.lock(seat).pins for seat in (state.turn, 1 - state.turn)]
    return laid_out(state.challenge.pins, locks, **options)


def level_choices(state, random):
    """For each level choice of one game: the rollouts' error, and what their choice loses."""
    casual = GAME.bot("casual")
    while state.actor is not None:
        after = [state.play(move) for move in state.legal_moves() if move.verb == "raise"]
        if len(after) > 1 and after[0].phase == "turn":
            exact = [abs(state.actor - first_seat_chance(each)) for each in after]
            rough = [rollouts(each)[:, state.actor].mean() for each in after]
            yield abs(rough[0] - exact[0]), max(exact) - exact[rough.index(max(rough))]
        chance = state.actor == "chance"
        state = state.play(state.chance().sample(random) if chance else casual(state, random))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layouts", type=int, default=60)
    layouts = parser.parse_args().layouts
    print(f"Points of win chance: means over {layouts} layouts, with 95% intervals.")
    for overlift in (False, True):
        rows = defaultdict(list)
        for seed in range(layouts):
            start = random_layout(seed, overlift=overlift)
            solved = solution(start)
            rows["the starter's chance"].append(solved["value"])
            for each in solved["habits"]:
                rows[f"cost of: {each['habit']}"].append(each["cost"])
            if choices := list(level_choices(start, Random(seed))):
                errors, losses = zip(*choices, strict=True)
                rows["rollouts: distance from the exact value"].append(fmean(errors))
                rows["rollouts: loss at a level choice"].append(fmean(losses))
        print("With over-lifting" if overlift else "No variants")
        for name, shares in rows.items():
            error = 196 * stdev(shares) / len(shares) ** 0.5
            print(f"  {100 * fmean(shares):7.3f} ±{error:.3f}  {name}", flush=True)


if __name__ == "__main__":
    main()
