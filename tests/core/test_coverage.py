from dataclasses import dataclass, make_dataclass
from typing import Annotated

import pytest

from pipsmith import Between
from pipsmith.core.coverage import Coverage, NotCovered, keys_of


@dataclass(frozen=True)
class Effect:
    bonus: int = 0
    wild: bool = False


@dataclass(frozen=True)
class Card:
    price: Annotated[int, Between(0, 9)]
    effect: Effect | None = None


@dataclass(frozen=True)
class House:
    cards: tuple[Card, ...]
    prizes: tuple[int, ...] = ()


def test_keys_are_dotted_through_lists_and_optional_tables():
    assert keys_of(House) == {"cards.price", "cards.effect.bonus", "cards.effect.wild", "prizes"}


def test_a_key_counts_once_any_entry_moves_it_from_its_default():
    covers = Coverage("cards.price", "cards.effect.bonus")
    assert covers.lacks(House((Card(1), Card(2, Effect(bonus=3))))) == []
    wild = House((Card(1), Card(2, Effect(wild=True))), prizes=(5,))
    with pytest.raises(NotCovered, match=r"The kernel does not cover cards\.effect\.wild and priz"):
        covers.require("The kernel", wild)


def test_a_new_rule_that_is_on_by_default_counts_too():
    newer = make_dataclass("Newer", [("doubled", bool, True)], bases=(Effect,), frozen=True)
    assert Coverage("bonus", "wild").lacks(newer()) == ["doubled"]


def test_a_key_with_no_default_must_always_be_covered():
    assert Coverage().lacks(Card(0)) == ["price"]
