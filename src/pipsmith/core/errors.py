"""Errors meant for a user. Each message is one line: what was wrong, and what would be right."""

from pathlib import Path
from traceback import extract_tb
from typing import Any

from pipsmith.core.text import harmless


class PipsmithError(Exception):
    """The base of every error that is the user's to fix."""

    def __reduce__(self) -> tuple[Any, ...]:
        # So that one whose `__init__` takes other arguments can still cross between processes.
        return Exception.__new__, (type(self), *self.args), vars(self)


class IllegalMove(PipsmithError):
    """A move that the rules do not allow in this position."""


class MalformedMove(IllegalMove):
    """Text that is no move of this game in any position."""


class BadOption(PipsmithError):
    """An unknown game, or an option, house number, name or seed that cannot be used."""


class BrokenGame(BadOption):
    """A fault in a game's own package, which is for its author to mend."""


class BadRecord(PipsmithError):
    """A record that cannot be read, written or replayed."""


def blame(error: BaseException) -> str:
    """One line for an error in a user's code, with the last place in it that was running."""
    if isinstance(error, PipsmithError):
        return str(error)
    package = Path(__file__).parents[1]
    frames = [
        f" ({Path(frame.filename).name}, line {frame.lineno})"
        for frame in extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(package) and "importlib" not in frame.filename
    ]
    return harmless(f"{type(error).__name__}: {str(error)[:200]}{''.join(frames[-1:])}.")
