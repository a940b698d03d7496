"""What a comparison calls its settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pipsmith.core.house_rules import HEADING
from pipsmith.core.ready_made import ready_made
from pipsmith.core.state import Json
from pipsmith.core.text import harmless
from pipsmith.lab.contrasts import shared_rules
from pipsmith.lab.plan import Plan

PUBLISHED = "Published"


def labels(settings: Sequence[Json]) -> list[str]:
    """For JSON and CSV, where programs know a house by the path that they gave.

    >>> labels([{"players": 3, "overlift": True, "rekey": False}, {"rekey": False}])
    ['players=3, overlift', 'no rekey']
    >>> labels([{"house": {}}, {"house": {"dice": 7}}, {"house": "quick.toml"}])
    ['Published', 'House rules', 'house=quick.toml']
    """
    houses = [setting.get("house") for setting in settings]
    return [
        _label(setting, _unnamed(house, houses) if isinstance(house, Mapping) else "")
        for setting, house in zip(settings, houses, strict=True)
    ]


def names(settings: Sequence[Json], plans: Sequence[Plan]) -> list[str]:
    """For people, who know a house by its title."""
    houses, titles = [setting.get("house") for setting in settings], ready_made(plans[0].setup.game)
    files = {house for house in houses if isinstance(house, str)}
    stems_differ = len({Path(file).stem for file in files}) == len(files)

    def name(house: object) -> str:
        if not house:
            return "Shared rules only" if shared_rules(plans) else PUBLISHED
        if not isinstance(house, str):
            return _unnamed(house, houses)
        if house in titles and not Path(house).is_file():
            return titles[house].title
        return Path(house).stem if stems_differ else house

    return [_label(each, name(each["house"]) if "house" in each else "") for each in settings]


def _unnamed(house: object, houses: Sequence[object]) -> str:
    if not house:
        return PUBLISHED
    own = [each for each in houses if each and not isinstance(each, str)]
    different = [each for place, each in enumerate(own) if own.index(each) == place]
    return f"{HEADING} {different.index(house) + 1}" if len(different) > 1 else HEADING


def _label(setting: Json, house: str) -> str:
    def part(key: str, value: object) -> str:
        if key == "house" and house:
            return house
        return key if value is True else f"{key}={'built-in' if value is None else value}"

    parts = [part(key, value) for key, value in setting.items() if value is not False]
    off = f"no {next(iter(setting))}" if len(setting) == 1 else "all off"
    return harmless(", ".join(parts) or off)
