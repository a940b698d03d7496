"""Cribbage Dice: the task roll of the role-playing game Newtonium Engine."""

from pipsmith.core.game import Game
from pipsmith.games.crib.rules.house import House, Options
from pipsmith.games.crib.rules.state import Crib

GAME = Game(
    id="crib",
    title="Cribbage Dice",
    blurb="Pairs, fifteens and runs on ten-sided dice. Reach the target.",
    package=__name__,
    options=Options,
    house=House,
    start=Crib.start,
    one_roll=True,
    shelf=4,
)
