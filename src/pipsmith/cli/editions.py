"""`--edition`, and the line that a report on an older edition adds."""

from typing import Annotated

import typer

from pipsmith.cli.output import complain
from pipsmith.core.editions import edition_tag
from pipsmith.core.game import Game

# Text, so that the game refuses a bad one, and says which editions it has.
EditionFlag = Annotated[
    str | None,
    typer.Option(
        metavar="NUMBER",
        help="The edition of the game's rules. Default: 1, or the newest for play at a terminal.",
    ),
]


def with_edition(line: str, game: Game, edition: int) -> str:
    """A saved game's line in a list."""
    older = edition_tag(game, edition)
    return f"{line} · {older.lower()}" if older else line


def note_edition(game: Game, edition: int, *, has_flag: bool = True) -> None:
    """Call it after the report, so that a refusal stays one line."""
    if edition < game.edition:
        flag = "--" if has_flag and not game.has_edition_option else ""
        newest = f"{flag}edition {game.edition}"
        complain(f"This is edition {edition} of {game.title}. The newest is {newest}.")
