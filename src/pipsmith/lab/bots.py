"""Bots by name: a game's own, or a user's as `module:function`."""

import inspect
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from pipsmith.core.bots import Bot
from pipsmith.core.errors import BadOption, PipsmithError, blame
from pipsmith.core.game import Game
from pipsmith.core.text import harmless, quoted, suggestion

Entrant = str | Callable[..., Any]
"""A bot's name, or from Python the function itself."""


class BotFailed(PipsmithError):
    """A user's bot raised an error or chose an illegal move."""


def read_bots(bots: Entrant | Sequence[Entrant]) -> tuple[Entrant, ...]:
    """
    >>> read_bots("Best, my_module:choose")
    ('best', 'my_module:choose')
    """
    if isinstance(bots, str):
        bots = bots.split("," if "," in bots else None)
    elif callable(bots):
        bots = [bots]
    if not isinstance(bots, list | tuple) or not bots or not all(map(_is_entrant, bots)):
        raise BadOption("Give a bot for each seat, as in best,casual or my_module:choose,best.")
    return tuple(_spelled(bot) if isinstance(bot, str) else bot for bot in bots)


def _is_entrant(bot: object) -> bool:
    return bool(bot.strip()) if isinstance(bot, str) else callable(bot)


def _spelled(name: str) -> str:
    return name.strip() if ":" in name else name.strip().lower()


def is_built_in(bot: Entrant) -> bool:
    return isinstance(bot, str) and ":" not in bot


def names_of(bots: Sequence[Entrant]) -> tuple[str, ...]:
    """Different functions get different names, even if they are all `<lambda>`."""
    names: dict[object, str] = {bot: harmless(bot) for bot in bots if isinstance(bot, str)}
    for seat, bot in enumerate(bots, 1):
        if not isinstance(bot, str) and id(bot) not in names:
            name = harmless(getattr(bot, "__name__", type(bot).__name__))
            names[id(bot)] = f"{name} {seat}" if name in names.values() else name
    return tuple(names[bot if isinstance(bot, str) else id(bot)] for bot in bots)


def load(game: Game, bot: Entrant) -> Bot:
    if is_built_in(bot):
        return game.bot(str(bot))
    choose = _imported(bot) if isinstance(bot, str) else bot
    try:
        inspect.signature(choose).bind("state", "random")
    except (TypeError, ValueError):
        return lambda state, random: choose(state)
    return choose


def _imported(name: str) -> Callable[..., Any]:
    module, _, function = name.rpartition(":")
    module = module.removesuffix(".py")
    if not all(part.isidentifier() for part in (*module.split("."), function)):
        raise BadOption(
            f"Write your bot as my_module:choose, for my_module.py in this folder or on Python's "
            f"path, not {quoted(name)}."
        )
    try:
        members = import_module(module)
        found = getattr(members, function, None)
    except (Exception, SystemExit) as error:
        raise BadOption(f"The bot {quoted(name)} cannot be imported: {blame(error)}") from error
    if not callable(found):
        hint = suggestion(function, dict(inspect.getmembers(members, inspect.isfunction)))
        raise BadOption(f"The module {quoted(module)} has no function {quoted(function)}. {hint}")
    return found  # type: ignore[no-any-return]
