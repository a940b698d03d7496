"""What to tell someone who is waiting for the coach or a bot."""

from typing import Literal

PATIENCE = 1.0
"""Seconds. A shorter wait is not worth a word."""


def wait_words(thinker: Literal["coach", "bot"], *, warming: bool) -> str:
    if warming:
        return f"The {thinker} is warming up, which can take half a minute. Then it is quick."
    return f"The {thinker} is thinking…"
