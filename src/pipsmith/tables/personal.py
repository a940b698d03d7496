"""Options that are a player's own taste, and so follow them from one match to the next."""

from pipsmith.core.game import Game
from pipsmith.core.state import Json
from pipsmith.store.matches import Matches


def personal_options(game: Game, career_so_far: list[Json]) -> Json:
    personal = getattr(game.career, "personal_options", None)
    return personal(career_so_far) if personal else {}


def career_so_far(matches: Matches, game: Game) -> list[Json]:
    return matches.career_so_far(game.id) if game.career else []
