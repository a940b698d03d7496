"""A table in plain lines, for pipes, dumb terminals and screen readers."""

import sys
from collections.abc import Callable, Sequence

from rich.console import Console, RenderableType

from pipsmith.cli.boards.question import ENTER, ESCAPE
from pipsmith.cli.boards.scene import Leaving, Scene, key_lines
from pipsmith.cli.output import complain
from pipsmith.core.move import MOVE_LENGTH


class Lines:
    interactive = False

    def __init__(self, console: Console) -> None:
        self.console = console

    def ask(self, scene: Scene) -> str:
        if scene.complaint:
            complain(scene.complaint)
        else:
            keys = key_lines([*scene.keys, *scene.footer], self.console.width)
            for part in ("", scene.heading, scene.board, scene.prompt, *keys):
                self.console.print(part)
        line = _read_line().lstrip("\ufeff").strip()
        return {"": ENTER, "enter": ENTER, "esc": ESCAPE}.get(line.lower(), line)

    def watch(self, scene: Callable[[], Scene], seconds: float) -> None:
        """Nobody is watching."""

    def show(self, scene: Callable[[], Scene]) -> None:
        """Nobody is waiting."""

    def narrate(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.console.print(line, soft_wrap=True)

    def page(self, content: RenderableType) -> None:
        self.console.print(content)


def _read_line() -> str:
    """The start of the next line: enough of it to tell that it is too long."""
    line = rest = sys.stdin.readline(2 * MOVE_LENGTH) if sys.stdin else ""
    if not line:
        raise Leaving
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 16)
    return line
