"""How a table's game differs from the plain one, for its players to read."""

from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple

from pipsmith.core.editions import edition_tag
from pipsmith.core.game import Setup
from pipsmith.core.state import Json
from pipsmith.core.text import listed

CHANGED_HOUSE = "Changed house"


class Difference(NamedTuple):
    title: str
    words: str


def variants(setup: Setup) -> tuple[Difference, ...]:
    """The options that are off by default, and on here."""
    return tuple(
        Difference(
            each.metadata.get("title", each.name.replace("_", " ").capitalize()),
            each.metadata.get("help", ""),
        )
        for each in fields(setup.chosen)
        if each.default is False and getattr(setup.chosen, each.name)
    )


def in_play(setup: Setup) -> tuple[Difference, ...]:
    """An older edition, the variants, and then any changes to the house."""
    differences = list(variants(setup))
    if older := edition_tag(setup.game, setup.edition):
        differences.insert(0, Difference(older, f"The newest is edition {setup.game.edition}."))
    if changes := list(_changes(setup.house_changes)):
        differences.append(Difference(CHANGED_HOUSE, f"{listed(changes)}."))
    return tuple(differences)


def _changes(table: Json, prefix: str = "") -> Iterator[str]:
    """Keys as `--set` takes them. A list or a text may be long, so it is only named.

    >>> list(_changes({"xp": {"level": 5}, "crew": [{"id": "cat"}]}))
    ['xp.level = 5', 'crew']
    """
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _changes(value, f"{prefix}{key}.")
        elif isinstance(value, int | float):
            yield f"{prefix}{key} = {str(value).lower()}"
        else:
            yield f"{prefix}{key}"
