from itertools import product
from random import Random

import pytest

import pipsmith
from pipsmith.games.crib.web.log.shortcut import state_after
from tests.games import rule_keys


def by_the_rules(state, moves):
    try:
        for move in moves:
            state = state.play(move)
    except pipsmith.IllegalMove:
        return None
    return state


@pytest.mark.parametrize("mix", rule_keys.mixes("crib"), ids=str)
@pytest.mark.parametrize("rank", range(5))
def test_it_follows_every_roll_to_where_the_rules_do(rank, mix):
    first = pipsmith.new("crib", rank=rank, target=12, **mix)
    for seed in range(40):
        match, random = pipsmith.Match("crib", seed=seed, rank=rank, target=12, **mix), Random(seed)
        while match.state.actor is not None:
            match.play(random.choice(match.state.legal_moves()))
            assert state_after(first, map(str, match.moves)) == match.state


@pytest.mark.parametrize("rank", [0, 2])
def test_it_takes_nothing_that_the_rules_refuse(rank):
    first, taken = pipsmith.new("crib", rank=rank), 0
    dice = ["dice 1 2 3 4 10", "dice 1 2 3 4 5 6 10", "dice 1 2 3 4 5 6 11", "dice 1 2 3 4 x"]
    later = ["keep", "swap 1 1", "swap 2 1", "swap 1 virtue", "swap 3 2", "swap 2 5", "roll"]
    later += ["swap 1 2;keep"]
    for count in range(4):
        for moves in product(["roll"], dice, *[later] * count):
            state = state_after(first, moves)
            assert state == by_the_rules(first, moves), moves
            taken += state is not None
    assert taken
