"""Pig: a whole game for pipsmith, in a package of its own."""

from pig.rules import House, Options, Pig
from pipsmith import Game

GAME = Game(
    id="pig",
    title="Pig",
    blurb="Roll for points until you hold, but a 1 loses the turn's.",
    package=__name__,
    options=Options,
    house=House,
    start=Pig.start,
)
