"""Lockwork: a solo card roguelike about steering a vault's dial."""

from pipsmith.core.game import Game
from pipsmith.core.state import Json
from pipsmith.games.lockwork.rules import career
from pipsmith.games.lockwork.rules.house import House, Options
from pipsmith.games.lockwork.rules.state import Lockwork

GAME = Game(
    id="lockwork",
    title="Lockwork",
    blurb="Steer the dial with cards. Eight vaults; your crew are your lives.",
    package=__name__,
    options=Options,
    house=House,
    start=Lockwork.start,
    edition=2,
    career=career,
    shelf=3,
)


def first_state(options: Json, edition: int = 1) -> Lockwork:
    state = GAME.set_up(options, edition).first_state
    assert isinstance(state, Lockwork)
    return state
