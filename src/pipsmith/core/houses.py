"""A designer's changes to a house: from a file, and as `KEY=VALUE`."""

import codecs
import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.pasted import plain
from pipsmith.core.ready_made import ReadyMade, ready_made
from pipsmith.core.record import FilePath
from pipsmith.core.settings import is_named, overlaid, without_repeats
from pipsmith.core.state import Json
from pipsmith.core.text import cannot, harmless, quoted, suggestion, unprintable

HOUSE_BYTES = 1_000_000
_DEEPEST_KEY = 10
_MOST_DOTS = 100

_QUOTED = re.compile(r"""((?<!\\)"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*')""")

_WIDE = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Layers(tuple[object, ...]):
    """Changes in order, kept as given until it is known which edition they lie over."""


def house_layers(
    file: FilePath | None = None, settings: Iterable[str] = (), game: Game | None = None
) -> Layers:
    """With a `game`, a file that is not there may be the name of one of its ready-made houses."""
    layers: list[object] = [] if file is None else [_file_or_ready_made(file, game)]
    layers += [nested(key, read_value(text)) for key, text in map(split_setting, settings)]
    return Layers(layers)


def _file_or_ready_made(file: FilePath, game: Game | None) -> Json | ReadyMade:
    houses, name = ready_made(game) if game else {}, os.fspath(file)
    if not houses or not re.fullmatch(r"[\w-]{1,60}", name) or Path(name).is_file():
        return read_house(file)
    if name not in houses:
        raise BadOption(
            f"There is no file or ready-made house {quoted(name)}. {suggestion(name, houses)}"
        )
    return houses[name]


def layers_of(house: object, game: Game | None = None) -> Layers:
    """From the option `house` as the lab takes it: changes, a file's path, or layers."""
    if isinstance(house, str | os.PathLike):
        return house_layers(house, game=game)
    return house if isinstance(house, Layers) else Layers([house])


def settled(game: Game, keywords: Mapping[str, Any]) -> Json:
    """The keywords, with a `house` that is a path or layers laid over the edition named."""
    house = keywords.get("house")
    if not isinstance(house, str | os.PathLike | Layers):
        return dict(keywords)
    changes = combined(game, layers_of(house, game), game.edition_in(keywords))
    return {**keywords, "house": changes}


def house_changes(
    game: Game, file: FilePath | None = None, settings: Iterable[str] = (), edition: int = 1
) -> Json:
    """The option `house` for a file, and then settings. Only what really differs is in it."""
    return combined(game, house_layers(file, settings, game), edition)


def combined(game: Game, layers: Iterable[object], edition: int) -> Json:
    house: object = (built_in := game.tables(edition))
    for layer in layers:
        if isinstance(layer, ReadyMade) and layer.edition != edition:
            raise BadOption(f"{layer.name} is a house for edition {layer.edition}, not {edition}.")
        house = overlaid(house, layer.changes if isinstance(layer, ReadyMade) else layer, "house")
    game.read_house(house)
    return dict(_differences(built_in, house))


def _differences(base: Any, changed: Any) -> Any:
    if _only_adds(base, changed) and not _drops_a_key(base, changed):
        base, changed = _by_id(base), _by_id(changed)
    if not (isinstance(base, dict) and isinstance(changed, dict)):
        return changed
    return {
        key: _differences(base.get(key), value)
        for key, value in changed.items()
        if value != base.get(key)
    }


def _by_id(entries: list[Json]) -> Json:
    return {entry["id"]: {k: v for k, v in entry.items() if k != "id"} for entry in entries}


def _only_adds(base: Any, changed: Any) -> bool:
    """Whether a list has the same entries, and then any new ones as `overlaid` would add them."""
    old, ids = _ids(base), _ids(changed)
    if not old or None in ids or ids[: len(old)] != old:
        return False
    new = ids[len(old) :]
    return new == sorted(new, key=str) and all(map(is_named, changed[len(old) :]))


def _ids(entries: object) -> list[object]:
    rows = entries if isinstance(entries, list) else []
    return [entry.get("id") for entry in rows if isinstance(entry, dict)]


def _drops_a_key(base: Any, changed: Any) -> bool:
    """Changes by id can only add and alter, so a list that loses a key must be given whole."""
    if _only_adds(base, changed):
        return any(map(_drops_a_key, base, changed))
    if isinstance(base, dict) and isinstance(changed, dict):
        return any(key not in changed or _drops_a_key(base[key], changed[key]) for key in base)
    return False


