from dataclasses import MISSING, dataclass, field
from typing import Annotated, Literal

from pipsmith.core.keys import about, keys
from pipsmith.core.settings import Between


@dataclass(frozen=True)
class Prize:
    id: str


@dataclass(frozen=True)
class House:
    prizes: tuple[Prize, ...]
    wild_face: Annotated[int | None, Between(1, 6)] = None
    head_start: tuple[Annotated[int, Between(0, 9)], ...] = ()
    order: Literal["fixed", "rotate"] = field(
        default="fixed", metadata=about("Turn order", "Who starts.", labels={"rotate": "Rotating"})
    )


def test_a_key_with_no_metadata_is_titled_by_its_name():
    key = keys(House)["wild_face"]
    assert (key.title, key.help) == ("Wild face", "")
    assert (key.holds, key.bounds, key.is_optional) == (int, Between(1, 6), True)


def test_a_list_has_the_bounds_of_its_places():
    key = keys(House)["head_start"]
    assert (key.is_list, key.bounds, key.has_entries) == (True, Between(0, 9), False)
    assert (key.in_words((1, 0)), key.in_words(())) == ("1, 0", "none")


def test_a_choice_is_told_by_its_label():
    key = keys(House)["order"]
    assert [key.in_words(each) for each in key.choices] == ["fixed", "Rotating"]


def test_tables_with_ids_are_entries():
    key = keys(House)["prizes"]
    assert (key.has_entries, key.default) == (True, MISSING)
