"""What a fast path implements, so that it can never silently ignore a new rule.

A kernel or a solver restates the rules. It lists the options and house keys that it knows, and is
not used for a game that puts any other to work.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any

from pipsmith.core.errors import PipsmithError
from pipsmith.core.keys import keys
from pipsmith.core.text import listed


class NotCovered(PipsmithError):
    """A game with a rule that a fast path does not implement."""


class Coverage:
    """The keys of some settings that a fast path implements, or has no need to.

    Keys are dotted, and the entries of a list share theirs, as in `crew.effect.band`. An unlisted
    key is harmless only while it is off: at a default of False, None, 0 or nothing.

    >>> from dataclasses import dataclass
    >>> @dataclass
    ... class Options:
    ...     players: int = 2
    ...     wild_ones: bool = False
    >>> covers = Coverage("players")
    >>> covers.lacks(Options(players=4)), covers.lacks(Options(wild_ones=True))
    ([], ['wild_ones'])
    """

    def __init__(self, *keys: str) -> None:
        self.keys = frozenset(keys)

    def lacks(self, *settings: Any) -> list[str]:
        """The keys that these options, houses or effects use, and that are not covered."""
        return sorted({key for each in settings for key in _keys_in_use(each)} - self.keys)

    def require(self, fast_path: str, *settings: Any) -> None:
        if lacking := self.lacks(*settings):
            raise NotCovered(f"{fast_path} does not cover {listed(lacking)}.")


_lacks = lru_cache(maxsize=256)(Coverage.lacks)


def covered(state: Any, *paths: Coverage) -> bool:
    """Whether these fast paths all implement a state's `options` and `house`."""
    return not any(_lacks(path, state.options, state.house) for path in paths)


def keys_of(kind: Any, prefix: str = "") -> set[str]:
    """Every key that a dataclass of settings can have."""
    found = set()
    for key in keys(kind).values():
        place = prefix + key.name
        found |= keys_of(key.holds, f"{place}.") if key.is_table else {place}
    return found


def _keys_in_use(settings: Any, prefix: str = "") -> Iterator[str]:
    for each in fields(settings):
        value, key = getattr(settings, each.name), prefix + each.name
        entries = value if isinstance(value, tuple) else (value,)
        if tables := [entry for entry in entries if is_dataclass(entry)]:
            for table in tables:
                yield from _keys_in_use(table, f"{key}.")
        elif value or value != each.default:
            yield key
