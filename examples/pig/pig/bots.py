"""Pig's bots. pipsmith adds `random`, and a `best` that improves on `casual`."""

from pig.rules import HOLD, ROLL


def casual(state, random):
    """Hold at 20, or when that wins."""
    needed = state.house.goal - state.scores[state.turn]
    return HOLD if state.at_risk >= min(20, needed) else ROLL


BOTS = {"casual": casual}
