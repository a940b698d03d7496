"""What a table asks, and the keys that answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rich.console import RenderableType

from pipsmith.core.move import Move

ENTER, ESCAPE = "Enter", "Esc"

Moves = tuple[Move | str, ...]


@dataclass(frozen=True)
class Choice:
    """A key that plays moves, asks a further question or shows a page."""

    key: str
    label: str
    moves: Moves = ()
    then: "Question | None" = None
    page: RenderableType | None = None
    refusal: str | None = None
    """Why the key does nothing just now."""
    held: bool = False
    """The key goes on pressing itself while the turn offers it."""
    on_board: bool = False
    """The board shows this key, so the list under it need not."""
    solves: bool = False
    """The key works out the best move for the player, so a drill leaves it out."""


@dataclass(frozen=True)
class Question:
    prompt: str
    choices: tuple[Choice, ...] = ()
    read: Callable[[str], Moves] | None = None
    """The moves meant by an answer that is no key and no notation."""
    typing: str = ""
    """The characters that begin a typed answer, rather than act as keys."""
    length: int | None = None
    """A typed answer of this many characters is complete without Enter."""
    board: RenderableType | None = None
    """Shown instead of the game's own board."""
    mid_turn: bool = False

    def choice(self, key: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.key == key), None)

    def behind(self, move: Move) -> "Question":
        """This question asked a move early: every answer plays that move first."""
        read = self.read
        return replace(
            self,
            choices=tuple(
                replace(choice, moves=(move, *choice.moves)) if choice.moves else choice
                for choice in self.choices
            ),
            read=(lambda text: (move, *read(text))) if read else None,
        )
