"""A game's options and house keys, read off its dataclasses, and a way to add one more."""

from contextlib import contextmanager, suppress
from dataclasses import fields, make_dataclass
from functools import reduce
from itertools import product
from operator import getitem
from random import Random
from unittest.mock import patch

import pipsmith
from pipsmith.core.coverage import Coverage, keys_of
from pipsmith.core.dealer import Dealer
from pipsmith.core.errors import BadOption
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.timeline import Timeline
from pipsmith.web.frames import draw_scene
from pipsmith.web.scene import Scene


def variants(game):
    """Its options that are on or off, so that a new one is tested without being listed."""
    return [each.name for each in fields(find(game).options) if isinstance(each.default, bool)]


def mixes(game):
    """Every way to set its variants."""
    names = variants(game)
    every = product([False, True], repeat=len(names))
    return [dict(zip(names, flags, strict=True)) for flags in every]


def house_keys(game):
    return sorted(keys_of(find(game).house))


def nudged(game, key):
    """House changes that move one dotted key by one: up, or down if that is out of bounds."""
    *tables, name = key.split(".")
    value = reduce(getitem, [*tables, name], find(game).tables())
    for moved in [not value] if isinstance(value, bool) else [value + 1, value - 1]:
        house = reduce(lambda inner, table: {table: inner}, reversed(tables), {name: moved})
        with suppress(BadOption):
            pipsmith.new(game, house=house)
            return house
    raise AssertionError(f"{key} cannot be changed alone.")


@contextmanager
def new_rule(game, where):
    """Really gives a game the key `novelty`, among its "options" or in its "house".

    Yields the options that put it to work.
    """
    found = find(game)
    old = getattr(found, where)
    added = make_dataclass(old.__name__, [("novelty", bool, False)], bases=(old,), frozen=True)
    with patch.dict(vars(found), {where: added}):
        yield {"novelty": True} if where == "options" else {"house": {"novelty": True}}


def uncovered(game, module):
    """For each `Coverage` in a module, the game's keys that it leaves out. It may invent none."""
    real = keys_of(find(game).options) | keys_of(find(game).house)
    paths = {name: each for name, each in vars(module).items() if isinstance(each, Coverage)}
    assert all(path.keys <= real for path in paths.values())
    return {name: real - path.keys for name, path in paths.items() if real - path.keys}


def drawn_through(game, options, *, real_dice=False):
    """The browser's table at each position of a game between `casual` bots, as one text."""
    setup, random, frames = find(game).set_up(options), Random(1), []
    timeline = Timeline(setup.first_state, Dealer("table"))
    names = ("Ada", "Bo", "Cy")[: setup.first_state.players]
    mine = frozenset([*range(len(names)), *["chance"] * real_dice])
    while (state := timeline.state).actor is not None:
        seats = tuple(map(Seat, names))
        scene = Scene(setup, timeline, seats, names, "live", real_dice, None, 1, None, mine)
        frames += draw_scene(scene)[0].values()
        by_chance = state.actor == "chance"
        move = (
            state.chance().sample(random) if by_chance else setup.game.bot("casual")(state, random)
        )
        timeline.take(move, "person")
    return "".join(frames)
