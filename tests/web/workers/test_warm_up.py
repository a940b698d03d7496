import subprocess
import sys

import pytest

from pipsmith.core.registry import game_ids

pytestmark = pytest.mark.slow

# In a process of its own, since other tests compile kernels too.
CHECK = """
import gc, sys
from random import Random
from numba.core.dispatcher import Dispatcher
from pipsmith import Match
from pipsmith.core.registry import find
from pipsmith.web.workers.warm_up import warm_up

def compiled():
    return sum(len(each.signatures) for each in gc.get_objects() if isinstance(each, Dispatcher))

game, random = find(sys.argv[1]), Random(1)
warm_up(game)
before = compiled()
for players, edition in ((2, game.edition), (3, 1)):
    match = Match(game.id, seed=players, edition=edition, **game.for_players(players))
    if edition > 1 and game.evaluator().uses_rollouts(match.state):
        continue
    while match.state.actor is not None and len(match.moves) < 120:
        match.play(game.bot("best")(match.state, random))
assert compiled() == before, (before, compiled())
"""


@pytest.mark.parametrize("game", game_ids())
def test_the_warm_up_leaves_a_coach_nothing_to_compile(game):
    subprocess.run([sys.executable, "-c", CHECK, game], check=True)
