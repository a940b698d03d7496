"""Slow twins of the solvers, which roll every die through the rules."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pipsmith
from pipsmith.core.bots import random_bot
from pipsmith.core.state import replace


@cache
def finishes(attack, sides):
    """The chance of each way to end: the attack before its last attempt, and those dice."""
    chances, examples = Counter(), {}
    rolls = list(product(range(1, sides + 1), repeat=len(attack.window)))
    for dice in rolls:
        examples.setdefault(after := attack.attempt(dice), dice)
        chances[after] += 1 / len(rolls)
    ways = Counter()
    for after, chance in chances.items():
        rest = {(attack, examples[after]): 1} if after.over else finishes(after, sides)
        for finish, further in rest.items():
            ways[finish] += chance * further
    return ways


def attack_odds(attack, sides):
    chances = [0, 0, 0]
    for (last, dice), chance in finishes(attack, sides).items():
        after = last.attempt(dice)
        chances[after.pin_set + after.opened] += chance
    return chances


def outcomes(state):
    """The chance of each position that follows an attack, from any point of it."""
    ways = Counter()
    if state.phase == "check":
        rolls = state.chance().outcomes()
        total = sum(weight for _, weight in rolls)
        checked = Counter()
        for roll, weight in rolls:
            checked[state.play(roll)] += weight / total
        for each, chance in checked.items():
            ways.update({after: chance * further for after, further in outcomes(each).items()})
        return ways
    for (last, dice), chance in finishes(state.attack, state.house.sides).items():
        before = replace(state, phase="attempt", attack=last)
        ways[before.play(pipsmith.Move("dice", dice))] += chance
    return ways


def duel_values(start, first_seat_moves=lambda state: state.legal_moves()):
    """The first seat's chance in every position between attacks, by value iteration."""
    states, numbers, branches = [start], {start: 0}, []

    def number(state):
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    for state in states:
        moves = first_seat_moves(state) if state.actor == 0 else state.legal_moves()
        ends = [outcomes(s) if s.attack else {s: 1} for s in map(state.play, moves)]
        branches.append([[(number(s), chance) for s, chance in end.items()] for end in ends])
    values = [state.result()["scores"][0] if state.result() else 0.5 for state in states]
    live = [(i, min if state.actor else max) for i, state in enumerate(states) if branches[i]]
    change = 1
    while change > 1e-11:
        change = 0
        for index, best in reversed(live):
            value = best(sum(values[i] * chance for i, chance in end) for end in branches[index])
            change, values[index] = max(change, abs(value - values[index])), value
    return dict(zip(states, values, strict=True))


def positions(seed, bot=random_bot, most=2000, **options):
    """The positions of one seeded game, chance's too."""
    state, random = pipsmith.new("lockdice", **options), Random(seed)
    for _ in range(most):
        yield state
        if state.actor is None:
            return
        chance = state.actor == "chance"
        state = state.play(state.chance().sample(random) if chance else bot(state, random))
