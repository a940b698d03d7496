"""Pig for a learner, in Gymnasium and PettingZoo."""

from pig.rules import HOLD, ROLL
from pipsmith.envs import Encoding, Feature


class PigEncoding(Encoding):
    solo_options = {"opponent": "casual"}  # noqa: RUF012

    def every_move(self):
        return HOLD, ROLL

    def features(self, state, seat):
        # Past the goal, more points change nothing.
        goal = state.house.goal
        own_first = state.scores[seat:] + state.scores[:seat]
        yield Feature("at_risk", min(state.at_risk, goal), high=goal)
        yield Feature("scores", [min(score, goal) for score in own_first], high=goal)


ENCODING = PigEncoding
