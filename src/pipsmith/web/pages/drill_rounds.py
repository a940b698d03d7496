"""Whose drills a page is about, and which of them they are going through."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Query

from pipsmith.core.game import Game
from pipsmith.core.names import NAME_LENGTH
from pipsmith.learning.players import Players
from pipsmith.learning.schedule import Schedule, Series
from pipsmith.web.site import Site
from pipsmith.web.visitors import Visitor

PlayerName = Annotated[str, Query(max_length=NAME_LENGTH)]


@dataclass(frozen=True)
class Round:
    """The drills that someone is going through. Every address on the way carries it."""

    series: Series = "due"
    kind: Annotated[str, Query(max_length=100)] = ""
    player: PlayerName = ""

    def query(self, **more: object) -> str:
        given = {"series": self.series, "kind": self.kind, "player": self.player, **more}
        return urlencode({name: value for name, value in given.items() if value})


TheRound = Annotated[Round, Depends()]


def schedule_of(
    site: Site, visitor: Visitor | None, game: Game, player: str, day: date
) -> Schedule | None:
    """Someone who has yet to do anything here has none."""
    if visitor is None:
        return None
    players = Players(site.database, visitor.id)
    return Schedule(players, players.named(player), game, day)
