"""docs/lockwork-effects.md, against the dataclasses."""

import re
import tomllib
from dataclasses import MISSING
from pathlib import Path

import pytest

import pipsmith
from pipsmith.core.keys import keys
from pipsmith.core.settings import ANY_NUMBER
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.catalogue import Condition
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, CARD_KEYS, Effect
from pipsmith.games.lockwork.rules.links import JOINS_IN_WORDS

PAGE = (Path(__file__).parents[4] / "docs/lockwork-effects.md").read_text("utf-8")
OF_THE_CRACK = set(keys(Effect)) - {*CARD_KEYS, *CALL_KEYS, "when"}


def range_and_default(key):
    low, high = key.bounds.low, key.bounds.high
    numbers = f"{low} or more" if high == ANY_NUMBER.high else f"{low} to {high}"
    choices = listed(key.choices, "or", most=20)
    default = "needed" if key.default is MISSING else str(key.default).lower()
    return "true or false" if key.holds is bool else choices or numbers, default


@pytest.mark.parametrize(
    ("heading", "table", "names"),
    [
        ("The whole crack", Effect, OF_THE_CRACK),
        ("A card played face up", Effect, CARD_KEYS),
        ("A call", Effect, CALL_KEYS),
        ("Conditions", When, keys(When)),
        ("Feats", Condition, keys(Condition)),
    ],
)
def test_it_lists_every_key_with_its_range_and_default(heading, table, names):
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \| .+\. \|$", section, re.MULTILINE)
    assert {name: (values, default) for name, values, default in rows} == {
        name: range_and_default(keys(table)[name]) for name in names
    }


def test_it_lists_every_link():
    assert all(f"| {link} | {joins} |" in PAGE for link, joins in JOINS_IN_WORDS.items())


def test_its_example_has_the_texts_that_it_gives():
    example = tomllib.loads(PAGE.split("```toml")[1].split("```")[0])
    house = pipsmith.new("lockwork", edition=2, house=example).house
    for entry in (house.entries[each] for table in example.values() for each in table):
        assert f"| {entry.name} | {entry.text} |" in PAGE