def split_setting(setting: str) -> tuple[str, str]:
    key, text = key_and_value(setting)
    if not (key and text):
        raise BadOption(f"Write a house number as KEY=VALUE, not {quoted(setting)}.")
    return key, text


def key_and_value(setting: str) -> tuple[str, str | None]:
    """The value is left as typed, since it may be a name or a path. Without `=` there is none."""
    key, *value = re.split("[=\uff1d]", setting, maxsplit=1)
    return plain(key).strip(), value[0].strip() if value else None


def nested(key: str, value: object) -> Json:
    """
    >>> nested("house.xp.level", 5)
    {'xp': {'level': 5}}
    """
    first, *rest = key.removeprefix("house.").split(".", _DEEPEST_KEY)
    for part in reversed(rest):
        value = {part: value}
    return {first: value}


def read_value(text: str) -> object:
    """A value as a house file writes it, though words need no quotes and lists no brackets.

    >>> read_value("7"), read_value("On"), read_value("1, 2"), read_value("[cat,muscle]")
    (7, True, [1, 2], ['cat', 'muscle'])
    """
    code = _plain_outside_quotes(text).strip()
    if code.lower() in ("true", "on", "yes", "false", "off", "no"):
        return code.lower() in ("true", "on", "yes")
    if "#" not in code and not unprintable(code):
        try:
            return _toml(f"value = {code}")["value"]
        except (ValueError, RecursionError):
            pass
    if re.fullmatch(r"\[[\w\s,+-]*\]|[\w+-]+(, ?[\w+-]+)+", code, re.ASCII):
        return [read_value(part) for part in code.strip("[]").split(",")]
    return text.strip()


def _plain_outside_quotes(text: str) -> str:
    parts = _QUOTED.split(text)
    parts[::2] = map(plain, parts[::2])
    return "".join(parts)


def read_house(path: FilePath) -> Json:
    """A TOML file, or JSON as a record has it. It needs only the keys that it changes."""
    name = harmless(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            content = file.read(HOUSE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadOption(cannot("read", name, error)) from None
    return parse_house(content, name)


def parse_house(content: bytes, name: str) -> Json:
    """The bytes of a house's file, whose `name` is for the errors."""
    if len(content) > HOUSE_BYTES:
        raise BadOption(f"A house is at most {HOUSE_BYTES // 10**6} MB, and {name} is larger.")
    text = decoded(content, name)
    if not text.strip():
        raise BadOption(f"{name} is empty. To begin from the built-in house, see: pipsmith house")
    try:
        if text.lstrip().startswith("{"):
            once = partial(without_repeats, "house", BadOption)
            return dict(json.loads(text, object_pairs_hook=once))
        return _toml(text)
    except (tomllib.TOMLDecodeError, json.JSONDecodeError) as error:
        raise BadOption(f"{name} cannot be read: {error}.{_likely_cause(text, error)}") from None
    except (RecursionError, ValueError):
        raise BadOption(f"{name} is nested too deeply, or has too long a number.") from None


def _toml(text: str) -> Json:
    # tomllib takes time and memory by the square of a dotted key's length.
    lines = (line for line in text.split("\n") if not line.lstrip().startswith("#"))
    if any(line.count(".") > _MOST_DOTS for line in lines):
        raise RecursionError
    return tomllib.loads(text)


def decoded(content: bytes, name: str) -> str:
    encoding = next((each for bom, each in _WIDE.items() if content.startswith(bom)), "utf-8-sig")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise BadOption(f"Line {line} of {name} is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise BadOption(f"{name} is not UTF-8 text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def _likely_cause(text: str, error: Exception) -> str:
    """What an editor may have put on the line, unseen."""
    if isinstance(error, json.JSONDecodeError):
        around = text[: error.pos].rstrip()[-1:] + "".join(text[error.pos :].split())[:2]
        if re.search(r",[}\]]", around):
            return " JSON takes no comma after a last item."
    place = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    code = _QUOTED.sub("", line).partition("#")[0]
    if re.search("[\u2018\u2019\u201c\u201d]", code):
        return " Use straight quotes, not curly ones."
    if odd := re.search(r"[^\t -~]", code):
        return f" That line has the character U+{ord(odd[0]):04X}."
    return f" The line is {quoted(line.strip())}."
