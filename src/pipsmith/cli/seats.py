"""Seats as the command line writes them."""

import re
from contextlib import suppress
from difflib import get_close_matches
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from pipsmith.core.characters import tidied
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.pasted import COMMAS, plain
from pipsmith.core.text import quoted, suggestion
from pipsmith.store.matches import Seat


def read_seats(text: str, game: Game) -> list[Seat]:
    """`Ada` is a person, `casual` a bot, and `Ben:casual` a bot with a name.

    `mybots:thrifty` is a user's own bot, and `Rex:mybots:thrifty` names it. Nothing is imported.
    """
    text = re.sub(f"[{COMMAS}]", ",", tidied(text)).replace("\uff1a", ":")
    parts = [part.strip() for part in text.split("," if "," in text else None)]
    if not parts or not all(parts):
        raise BadOption("Every seat needs a name or a bot, as in --seats Ada,Ben,casual.")
    return [_seat(part, list(game.bots())) for part in parts]


def _seat(part: str, levels: list[str]) -> Seat:
    before, colon, last = part.rpartition(":")
    level = plain(last).strip().lower()
    name, named, module = (each.strip() for each in before.rpartition(":"))
    plainly_own = module.endswith(".py") or (named and _in_this_folder(module))
    if level in levels and not plainly_own:
        return Seat(before, level)
    if not colon:
        if part.islower() and (close := get_close_matches(part, levels, 1, cutoff=0.8)):
            raise BadOption(f"Did you mean the bot {close[0]}? Give a person's name a capital.")
        return Seat(part)
    module = module.removesuffix(".py")
    if _in_this_folder(module) or _on_the_path(module):
        return Seat(name, f"{module}:{last.strip()}")
    no_module = f"There is no module {quoted(module)} in this folder or on Python's path"
    if plainly_own or named:
        raise BadOption(f"{no_module}.")
    mistyped = f"There is no bot {quoted(level)}. {suggestion(level, levels)}"
    if get_close_matches(level, levels, 1) or not module:
        raise BadOption(mistyped)
    raise BadOption(f"{mistyped} {no_module} either.")


def other_reading(seat: Seat, game: Game) -> str | None:
    """`mybots:best` is the game's bot, and `mybots.bold` a person, perhaps by mistake."""
    module, _, function = seat.name.rpartition(".")
    if not seat.bot and function.isidentifier() and _in_this_folder(module):
        return f"{seat.name} is seated as a person. For your bot, write {module}:{function}"
    if seat.bot not in game.bots() or not seat.name.isidentifier():
        return None
    if not (Path.cwd() / f"{seat.name}.py").is_file():
        return None
    return (
        f"{seat.name}:{seat.bot} is the game's own {seat.bot} bot, called {seat.name}. "
        f"For your function, write {seat.name}.py:{seat.bot}"
    )


def _in_this_folder(module: str) -> bool:
    package = module.partition(".")[0]
    return package.isidentifier() and PathFinder.find_spec(package, [str(Path.cwd())]) is not None


def _on_the_path(module: str) -> bool:
    """Only its top package is looked for, as to look further would import that."""
    with suppress(ImportError, ValueError):
        return find_spec(module.partition(".")[0]) is not None
    return False
