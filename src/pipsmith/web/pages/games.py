"""The game that a page is about, and how its Play button starts one."""

from typing import Annotated, NamedTuple

from fastapi import Depends

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.store.errors import NotFound
from pipsmith.store.matches import Matches
from pipsmith.tables.personal import career_so_far, personal_options
from pipsmith.tables.rooms import own_roll_room
from pipsmith.web.site import Site
from pipsmith.web.visitors import Visitor


async def _named(name: str) -> Game:
    try:
        return find(name)
    except BadOption as error:
        raise NotFound(str(error)) from None


NamedGame = Annotated[Game, Depends(_named)]


class QuickStart(NamedTuple):
    """For the macro `play`."""

    game: Game
    own_room: int | None
    """Someone who rolls alone has one room for it."""
    options: Json


def quick_start(site: Site, visitor: Visitor | None, game: Game) -> QuickStart:
    if visitor is None:
        return QuickStart(game, None, {})
    own_room = own_roll_room(site.database, visitor.id, game.id) if game.one_roll else None
    career = career_so_far(Matches(site.database, visitor.id), game)
    return QuickStart(game, own_room, personal_options(game, career))
