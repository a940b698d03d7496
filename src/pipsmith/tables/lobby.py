"""A match that is being put together, while people arrive."""

from dataclasses import dataclass, replace
from typing import Self

from pipsmith.core.game import Game, Setup
from pipsmith.core.state import Json
from pipsmith.store.matches import Seat
from pipsmith.store.rooms import RoomSettings

VACANT = Seat("", absence="vacant")


@dataclass(frozen=True)
class Lobby:
    options: Json
    seats: tuple[Seat, ...]
    seed: str | None = None
    real_dice: bool = False
    follows: int | None = None
    """The room's latest match when it was opened. A later one is the match that it became."""
    edition: int = 1

    @classmethod
    def read(cls, saved: Json) -> Self:
        return replace(cls(**saved), seats=tuple(map(Seat._make, saved["seats"])))

    def setup(self, game: Game, players: int) -> Setup:
        return game.set_up(self.options | game.for_players(players), self.edition)


def settings_for_rolls(host: int, game: Game, house: Json) -> RoomSettings:
    """A room of rolls never has a lobby, so it keeps its house in that place."""
    return RoomSettings(host, game.id, lobby={"options": {"house": house}} if house else None)
