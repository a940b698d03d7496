"""Bazaar: a card game for tests, with draws, hands, a nested view and many moves."""

from bazaar.rules import Bazaar, House, Options
from pipsmith import Game

GAME = Game(
    id="bazaar",
    title="Bazaar",
    blurb="Trade cards at the stall for one strong suit, or dig for goods.",
    package=__name__,
    options=Options,
    house=House,
    start=Bazaar.start,
)
