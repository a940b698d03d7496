"""A house as a file: the TOML that `--house` takes, under a comment that says what it is for."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

import tomli_w

from pipsmith.core.characters import one_line
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.houses import combined, decoded, parse_house
from pipsmith.core.names import NAME_LENGTH
from pipsmith.core.state import Json
from pipsmith.core.text import harmless

_HEADING = re.compile(
    r"# (?P<name>.*)\n# For: pipsmith play (?P<game>\S+)(?: --edition (?P<n>\d))?"
)


class HouseFile(NamedTuple):
    file_name: str
    text: str


class Uploaded(NamedTuple):
    name: str
    edition: int
    changes: Json


def house_file(game: Game, edition: int, name: str, changes: Json) -> HouseFile:
    stem = "-".join(re.findall(r"\w+", name.lower())) or "house"
    file_name, flag = f"{game.id}-{stem}.toml", f" --edition {edition}" if game.edition > 1 else ""
    heading = f"# {name or 'House rules'}\n# For: pipsmith play {game.id}{flag} --house {file_name}"
    return HouseFile(file_name, f"{heading}\n\n{tomli_w.dumps(changes)}")


def uploaded(game: Game, edition: int, file_name: str, content: bytes) -> Uploaded:
    """A file that does not say which edition it is for is taken to be for this one."""
    file_name = harmless(file_name) or "That file"
    if not content.strip():
        raise BadOption(f"{file_name} is empty.")
    layer, name = parse_house(content, file_name), PurePosixPath(file_name).stem
    if heading := _HEADING.match(decoded(content, file_name)):
        if heading["game"] != game.id:
            raise BadOption(
                f"{file_name} is a house for {harmless(heading['game'][:40])}, not {game.title}."
            )
        name, edition = heading["name"], game.read_edition(int(heading["n"] or 1))
    try:
        changes = combined(game, [layer], edition)
    except BadOption as error:
        raise BadOption(f"In {file_name}: {error}") from None
    if not changes:
        raise BadOption(f"{file_name} changes nothing: it is the published game.")
    return Uploaded(one_line(name)[:NAME_LENGTH].strip() or "House rules", edition, changes)
