"""Options, editions and houses as OpenSpiel's parameters."""

import json
from dataclasses import asdict, dataclass, replace
from typing import Literal

import pyspiel
import pytest

import pipsmith
from pipsmith.core.keys import keys
from pipsmith.core.ready_made import ready_made
from pipsmith.core.registry import find, game_ids
from pipsmith.core.settings import read
from pipsmith.openspiel.spelling import meant, written
from tests.openspiel.playing import load

HOUSES = [(game, house) for game in game_ids() for house in ready_made(find(game)).values()]


def first(game):
    """The first position, which the game's own string must bring back."""
    position = game.new_initial_state().position
    again = pyspiel.load_game(str(game))
    assert (str(again), again.new_initial_state().position) == (str(game), position)
    return position


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork"])
def test_a_game_has_its_own_defaults_and_edition_1(game):
    assert first(load(game)) == pipsmith.new(game, edition=1)


def test_a_crib_has_swaps_to_choose_and_no_target_unless_it_is_given():
    assert first(load("crib")).options == pipsmith.new("crib", rank=2).options
    assert "target" not in str(load("crib"))
    assert first(load("crib(target=0)")).options.target == 0
    assert first(load("crib(target=-2147483648)")).options.target is None


def test_a_string_and_a_dict_name_the_same_game():
    game = pyspiel.load_game("pipsmith_lockwork", {"edition": 2, "heat": 3, "loadout": "family"})
    assert game == load("lockwork(edition=2,heat=3,loadout=family)")
    assert first(game) == pipsmith.new("lockwork", edition=2, heat=3, loadout="family")


def test_a_game_s_type_gives_its_numbers_of_players():
    types = [load(game).get_type() for game in ("lockin", "lockdice", "lockwork")]
    assert [(t.min_num_players, t.max_num_players) for t in types] == [(1, 8), (2, 8), (1, 1)]


@pytest.mark.parametrize(
    "house",
    [
        "dice:3;head_start:[0;2];turn_order:rotate",
        "dice=3; head_start=0,2; turn_order=rotate;",
        '{"dice":3;"head_start":[0;2];"turn_order":"rotate"}',
        '{"dice": 3, "head_start": [0, 2], "turn_order": "rotate"}',
    ],
)
def test_a_house_is_settings_or_json(house):
    changes = {"dice": 3, "head_start": [0, 2], "turn_order": "rotate"}
    game = pyspiel.load_game("pipsmith_lockin", {"house": house})
    assert first(game) == pipsmith.new("lockin", house=changes)


@pytest.mark.parametrize(("game", "house"), HOUSES, ids=[house.name for _, house in HOUSES])
def test_a_ready_made_house_goes_by_its_name(game, house):
    position = first(load(f"{game}(edition={house.edition},house={house.name})"))
    assert position == pipsmith.new(game, edition=house.edition, house=house.changes)


def test_a_game_outlasts_its_house_s_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text("dice = 4\nsides = 8")
    game = pyspiel.load_game("pipsmith_lockin", {"house": f"{file};sides:3"})
    file.unlink()
    assert first(game) == pipsmith.new("lockin", house={"dice": 4, "sides": 3})


def test_a_name_in_a_house_keeps_every_mark():
    changes = {"crew": {"cat": {"name": 'Chat (a=b), "noir"; \\ é:('}}}
    game = pyspiel.load_game("pipsmith_lockwork", {"house": json.dumps(changes)})
    assert first(game) == pipsmith.new("lockwork", house=changes)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("lockin(players=9)", "players must be a whole number from 1 to 8, not 9"),
        ("lockin(edition=2)", "Lock In has only edition 1, not 2"),
        ("lockin(house=dise:3)", "house has no key 'dise'"),
        ("lockin(house=dice:)", "Write a house number as KEY=VALUE"),
        ("lockin(house=dice:1)", r"house\.dice must be a whole number from 2 to 12"),
        ("lockin(house=fair)", "There is no file or ready-made house 'fair'"),
        ("lockin(house={dice:3})", "house cannot be read"),
        ("lockin(reward=points)", "reward must be win here, not 'points'"),
        ("lockin(max_steps=0)", "max_steps must be from 1 to"),
        ("lockwork(house=forger)", "forger is a house for edition 2, not 1"),
        ("lockwork(loadout=none)", "loadout 'none'"),
        ("crib(rank=0)", "At rank 0 there is nothing to choose"),
    ],
)
def test_a_bad_parameter_gets_pipsmith_s_own_error(game, words):
    with pytest.raises(pipsmith.BadOption, match=words):
        load(game)


@dataclass(frozen=True)
class Options:
    """Every kind that an added game's option may be."""

    limit: int | None = 5
    share: float = 1
    odds: float | None = None
    wild: bool | None = None
    motto: str | None = None
    size: Literal[3, 5] = 3
    seeds: tuple[int, ...] = ()
    words: tuple[str, ...] = ()


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"limit": None, "share": 0.25, "odds": 2.0, "wild": True, "size": 5, "seeds": (7,)},
        {"wild": False, "seeds": (1, 2), "words": ("a,b", "12")},
        *({"motto": motto} for motto in ("none", "true", "12", "", "a=(b, c)", '"', "go on")),
    ],
)
def test_any_kind_of_option_keeps_its_type_and_value_in_a_game_string(changes):
    chosen, own = replace(Options(), **changes), keys(Options)
    spelt = {name: written(own[name], value) for name, value in asdict(chosen).items()}
    back = pyspiel.game_parameters_from_string(pyspiel.game_parameters_to_string(spelt))
    assert all(type(back[name]) is type(written(key, key.default)) for name, key in own.items())
    assert read(Options, {name: meant(key, back[name]) for name, key in own.items()}) == chosen
