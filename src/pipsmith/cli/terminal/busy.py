"""Keeps the screen alive, and the way out open, while slow work goes on."""

from collections.abc import Callable

from pipsmith.cli.boards.scene import Leaving, Scene, Terminal
from pipsmith.cli.terminal.dialogue import QUIT

FRAME_SECONDS = 0.25

_GLANCE_SECONDS = 1e-6
"""Enough to draw a scene and take a key that is already waiting."""


def glance(terminal: Terminal, scene: Callable[[], Scene]) -> bool:
    """Leaves if Quit is waiting. Any other key is dropped, and the result says if there was one."""
    key = terminal.watch(scene, _GLANCE_SECONDS)
    if key == QUIT:
        raise Leaving
    return key is not None
