"""The settings that a comparison runs through."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from itertools import islice, product
from typing import Any

from pipsmith.core.characters import tidied
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.houses import combined, key_and_value, layers_of, nested, read_value
from pipsmith.core.keys import keys
from pipsmith.core.pasted import COMMAS, plain
from pipsmith.core.settings import whole
from pipsmith.core.state import Json
from pipsmith.core.text import quoted, suggestion
from pipsmith.lab.bots import names_of, read_bots

MOST_SETTINGS = 200
_DIGITS = 18
_VALUE = re.compile(rf"\[[^\]]*\]|[^{COMMAS}\s]+")


def read_vary(texts: Iterable[str]) -> dict[str, list[Any]]:
    """
    >>> read_vary(["players=2..4", "super-d", "jobs.band=[7,6],[5,4]", "bots=best+casual,casual"])
    ... # doctest: +NORMALIZE_WHITESPACE
    {'players': [2, 3, 4], 'super_d': [False, True], 'jobs.band': [[7, 6], [5, 4]],
     'bots': ['best,casual', 'casual']}
    """
    vary: dict[str, list[Any]] = {}
    for text in texts:
        key, values = key_and_value(text)
        key = key if "." in key else key.replace("-", "_")
        if key in vary:
            raise BadOption(f"{quoted(key)} is varied twice. List its values once, with commas.")
        if key == "house":
            paths = re.split(", *", values or "")
            vary[key] = [None if path == "built-in" else path for path in paths]
            continue
        parts = _VALUE.findall("off,on" if values is None else tidied(values))
        if key == "bots":
            vary[key] = [part.replace("+", ",") for part in parts]
        else:
            vary[key] = [value for part in parts for value in _values(part)]
    return vary


def _values(text: str) -> Iterable[object]:
    if ends := re.fullmatch(r"(-?\d+)(?:\.\.\.?|-)(-?\d+)", plain(text)):
        if max(map(len, ends.groups())) > _DIGITS:
            raise BadOption(f"The range {quoted(text)} has too large a number.")
        first, last = map(int, ends.groups())
        step = 1 if first <= last else -1
        return range(first, last + step, step)[: MOST_SETTINGS + 1]
    return [read_value(text)]


def settings(vary: Mapping[str, Iterable[Any]], *, each: bool) -> list[Json]:
    """The first has the first of every key's values."""
    if not isinstance(vary, Mapping) or not vary:
        raise BadOption("Say what to vary, as in players=2..4.")
    lists = {key: _listed(key, values) for key, values in vary.items()}
    first = {key: values[0] for key, values in lists.items()}
    if each:
        sweep = [
            first,
            *(first | {key: one} for key, values in lists.items() for one in values[1:]),
        ]
    else:
        combinations = islice(product(*lists.values()), MOST_SETTINGS + 1)
        sweep = [dict(zip(lists, values, strict=True)) for values in combinations]
    if len(sweep) > MOST_SETTINGS:
        raise BadOption(f"A comparison has at most {MOST_SETTINGS} settings. Vary fewer values.")
    return sweep


def _listed(key: object, values: object) -> list[Any]:
    several = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    listed = list(map(whole, islice(values, MOST_SETTINGS + 1))) if several else []  # type: ignore[call-overload]
    if not isinstance(key, str) or len(listed) < 2:
        raise BadOption(f"Give {quoted(key)} two or more values to compare, as in 2,3 or 2..8.")
    return listed


def applied(game: Game, options: Mapping[str, Any], setting: Json) -> Json:
    """The options, with a setting's own and its house numbers laid over them."""
    known = {each.name: each.default for each in fields(game.options)}
    houses = [options.get("house"), setting.get("house")]
    layers = [layer for house in houses if house for layer in layers_of(house, game)]
    changed, edition = dict(options), game.edition_in({**options, **setting})
    tables = keys(game.house)
    for key, value in setting.items():
        if value is False and key in known and not isinstance(known[key], bool):
            raise BadOption(f"{key} is not off or on. List its values, as in {key}=A,B.")
        if key in known or key == "edition":
            changed[key] = value
        elif "." in key or key in tables:
            layers.append(nested(key, value))
        elif key not in ("bots", "house"):
            choices = suggestion(key, [*known, "bots", "house", "edition", *tables])
            raise BadOption(f"There is no option or house key {quoted(key)}. {choices}")
    return changed | {"house": combined(game, layers, edition)}


def spelled(key: str, value: object) -> Any:
    """A setting's value as JSON data."""
    if key == "bots":
        return "+".join(names_of(read_bots(value)))  # type: ignore[arg-type]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
