"""Lock Dice: a lockpicking race."""

from pipsmith.core.game import Game
from pipsmith.games.lockdice.house import House, Options
from pipsmith.games.lockdice.rules import LockDice

GAME = Game(
    id="lockdice",
    title="Lock Dice",
    blurb="Pick your rivals' locks, then race for the Challenge Lock.",
    package=__name__,
    options=Options,
    house=House,
    start=LockDice.start,
    shelf=2,
)
