"""The options that a house is tried with, such as the number of players."""

from collections.abc import Mapping
from dataclasses import fields

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.keys import keys
from pipsmith.core.state import Json
from pipsmith.web.workshop import texts
from pipsmith.web.workshop.layout import Field

PREFIX = "options:"
"""Before the name of each one's field. No key of a house has a colon."""


def read_options(game: Game, typed: Mapping[str, str]) -> tuple[Json, list[Field]]:
    """Those that were typed and are good, and the fields of all."""
    options, shown = {}, []
    for option in fields(game.options):
        key, place, problem = keys(game.options)[option.name], PREFIX + option.name, ""
        if option.metadata.get("rare") or key.is_table:
            continue
        if place in typed:
            try:
                options[key.name] = texts.read(key, typed[place])
            except BadOption as error:
                problem = str(error)
        text = typed.get(place, texts.written(key, key.default))
        shown.append(Field(place, key, key.title, key.help, text, None, False, problem))
    return options, shown


def as_query(game: Game, options: Json) -> dict[str, str]:
    """As a link to the set-up page gives them."""
    known = keys(game.options)
    return {n: texts.written(known[n], v) for n, v in options.items() if not known[n].is_list}
