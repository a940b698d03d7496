"""Slow twins that know only the rules' public moves."""

from random import Random

import pipsmith

ODD_HOUSE = {"knob": 9, "pair": 0, "fifteen": 100, "run_of_three": 5, "run_of_four": 1}


def rolled(dice, **options):
    return (
        pipsmith.new("crib", rank=len(dice.split()) - 5, **options)
        .play("roll")
        .play(f"dice {dice}")
    )


def some_rolls(count, **options):
    asking, random = pipsmith.new("crib", **options).play("roll"), Random(7)
    return [asking.play(asking.chance().sample(random)) for _ in range(count)]


def reachable(state):
    """Every position that some order of swaps leads to."""
    seen, waiting = {state}, [state]
    while waiting:
        here = waiting.pop()
        fresh = {here.play(move) for move in here.legal_moves() if move.verb == "swap"} - seen
        seen |= fresh
        waiting += fresh
    return seen
