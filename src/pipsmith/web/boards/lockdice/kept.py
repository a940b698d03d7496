"""Most of the table is the same from one frame to the next, and for every player."""

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from pipsmith.web.templating import macros


@lru_cache(maxsize=4096)
def kept(template: str, macro: str, *values: Hashable) -> Markup:
    """What a macro draws from these values, drawn only once."""
    drawn: Markup = getattr(macros(f"lockdice/{template}.html"), macro)(*values)
    return drawn
