"""How a table's game differs from the plain one, for its players to read."""

from dataclasses import fields
from typing import NamedTuple

from pipsmith.core.editions import edition_tag
from pipsmith.core.game import Setup

OVERRIDING = "These override the rulebook below, which describes the published game."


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
    """An older edition, and then the variants. House rules have a list of their own."""
    older = edition_tag(setup.game, setup.edition)
    newest = f"The newest is edition {setup.game.edition}."
    return (*([Difference(older, newest)] if older else []), *variants(setup))
