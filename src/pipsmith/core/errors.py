"""Errors meant for a user. Each message is one line: what was wrong, and what would be right."""

from typing import Any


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


class BadRecord(PipsmithError):
    """A record that cannot be read, written or replayed."""
