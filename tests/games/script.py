"""Plays a game from a script of moves, such as `roll; dice 4 4 1`."""

from random import Random

import pytest

import pipsmith
from pipsmith.core.registry import find


def steps(script):
    return [step.strip() for step in script.split(";") if step.strip()]


def play(state, script):
    for step in steps(script):
        state = state.play(step)
    return state


def legal(state):
    return [str(move) for move in state.legal_moves()]


def told(state, names=()):
    """What the last move did, in words."""
    return " ".join(event.tell(names) for event in state.events)


def refusal(state, move):
    with pytest.raises(pipsmith.IllegalMove) as caught:
        state.play(move)
    return str(caught.value)


def contest(game, levels, seed, **options):
    """The result of one seeded game between bots, a level for each seat."""
    match, random = pipsmith.Match(game, seed=seed, **options), Random(seed)
    bots = [find(game).bot(level) for level in levels]
    while (seat := match.state.actor) is not None:
        match.play(bots[seat](match.state, random))
    return match.state.result()


def story(state, script):
    """What each move of a script did, in words."""
    return [told(state := state.play(step)) for step in steps(script)]


def objection(state, move):
    """The rule that a refusal names, or None."""
    return refusal(state, move).partition("cannot be played now")[2].split(". Try")[0][2:] or None
