"""Two-player Pig between bots that hold at a fixed number, worked out exactly."""

import sys
from functools import cache
from pathlib import Path
from random import Random

sys.path.append(str(Path(__file__).parents[1] / "examples/pig"))

from pig import GAME
from pig.rules import HOLD, ROLL

FACES = range(2, 7)


class Holder:
    """A bot that holds at `hold`, and what each move is worth when both seats go on as it does."""

    def __init__(self, hold, goal):
        self.hold, self.goal = hold, goal
        self.start = GAME.set_up({"house": {"goal": goal}}).first_state
        self._new_turn, self._banked = cache(self._new_turn), cache(self._banked)

    def __call__(self, state, random):
        return HOLD if self._holds(state.scores[state.turn], state.at_risk) else ROLL

    def worth(self, state, move):
        """The mover's chance to win."""
        own, rival = state.scores[state.turn], state.scores[1 - state.turn]
        if move == HOLD:
            return self._passed(own + state.at_risk, rival)
        lost = self._passed(own, rival)
        onward = (self._banked(own, rival, state.at_risk + face) for face in FACES)
        return (lost + sum(wins + busts * lost for wins, busts in onward)) / 6

    def _holds(self, own, at_risk):
        return at_risk >= min(self.hold, self.goal - own)

    def _passed(self, own, rival):
        return 1.0 if own >= self.goal else 1 - self._new_turn(rival, own)

    def _banked(self, own, rival, at_risk):
        """The chance to bank this turn and then win, and the chance to roll a 1 first."""
        if self._holds(own, at_risk):
            return self._passed(own + at_risk, rival), 0.0
        onward = [self._banked(own, rival, at_risk + face) for face in FACES]
        return sum(wins for wins, _ in onward) / 6, (1 + sum(busts for _, busts in onward)) / 6

    def _new_turn(self, own, rival):
        # Two 1s in a row bring the same position back, so the two seats' equations are one.
        wins, busts = self._banked(own, rival, 0)
        rival_wins, rival_busts = self._banked(rival, own, 0)
        return (wins + busts * (1 - rival_wins - rival_busts)) / (1 - busts * rival_busts)


def match(best, casual, games):
    """`best`'s result in each game, taking each seat in turn, and the same without the luck.

    The second is a half plus what its moves gained over `casual`'s, which has the same mean.
    """
    for number in range(games):
        state, random, seat, gained = casual.start, Random(number), number % 2, 0.0
        while state.actor is not None:
            if state.actor == "chance":
                move = state.chance().sample(random)
            else:
                usual = casual(state, random)
                move = best(state, random) if state.actor == seat else usual
                gained += casual.worth(state, move) - casual.worth(state, usual)
            state = state.play(move)
        yield float(seat in state.result()["winners"]), 0.5 + gained
