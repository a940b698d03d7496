"""Lock Dice: a lockpicking race."""

from pipsmith.core.game import Game
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.state import LockDice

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
