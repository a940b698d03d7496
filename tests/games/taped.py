"""Replays a simulator's own dice and choices on the rules, which must count the same."""

import numpy as np

import pipsmith
from pipsmith.core.parts import part
from pipsmith.core.registry import find
from pipsmith.lab.playing import counted

TAPE = 400_000


def replay(game, options, bots, *, games, dice, agrees, cap=2000, seed=5):
    """Gives each count's total. `dice` reads a roll off the tape, and `agrees` judges a choice."""
    start = pipsmith.new(game, **options)
    simulator, statistics = (part(find(game).package, name) for name in ("simulator", "statistics"))
    assert simulator.takes(start, bots)
    tape = np.zeros(TAPE, np.int64)
    columns = simulator.play(start, bots, seed, range(games), cap, tape)
    assert tape[0] + 1 < TAPE
    # The lab's is compiled without a tape. Played backwards, it shows that no game leaves a trace.
    untaped = simulator.play(start, bots, seed, range(games - 1, -1, -1), cap)
    assert all(np.array_equal(columns[name], untaped[name][::-1]) for name in columns)
    entries = iter(tape[1 : tape[0] + 1].tolist())

    def choose(state):
        if state.actor == "chance":
            return pipsmith.Move("dice", tuple(dice(state, entries)))
        move = state.legal_moves()[next(entries)]
        assert bots[state.actor] == "random" or agrees(bots[state.actor], state, move)
        return move

    for number in range(games):
        by_rules = +counted(start, choose, statistics, cap)
        by_kernel = {name: int(each[number]) for name, each in columns.items() if each[number]}
        assert by_kernel | {"games": 1} == by_rules
    assert next(entries, None) is None
    return {name: int(each.sum()) for name, each in columns.items()}
