"""A table that fills the terminal and answers to single keys."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from prompt_toolkit.input import create_input
from rich.console import Console, RenderableType
from rich.live import Live
from rich.segment import Segment, SegmentLines
from rich.text import Text

from pipsmith.cli.boards.question import ENTER, ESCAPE
from pipsmith.cli.boards.scene import Leaving, Scene, Terminal, key_lines
from pipsmith.cli.reports.compiling import COMPILING
from pipsmith.cli.terminal.keyboard import BACKSPACE, Keyboard
from pipsmith.cli.terminal.lines import Lines
from pipsmith.core.compiling import watching
from pipsmith.core.move import MOVE_LENGTH
from pipsmith.core.text import unprintable

TYPE_A_MOVE = ":"

_RESIZE_CHECK = 0.25
_NARROWEST, _WIDEST = 80, 100

Rows = list[list[Segment]]


def attended() -> bool:
    """Whether a person is at the keys, even if they have asked for plain lines."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def open_terminal(console: Console, *, plain: bool = False) -> Iterator[Terminal]:
    """The whole screen where there is a terminal to fill, and plain lines elsewhere."""
    if plain or not attended() or not console.is_terminal or console.is_dumb_terminal:
        yield Lines(console)
        return
    source = create_input()
    # SIGTERM, like Ctrl-C, should leave the terminal as it was.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with source.raw_mode(), Live(console=console, screen=True, auto_refresh=False) as live:
            screen = Screen(console, Keyboard(source), live)
            with watching(screen.compiling):
                yield screen
    finally:
        signal.signal(signal.SIGTERM, before)


class Screen:
    interactive = True

    def __init__(self, console: Console, keyboard: Keyboard, live: Live) -> None:
        self.console = console
        self._keyboard = keyboard
        self._live = live
        self._shown: Rows = []

    def ask(self, scene: Scene) -> str:
        keys = {choice.key for choice in scene.choices} | {key for key, _ in scene.footer}
        typed: str | None = None
        while True:
            if typed and _is_complete(typed, scene):
                return typed
            self._draw(self._rows(scene, typed))
            key = self._wait()
            if key is None:
                continue
            if typed is not None:
                if key == ENTER and typed.strip():
                    return typed.strip()
                typed = _edited(typed, key)
            elif len(key) == 1 and key.lower() in scene.typing:
                typed = key
            elif key == TYPE_A_MOVE and key in keys:
                typed = ""
            elif key in keys or key.lower() in keys:
                return key if key in keys else key.lower()
            elif key == " " and ENTER in keys:
                return ENTER
            else:
                scene = replace(scene, complaint=_wrong_key(scene))

    def watch(self, scene: Callable[[], Scene], seconds: float) -> str | None:
        if not seconds:
            self._keyboard.heed_interrupt()
            return None
        self._draw(self._rows(scene(), None))
        return self._keyboard.key(seconds)

    def show(self, scene: Callable[[], Scene]) -> None:
        self._keyboard.heed_interrupt()
        self._draw(self._rows(scene(), None))

    def compiling(self) -> None:
        """Says so on the last row until the next drawing, and heeds Ctrl-C, which is a key here."""
        notice = self._render(Text(COMPILING, "warning"))[:1]
        if self._shown[-1:] != notice:
            self._draw(self._shown[:-1] + notice)
        try:
            self._keyboard.heed_interrupt()
        except Leaving:
            raise KeyboardInterrupt from None

    def narrate(self, lines: Sequence[str]) -> None:
        """The scene's log tells it."""

    def page(self, content: RenderableType) -> None:
        top = 0
        while True:
            rows, height = self._render(content), max(1, self.console.height - 1)
            last = max(0, len(rows) - height)
            top = min(max(top, 0), last)
            keys = [("Space", "On"), ("b", "Back"), ("Up/Down", "Scroll")] if last else []
            bar = key_lines([*keys, ("q", "Close")], self._width)[0]
            if last:
                bar.append(f"  {100 * (top + height) // len(rows)}%", "quiet")
            shown = rows[top : top + height]
            self._draw(shown + [[]] * (height - len(shown)) + self._render(bar))
            key = self._wait()
            if key in ("q", "Q", ESCAPE, "?") or (top == last and key in (" ", ENTER)):
                return
            steps = {" ": height, "pagedown": height, "b": -height, "pageup": -height}
            steps |= {"down": 1, ENTER: 1, "j": 1, "up": -1, "k": -1}
            top += (steps | {"home": -last, "end": last}).get(key or "", 0)

    @property
    def _width(self) -> int:
        return min(self.console.width, _WIDEST)

    def _render(self, *parts: RenderableType) -> Rows:
        options = self.console.options.update(width=self._width, height=None)
        return [
            row for part in parts for row in self.console.render_lines(part, options, pad=False)
        ]

    def _rows(self, scene: Scene, typed: str | None) -> Rows:
        """The question stays at the foot, and the log takes what the board leaves."""
        asked = [Text(scene.complaint, "bad")] if scene.complaint else []
        asked.append(Text(scene.prompt, "bold"))
        if typed is not None:
            asked.append(Text.assemble(("> ", "key"), typed[-self._width + 4 :], "█"))
            asked += key_lines([(ENTER, "Done"), (ESCAPE, "Cancel")], self._width, "quiet")
        else:
            asked += key_lines(scene.keys, self._width) or [Text("")]
            asked += key_lines(scene.footer, self._width, "quiet")
        foot = self._render(*asked)
        spare = max(0, self.console.height - len(foot))
        top = self._render(scene.heading, scene.board)
        if len(top) > spare or self.console.width < _NARROWEST:
            top[:1] = self._render(Text("Some is cut off: use 80×24, or --plain.", "reverse"))
        top = top[:spare]
        spare -= len(top)
        old = len(scene.log) - scene.fresh
        log = self._render(*(Text(s, "quiet" if n < old else "") for n, s in enumerate(scene.log)))
        if spare > 3 and log:
            top += self._render(Text("─" * self._width, "quiet"))
            spare -= 1
        log = log[max(0, len(log) - spare) :]
        return top + log + [[]] * (spare - len(log)) + foot

    def _draw(self, rows: Rows) -> None:
        self._shown = rows
        self._live.update(SegmentLines(rows, new_lines=True), refresh=True)

    def _wait(self) -> str | None:
        """The next key, or None if the window changes size first."""
        size = self.console.size
        while (key := self._keyboard.key(_RESIZE_CHECK)) is None and self.console.size == size:
            pass
        return key


def _wrong_key(scene: Scene) -> str:
    """The list that follows it leaves out the keys that the board shows."""
    on_board = (f"[{each.key}]" for each in scene.choices if each.on_board and not each.refusal)
    return " ".join(["That key does nothing here. These do:", *on_board])


def _is_complete(typed: str, scene: Scene) -> bool:
    return typed[0] in scene.typing and len(typed.replace(" ", "")) == scene.length


def _edited(typed: str, key: str) -> str | None:
    if key == BACKSPACE:
        return typed[:-1] or None
    if key in (ESCAPE, ENTER):
        return None
    return (typed + key)[:MOVE_LENGTH] if len(key) == 1 and not unprintable(key) else typed
