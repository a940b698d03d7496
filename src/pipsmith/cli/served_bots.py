"""The own bots that `--bot` gives a server."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.names import name_key
from pipsmith.core.registry import find, shelf
from pipsmith.core.text import quoted
from pipsmith.tables.own_bots.inside import Source
from pipsmith.tables.own_bots.loaded import OwnBots

_FLAG = re.compile(r"(?:([^/=]*)/)?([^=]*)=(.*:.*)")
_NAME = re.compile(r"[^\W_][\w-]{0,23}")
_OTHER_PLAYERS = ("person", "open")
"""What the API takes in place of a level."""


@contextmanager
def served_bots(flags: Sequence[str]) -> Iterator[OwnBots]:
    wanted = [_read(flag) for flag in flags]
    with closing(OwnBots()) as bots:
        for game, name, function in wanted:
            bot = bots.add(name, Source(function, str(Path.cwd())), game)
            for each in filter(bot.plays, shelf()):
                keys = map(name_key, (*_OTHER_PLAYERS, *bots.levels(each)))
                if list(keys).count(name_key(name)) > 1:
                    raise BadOption(
                        f"The name {quoted(name)} is taken in {each.title}. Give your bot another."
                    )
        yield bots


def _read(flag: str) -> tuple[Game | None, str, str]:
    if not (parts := _FLAG.fullmatch(flag)):
        raise BadOption(
            "Write --bot NAME=module:function, or GAME/NAME=module:function for one game, "
            f"not {quoted(flag)}."
        )
    game, name, function = parts.groups()
    if not _NAME.fullmatch(name):
        raise BadOption(f"A bot's name is up to 24 letters, digits, - and _, not {quoted(name)}.")
    return None if game is None else find(game), name, function.replace(".py:", ":")
