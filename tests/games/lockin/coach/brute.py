"""Slow twins that know only the rules' public moves, and houses small enough for them."""

from collections import Counter
from functools import cache
from random import Random

import pipsmith

SMALL = {"dice": 4, "sides": 3, "chips_in_play": 2, "chips_in_reserve": 1, "chip_points": 1}
# One short beats a full set here, so a free roll can be wrong. Chips only break ties.
ODD = SMALL | {"sides": 2, "chip_points": 0, "one_short_bonus": 4, "full_bonus": 0}
CHIPLESS = SMALL | {"chips_in_play": 0, "chips_in_reserve": 0}
HOUSES = {"small": SMALL, "odd": ODD, "chipless": CHIPLESS}

_TINY = SMALL | {"dice": 3, "chips_in_play": 1}
SEATED = {
    "rotate": _TINY | {"turn_order": "rotate"},
    "leader": _TINY | {"turn_order": "leader-first"},
    "handicap": _TINY | {"head_start": [2], "extra_chips": [0, 2]},
    "all": _TINY | {"turn_order": "leader-first", "head_start": [1, 3], "extra_chips": [1, 0, 2]},
    "settled": _TINY | {"turn_order": "leader-first", "head_start": [0, 100]},
}
"""Houses in which the seats differ."""


def new(house, players, rounds):
    return pipsmith.new("lockin", players=players, rounds=rounds, house=(HOUSES | SEATED)[house])


@cache
def rolls(state):
    """The states that the dice lead to, with their chances. The opening roll is all 1s."""
    if state.phase == "opening":
        return [(state.play("dice" + " 1" * state.house.dice), 1.0)]
    weights = Counter()
    for move, weight in state.chance().outcomes():
        weights[state.play(move)] += weight
    return [(following, weight / weights.total()) for following, weight in weights.items()]


def solver(presses=lambda state: None):
    """Each seat's value in any state. Where `presses` gives no chance, the mover plays its best."""

    @cache
    def values(state):
        if result := state.result():
            if state.players == 1:
                return result["scores"]
            winners = result["winners"]
            return [(seat in winners) / len(winners) for seat in range(state.players)]
        if state.actor == "chance":
            ways = [(values(following), chance) for following, chance in rolls(state)]
        else:
            ends = [values(state.play(move)) for move in state.legal_moves()]
            if state.phase not in ("hit", "miss") or (chance := presses(state)) is None:
                return max(ends, key=lambda end: end[state.actor])
            ways = list(zip(ends, (chance, 1 - chance), strict=True))
        return [sum(end[seat] * chance for end, chance in ways) for seat in range(state.players)]

    return values


def positions(start, games):
    """Those of some games that go on far more often than they stop."""
    random = Random(3)
    for _ in range(games):
        state = start
        while state.actor is not None:
            yield state
            if state.actor == "chance":
                state = state.play(state.chance().sample(random))
            else:
                state = state.play(state.legal_moves()[-(random.random() < 0.15)])
        yield state
