"""The game that a page's address names."""

from typing import Annotated

from fastapi import Depends

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.registry import find
from pipsmith.store.errors import NotFound


async def _named(name: str) -> Game:
    try:
        return find(name)
    except BadOption as error:
        raise NotFound(str(error)) from None


NamedGame = Annotated[Game, Depends(_named)]
