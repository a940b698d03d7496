"""Options and houses as OpenSpiel's parameters, which must survive its game strings.

A parameter has one type, which is a number, true or false, or text. A game string keeps commas,
equals signs and round brackets for itself, so text has semicolons and colons in their place.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from pipsmith.core.game import Game
from pipsmith.core.houses import Layers, house_layers, parse_house, read_value
from pipsmith.core.keys import Key

Parameter = bool | int | float | str

NO_NUMBER = -(2**31)
"""None, in a parameter whose type is a number."""
NO_TEXT = "none"

_STRING = r'"(?:[^"\\]|\\.)*"'
_WORD = re.compile(r"(?!(?:none|[Tt]rue|[Ff]alse)$)[A-Za-z][\w .-]*")
_SETTING = re.compile(r"([\w.-]{2,}) *[:=](.*)", re.DOTALL)
"""One letter and a colon is a drive, as in C:\\house.toml."""


def written(key: Key, value: object) -> Parameter:
    """An option's value as a parameter, whose type is the same whatever the value."""
    if not _is_text(key):
        parameter: Parameter = key.holds(NO_NUMBER if value is None else value)
        return parameter
    if value is None:
        return NO_TEXT
    if isinstance(value, bool):
        return key.in_words(value)
    return value if isinstance(value, str) and _WORD.fullmatch(value) else as_text(value)


def meant(key: Key, parameter: Parameter) -> object:
    """The option's value that a parameter spells."""
    if key.is_optional and parameter in (NO_NUMBER, NO_TEXT):
        return None
    if not isinstance(parameter, str):
        return parameter
    if key.holds is str and not key.is_list and not parameter.startswith('"'):
        return parameter
    with suppress(ValueError, RecursionError):
        return json.loads(_with_commas(parameter))
    return read_value(_with_commas(parameter))


def _is_text(key: Key) -> bool:
    return key.is_list or key.holds not in ((int, float) if key.is_optional else (int, float, bool))


def as_text(value: object) -> str:
    r"""JSON that a game string leaves alone.

    >>> print(as_text({"name": "Cat (a, b)", "band": [7, 6]}))
    {"band":[7;6];"name":"Cat \u0028a\u002c b\u0029"}
    """

    def escaped(string: re.Match[str]) -> str:
        return re.sub("[,=()]", lambda mark: f"\\u{ord(mark[0]):04x}", string[0])

    return re.sub(_STRING, escaped, json.dumps(value, separators=(";", ":"), sort_keys=True))


def house_of(game: Game, text: str) -> Layers:
    """From JSON, or from files, ready-made houses and settings, as in `quick;xp.level:3`."""
    if text.lstrip().startswith("{"):
        return Layers([parse_house(_with_commas(text).encode(), "house")])
    layers: list[object] = []
    for part in filter(None, map(str.strip, _parts(text))):
        if setting := _SETTING.fullmatch(part):
            layers += house_layers(settings=[f"{setting[1]}={_with_commas(setting[2])}"])
        else:
            layers += house_layers(part, game=game)
    return Layers(layers)


def _parts(text: str) -> Iterator[str]:
    """
    >>> list(_parts('dice:3;head_start:[0;2];name:"a;b"'))
    ['dice:3', 'head_start:[0;2]', 'name:"a;b"']
    """
    depth = start = 0
    for mark in re.finditer(rf"{_STRING}|[][{{}};]", text):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if mark[0] == ";" and not depth:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]


def _with_commas(text: str) -> str:
    return re.sub(f"({_STRING})|;", lambda found: found[1] or ",", text)
