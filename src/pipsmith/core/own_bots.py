"""A user's own bot: a function, or one named as `module:function`.

To load one runs its code, so a name may come only from the command line or from Python.
"""

import inspect
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from pipsmith.core.bots import Bot
from pipsmith.core.errors import BadOption, PipsmithError, blame
from pipsmith.core.move import Move
from pipsmith.core.state import State
from pipsmith.core.text import quoted, suggestion

OwnBot = str | Callable[..., Any]


class BotFailed(PipsmithError):
    """A user's bot raised an error, took too long or chose an illegal move."""


def look_in(folder: Path) -> None:
    """As under `python`, a bot's module may be in this folder. Last, so that it shadows nothing."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def own_bot(bot: OwnBot) -> Bot:
    """It may take the state alone."""
    choose = _imported(bot) if isinstance(bot, str) else bot
    try:
        inspect.signature(choose).bind("state", "random")
    except (TypeError, ValueError):
        return partial(_without_random, choose)
    return choose


def checked_move(bot: Bot, name: str, state: State, random: Random) -> Move:
    """The bot's move if it is legal. Whatever else happens is told in one line."""
    try:
        return state.parse(bot(state, random))
    except (Exception, SystemExit) as error:
        raise BotFailed(f"the bot {quoted(name)} failed: {blame(error)}") from error


def _without_random(choose: Callable[[State], Move], state: State, random: Random) -> Move:
    return choose(state)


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
        hint = suggestion(function, dict(inspect.getmembers(members, _may_be_a_bot)))
        raise BadOption(f"The module {quoted(module)} has no function {quoted(function)}. {hint}")
    return found  # type: ignore[no-any-return]


def _may_be_a_bot(member: object) -> bool:
    """What `policy_bot` makes is one. A class is not, nor a function imported from pipsmith."""
    ours = inspect.isfunction(member) and str(member.__module__).startswith("pipsmith.")
    return callable(member) and not inspect.isclass(member) and not ours
