"""Four tabletop games on one engine.

>>> import pipsmith
>>> state = pipsmith.new("lockin").play("roll").play("dice 4 4 1 6 2 4 3 5 1").play("lock 4")
>>> [str(move) for move in state.legal_moves()]
['roll', 'stop']

The names exported here are the public interface, with those of `lab` and `envs`.
"""

from pipsmith.core.chance import Draw, Roll
from pipsmith.core.errors import BadOption, BadRecord, IllegalMove, MalformedMove, PipsmithError
from pipsmith.core.evaluation import Appraisal, Estimate
from pipsmith.core.event import Event
from pipsmith.core.game import Game
from pipsmith.core.match import Match, load
from pipsmith.core.move import Move
from pipsmith.core.registry import new
from pipsmith.core.settings import Between
from pipsmith.core.state import State

__all__ = [
    "Appraisal",
    "BadOption",
    "BadRecord",
    "Between",
    "Draw",
    "Estimate",
    "Event",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Match",
    "Move",
    "PipsmithError",
    "Roll",
    "State",
    "load",
    "new",
]
