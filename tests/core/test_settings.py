"""The kinds of field that a game's options and house may have."""

from dataclasses import dataclass, field, fields, make_dataclass
from typing import Annotated

import numpy as np
import pytest

import pipsmith
from pipsmith import BadOption, Between
from pipsmith.core.settings import overlaid, read
from pipsmith.games.lockwork.rules.effects import Effect


@dataclass(frozen=True)
class House:
    tax: Annotated[float, Between(0, 1)]
    prizes: tuple[int, ...] = field(default_factory=tuple)


@pytest.mark.parametrize("tax", [0, 1, 0.25, np.float32(0.5)])
def test_a_float_is_read_from_any_number(tax):
    house = read(House, {"tax": tax}, "house")
    assert (house, type(house.tax)) == (House(float(tax)), float)


@pytest.mark.parametrize("tax", [1.5, -0.1, float("nan"), float("inf"), 10**400, True, "0.5"])
def test_a_float_keeps_its_bounds(tax):
    with pytest.raises(BadOption, match=r"house\.tax must be a number from 0 to 1, not"):
        read(House, {"tax": tax}, "house")


@pytest.mark.parametrize("kind", [list[int], dict[str, int], set, complex])
def test_a_kind_that_cannot_be_read_is_named_with_those_that_can(kind):
    with pytest.raises(BadOption, match=r"house\.odd cannot be declared as \w.* Use int, float"):
        read(make_dataclass("Odd", [("odd", kind)]), {"odd": [1]}, "house")


def test_an_unknown_key_is_answered_with_every_key():
    with pytest.raises(BadOption) as caught:
        pipsmith.new("lockwork", house={"crew": {"cat": {"effect": {"zzz": 1}}}})
    assert [each.name for each in fields(Effect) if each.name not in str(caught.value)] == []


def test_a_long_list_of_entries_says_where_to_see_them_all():
    with pytest.raises(BadOption, match=r"more\. To see them all: pipsmith house GAME"):
        overlaid([{"id": f"card-{n}"} for n in range(30)], {"zzz": 1}, "house.cards")
