"""Lock In: press your luck with nine dice and ten chips."""

from pipsmith.core.game import Game
from pipsmith.games.lockin.rules.house import House, Options
from pipsmith.games.lockin.rules.state import LockIn

GAME = Game(
    id="lockin",
    title="Lock In",
    blurb="Nine dice, ten chips and one question: press on, or stop?",
    package=__name__,
    options=Options,
    house=House,
    start=LockIn.start,
    shelf=1,
)
