"""Single keys, on any platform. Nothing that is typed ahead is lost, and a wait can time out."""

import time
from collections import deque

from prompt_toolkit.input import Input
from prompt_toolkit.keys import Keys

from pipsmith.cli.boards.question import ENTER, ESCAPE
from pipsmith.cli.boards.scene import Leaving

BACKSPACE = "Backspace"

_POLL = 0.02
_LEAVE = {Keys.ControlC.value, Keys.ControlD.value}
_NAMES = {Keys.Enter: ENTER, Keys.ControlJ: ENTER, Keys.Escape: ESCAPE, Keys.Backspace: BACKSPACE}


class Keyboard:
    """Keys are characters, or names such as "Enter" and "pagedown"."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self._waiting: deque[str] = deque()

    def key(self, seconds: float) -> str | None:
        deadline = time.monotonic() + seconds
        while not self._waiting and not self._gather() and time.monotonic() < deadline:
            time.sleep(_POLL)
        key = self._waiting.popleft() if self._waiting else None
        if key in _LEAVE:
            raise Leaving
        return key

    def heed_interrupt(self) -> None:
        """Leave on a Ctrl-C, and keep every other key for later."""
        self._gather()
        if _LEAVE.intersection(self._waiting):
            raise Leaving

    def _gather(self) -> bool:
        # A lone Escape is known for one only when nothing has followed it by the next look.
        for press in self._source.read_keys() or self._source.flush_keys():
            key = press.key
            self._waiting.append(_NAMES.get(key, key.value) if isinstance(key, Keys) else key)
        if self._source.closed and not self._waiting:
            raise Leaving
        return bool(self._waiting)
