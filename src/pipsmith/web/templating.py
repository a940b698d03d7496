"""Jinja, set up once. Everything is escaped unless a template made it."""

import json
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from importlib import resources
from threading import RLock
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FunctionLoader, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from pipsmith.core.characters import initial
from pipsmith.core.house_rules import HEADING
from pipsmith.core.names import NAME_LENGTH
from pipsmith.core.registry import find, game_ids
from pipsmith.core.text import counted, dated, listed, percent, spaced
from pipsmith.tables.holders import names_for
from pipsmith.tables.seating import STAND_IN, own_name


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, dark="#0b1118", light="#f8f1df", border=3))


# Typed, as a text equals the same characters as markup, and only one of them is to be escaped.
@lru_cache(maxsize=8192, typed=True)
def remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Most of a board is as it was a move ago, or as it is on another screen."""
    return macro(*arguments)


def _game_template(name: str) -> str | None:
    """`GAME/board.html` is `web/templates/board.html` in that game's package."""
    game, _, file = name.partition("/")
    if game not in game_ids():
        return None
    path = resources.files(find(game).package) / "web" / "templates" / file
    return path.read_text(encoding="utf-8") if path.is_file() else None


environment = Environment(
    loader=ChoiceLoader([PackageLoader(__package__), FunctionLoader(_game_template)]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {"counted": counted, "dated": dated, "listed": listed, "spaced": spaced}
environment.filters |= {"percent": percent, "qr": _qr, "json": json.dumps, "initial": initial}
environment.globals |= {"NAME_LENGTH": NAME_LENGTH, "STAND_IN": STAND_IN, "HOUSE_RULES": HEADING}
environment.globals |= {"names_for": names_for, "zip": zip, "remembered": remembered}
environment.globals |= {"own_name": own_name}


_compiling = RLock()


@cache
def macros(template: str) -> Any:
    """A template's macros, to be called as functions."""
    # After a restart every table is drawn at once, and each thread would compile its own copy.
    with _compiling:
        return environment.get_template(template).module


def page(template: str, *, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(environment.get_template(template).render(values, status=status), status)
