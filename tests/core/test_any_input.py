"""Whatever is typed or loaded, it works or it gets a one-line PipsmithError."""

import json
import tomllib
from contextlib import contextmanager
from functools import cache
from importlib import resources
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pipsmith
from pipsmith.core.match import replay
from pipsmith.core.record import Record
from tests.conformance import check_message

GAMES = {
    "lockin": {},
    "lockdice": {"difficulty": True, "replacement": True, "rekey": True, "start_at_two": True},
    "lockwork": {"house": {"jobs": {"band": [60] * 8}, "cut": {"standing": 99}}},
    "crib": {"rank": 2},
}
OPTIONS = ["players", "rounds", "rekey", "heat", "loadout", "rank", "target", "modifier", "house"]
WORDS = [
    "0", "1", "2", "3", "6", "10", "37", "-1", "?", "kh", "T♠", "1d", "♣",
    "chalk", "cat", "the", "it", "tool", "skill", "virtue", "challenge",
]  # fmt: skip

repeatable = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)

text = st.text(st.characters(exclude_categories=()), max_size=12)
small = st.integers(-2, 13)
scalars = st.none() | st.booleans() | small | st.integers() | st.floats() | text
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=5,
)


@contextmanager
def at_worst_refused():
    try:
        yield
    except pipsmith.PipsmithError as error:
        check_message(error)


def playout(state, moves):
    random = Random(1)
    for _ in range(moves):
        yield state
        if state.actor is None:
            return
        if state.actor == "chance":
            state = state.play(state.chance().sample(random))
        else:
            state = state.play(random.choice(state.legal_moves()))


@cache
def positions(game):
    """One of each phase."""
    states = playout(pipsmith.new(game, **GAMES[game]), 2000)
    return list({state.view()["phase"]: state for state in states}.values())


def places(data, path=()):
    """The path to everything in a house that can be overridden."""
    if isinstance(data, list) and data and isinstance(data[0], dict):
        data = {entry["id"]: entry for entry in data}
    for key, value in data.items() if isinstance(data, dict) else ():
        yield (*path, key)
        yield from places(value, (*path, key))


@cache
def house_places(game):
    file = resources.files(f"pipsmith.games.{game}") / "edition-1.toml"
    return list(places(tomllib.loads(file.read_text(encoding="utf-8"))))


@pytest.mark.parametrize("game", GAMES)
@repeatable
@given(data=st.data())
def test_any_text_as_a_move(game, data):
    states = positions(game)
    verb = data.draw(st.sampled_from(sorted(states[0].verbs)) | text)
    words = data.draw(st.lists(st.sampled_from(WORDS), max_size=3) | st.lists(text, max_size=9))
    typed = " ".join([verb, *words])
    for state in states:
        with at_worst_refused():
            assert state.play(typed) == state.play(str(state.parse(typed)))


@repeatable
@given(st.sampled_from(list(GAMES)), st.dictionaries(st.sampled_from(OPTIONS), values, max_size=2))
def test_any_json_as_options(game, options):
    with at_worst_refused():
        pipsmith.new(game, **options)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@repeatable
@given(data=st.data())
def test_any_json_in_a_house_is_refused_or_can_be_played(game, data):
    path = data.draw(st.sampled_from(house_places(game)))
    house = data.draw(small | values)
    for key in reversed(path):
        house = {key: house}
    state = None
    with at_worst_refused():
        state = pipsmith.new(game, house=house)
    for each in playout(state, 40) if state else ():
        json.dumps([each.view(), list(map(str, each.events))])


@repeatable
@given(
    st.sampled_from(list(GAMES)),
    st.sampled_from(["format", "game", "edition", "options", "names", "moves"]),
    values | st.lists(scalars, max_size=2),
)
def test_any_json_in_a_record(game, key, value):
    content = json.dumps({"format": 1, "game": game, "moves": []} | {key: value}).encode()
    with at_worst_refused():
        record = Record.decode(content)
        list(replay(record))
        assert Record.decode(record.encode()) == record


@repeatable
@given(st.integers(0, 90), st.integers(0, 90), st.binary(max_size=8))
def test_any_bytes_in_a_record(start, length, noise):
    content = b'{"format": 1, "game": "crib", "names": ["A"], "moves": ["roll", "dice 1 2 3 4 5"]}'
    with at_worst_refused():
        list(replay(Record.decode(content[:start] + noise + content[start + length :])))


@repeatable
@given(values, st.lists(text, min_size=1, max_size=1) | values)
def test_anything_as_a_seed_or_names(seed, names):
    with at_worst_refused():
        pipsmith.Match("crib", seed=seed).play("roll")
    with at_worst_refused():
        pipsmith.Match("crib", seed=1, names=names).names[0].encode()
