"""What a game's terminal table provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rich.console import RenderableType

from pipsmith.cli.boards.question import Question
from pipsmith.cli.boards.scene import Terminal
from pipsmith.core.event import Event
from pipsmith.core.game import Game, Setup
from pipsmith.core.state import Json

if TYPE_CHECKING:
    from pipsmith.tables.saved_match import SavedMatch


@dataclass(frozen=True)
class Board:
    facts: Callable[[Any], list[str]]
    """Where a state stands, in a few words for the heading."""
    draw: Callable[[Any, "SavedMatch"], RenderableType]
    ask: Callable[[Any, "SavedMatch"], Question]
    """Asks a person for a seat's move or, with real dice, for chance's."""
    primer: str = ""
    """In Markdown: the aim, and how to read this table. It opens the rules."""
    on_board: tuple[type[Event], ...] = ()
    """Events that the board shows, so the log need not."""
    briefing: Callable[[Terminal, Game, list[Json], int], Setup | None] | None = None
    """Lets a player with these earlier achievements choose a set-up, from this edition."""
    counting: str = ""
    """For a review whose points are not the score: how it counts."""
