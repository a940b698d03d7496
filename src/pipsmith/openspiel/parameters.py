"""The parameters that a game takes in OpenSpiel, and what a choice of them sets up."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game, Setup
from pipsmith.core.houses import settled
from pipsmith.core.keys import keys
from pipsmith.core.state import State
from pipsmith.envs.encoding import Encoding
from pipsmith.envs.episodes import encoding_of
from pipsmith.openspiel.spelling import NO_NUMBER, Parameter, as_text, house_of, meant, written
from pipsmith.openspiel.tree import Tree

Parameters = dict[str, Parameter]

MAX_STEPS = 3_000
"""Twenty rounds of Lock In for eight take about 1,200. Random rekeying can take all there are."""

_SHARED: Parameters = {"edition": 1, "house": "", "reward": "", "max_steps": MAX_STEPS}
"""What every game takes. An option of its own with one of these names comes first."""
_MOST_STEPS = 10**9
"""OpenSpiel adds the steps of chance to these in 32 bits."""


class Loaded(NamedTuple):
    setup: Setup
    tree: Tree
    parameters: Parameters
    """As the game's string gives them. A house is written out, so that it needs no file."""


def defaults(game: Game) -> Parameters:
    """With the game's own options, unless they leave an agent nothing to choose."""
    setup, encoding = game.set_up({}), encoding_of(game.id)
    try:
        encoding(setup.first_state)
    except BadOption:
        suited = encoding.solo_options
        setup = game.set_up({name: suited[name] for name in keys(game.options) if name in suited})
    return _SHARED | _options(setup)


def load(game: Game, given: Mapping[str, Parameter], unnamed: Parameters) -> Loaded:
    """OpenSpiel has checked the names and types, and filled in the `unnamed` ones."""
    own = keys(game.options)
    shared: dict[str, Any] = _SHARED | {name: given[name] for name in _SHARED if name not in own}
    if not 1 <= shared["max_steps"] <= _MOST_STEPS:
        raise BadOption(f"max_steps must be from 1 to {_MOST_STEPS}, not {shared['max_steps']}.")
    options = {"edition": shared["edition"], "house": house_of(game, shared["house"])}
    options |= {name: meant(key, given[name]) for name, key in own.items()}
    setup = game.set_up(settled(game, options))
    encoding = _encoding(game, setup.first_state, shared["reward"])
    house = as_text(setup.house_changes) if setup.house_changes else ""
    parameters = {
        name: value
        for name, value in (shared | {"house": house} | _options(setup)).items()
        if value not in ("", NO_NUMBER) or value != unnamed[name]
    }
    return Loaded(setup, Tree(encoding, shared["max_steps"]), parameters)


def _options(setup: Setup) -> Parameters:
    own = keys(setup.game.options)
    return {name: written(own[name], value) for name, value in asdict(setup.chosen).items()}


def _encoding(game: Game, first: State, reward: Any) -> Encoding[Any]:
    """Unless a reward is named, one player plays for points and a table for the win."""
    encode = encoding_of(game.id)
    usual = "points" if first.players == 1 else "win"
    if not reward:
        reward = usual if usual in encode(first).rewards(first) else None
    return encode(first, reward)
