"""One screenful, and what a terminal must do to show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rich.console import Console, RenderableType
from rich.text import Text

from pipsmith.cli.boards.question import Choice

Keys = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Scene:
    heading: Text
    board: RenderableType
    prompt: str = ""
    choices: Sequence[Choice] = ()
    footer: Keys = ()
    """The keys that work at every question."""
    log: Sequence[str] = ()
    fresh: int = 0
    """How many of the log's last lines are news."""
    typing: str = ""
    length: int | None = None
    complaint: str = ""

    @property
    def keys(self) -> Keys:
        return [(choice.key, choice.label) for choice in self.choices if not choice.on_board]


class Leaving(Exception):
    """The input has ended."""


class Terminal(Protocol):
    console: Console
    interactive: bool

    def ask(self, scene: Scene) -> str:
        """A key's name or a typed line."""

    def watch(self, scene: Callable[[], Scene], seconds: float) -> str | None:
        """Show a scene for a while. A key cuts that short, and is returned."""

    def show(self, scene: Callable[[], Scene]) -> None:
        """Show a scene while work goes on."""

    def narrate(self, lines: Sequence[str]) -> None:
        """Tell what has just happened, if scenes do not."""

    def page(self, content: RenderableType) -> None: ...


def key_lines(keys: Keys, width: int, style: str = "") -> list[Text]:
    """Keys and their labels, never split across lines."""
    lines: list[Text] = []
    for key, label in keys:
        item = Text.assemble((f"[{key}]", "key"), (f" {label}", style))
        if lines and lines[-1].cell_len + item.cell_len + 2 <= width:
            lines[-1].append("  ").append(item)
        else:
            lines.append(item)
    return lines


def heading(title: str, *facts: str) -> Text:
    return Text.assemble((title, "title"), *(f" · {fact}" for fact in facts if fact))
