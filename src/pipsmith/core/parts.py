"""The one way in which a host finds a part of a game, which is loaded only when it is wanted."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

Part = Literal[
    "bots",
    "evaluator",
    "mistakes",
    "drills",
    "statistics",
    "simulator",
    "web board",
    "terminal board",
    "commands",
    "env",
    "vector",
    "regret",
]

_MODULES: dict[Part, tuple[str, ...]] = {
    "bots": ("coach.bots", "bots"),
    "evaluator": ("coach.evaluator", "evaluator"),
    "mistakes": ("coach.mistakes", "mistakes"),
    "drills": ("coach.drills", "drills"),
    "statistics": ("lab.statistics", "statistics"),
    "simulator": ("lab.simulator", "simulator"),
    "web board": ("web.board",),
    "terminal board": ("terminal.board",),
    "commands": ("terminal.commands",),
    "env": ("env",),
    "vector": ("vector.batch",),
    "regret": ("regret",),
}
"""Where each part may lie in a game's package. A small game needs no folders."""


def has_part(package: str, name: Part) -> bool:
    """Answers without loading the part."""
    return _module_of(package, name) is not None


def part(package: str, name: Part) -> Any:
    """The part's module, or None if the game has no such part."""
    module = _module_of(package, name)
    return import_module(module) if module else None


@cache
def _module_of(package: str, name: Part) -> str | None:
    return next((f"{package}.{each}" for each in _MODULES[name] if _exists(package, each)), None)


def _exists(package: str, module: str) -> bool:
    folder, _, inner = module.partition(".")
    spec = find_spec(f"{package}.{folder}")
    if spec is None or not inner:
        return spec is not None
    # A game may have a `web.py` or `lab.py` for its own ends, which must not be run.
    return spec.submodule_search_locations is not None and _exists(f"{package}.{folder}", inner)
