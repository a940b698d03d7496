"""The houses that come with a game, as `houses/NAME.toml` in its package.

A file opens with a comment: a line for its title, and then what it is for. One that is not for
edition 1 is `NAME.edition-N.toml`.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from itertools import takewhile
from typing import NamedTuple

from pipsmith.core.errors import BrokenGame
from pipsmith.core.game import Game
from pipsmith.core.state import Json


class ReadyMade(NamedTuple):
    name: str
    edition: int
    title: str
    about: str
    text: str

    @property
    def changes(self) -> Json:
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise BrokenGame(f"In the ready-made house {self.name}: {error}.") from None


@cache
def ready_made(game: Game) -> Mapping[str, ReadyMade]:
    folder = resources.files(game.package).joinpath("houses")
    files = sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else []
    houses = (
        _read(file.name.removesuffix(".toml"), file.read_text(encoding="utf-8-sig"))
        for file in files
        if file.name.endswith(".toml")
    )
    return {house.name: house for house in houses}


def _read(stem: str, text: str) -> ReadyMade:
    name, _, edition = stem.partition(".edition-")
    comment = takewhile(lambda line: line.startswith("#"), text.splitlines())
    title, *about = [line.lstrip("# ") for line in comment] or [name]
    return ReadyMade(name, int(edition or 1), title, " ".join(about).strip(), text)
