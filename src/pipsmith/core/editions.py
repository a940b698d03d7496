"""Editions as people type them and read of them."""

from pipsmith.core.game import Game
from pipsmith.core.pasted import whole_number


def typed_edition(game: Game, text: str | None) -> int:
    """The edition that a flag or a link names."""
    number = None if text is None else whole_number(text)
    return game.read_edition(text if number is None else number)


def edition_tag(game: Game, edition: int) -> str:
    """What sets a game of an older edition apart. The newest goes without saying."""
    return f"Edition {edition}" if edition < game.edition else ""
