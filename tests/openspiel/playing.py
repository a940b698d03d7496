"""Loads a game in OpenSpiel, and plays it at random."""

import pyspiel

import pipsmith.openspiel  # noqa: F401


def load(game):
    return pyspiel.load_game(f"pipsmith_{game}")


def any_action(state, random):
    if not state.is_chance_node():
        return random.choice(state.legal_actions())
    return random.choices(*zip(*state.chance_outcomes(), strict=True))[0]


def play_on(state, random, until=lambda state: False):
    while not (state.is_terminal() or until(state)):
        state.apply_action(any_action(state, random))
    return state


def is_a_choice(state):
    return not state.is_chance_node() and len(state.legal_actions()) > 1


def played(state, *steps):
    """Each step is in the game's notation."""
    for step in steps:
        state.apply_action(state.string_to_action(step))
    return state
