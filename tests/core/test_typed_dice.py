import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipsmith.core.chance import Roll
from pipsmith.core.errors import IllegalMove
from pipsmith.core.move import Move
from pipsmith.core.text import spaced
from pipsmith.core.typed_dice import read_dice


def faces(roll, typed):
    return spaced(roll.check(Move.read(read_dice(roll, typed))).words)


@pytest.mark.parametrize(
    ("roll", "typed", "read"),
    [
        (Roll(2, 6), "31", "3 1"),
        (Roll(2, 6), "Dice 3 1", "3 1"),
        (Roll(3, 6), "31 4", "3 1 4"),
        (Roll(7, 10), "0536469", "10 5 3 6 4 6 9"),
        (Roll(7, 10), "10536469", "10 5 3 6 4 6 9"),
        (Roll(7, 10), "1053646", "1 10 5 3 6 4 6"),
        (Roll(7, 10), "10536 4 69", "10 5 3 6 4 6 9"),
        (Roll(2, 20), "17 3", "17 3"),
    ],
)
def test_faces_are_read_with_or_without_spaces(roll, typed, read):
    assert faces(roll, typed) == read


@pytest.mark.parametrize(
    ("roll", "typed"),
    [(Roll(7, 10), "10 5 3 6 4 6"), (Roll(2, 20), "12"), (Roll(2, 6), "314"), (Roll(2, 6), "")],
)
def test_a_wrong_count_is_refused_with_an_example_that_works(roll, typed):
    with pytest.raises(IllegalMove, match=f"This roll is {roll.count} dice") as refusal:
        read_dice(roll, typed)
    example = str(refusal.value).partition("as in ")[2].partition(".")[0]
    assert faces(roll, example) == example


@settings(derandomize=True, database=None)
@given(st.lists(st.integers(1, 10), min_size=3, max_size=9))
def test_ten_sided_dice_read_the_same_however_ten_is_written(dice):
    roll, written = Roll(len(dice), 10), spaced(dice)
    for typed in (written, written.replace(" ", ""), spaced(each % 10 for each in dice)):
        assert faces(roll, typed) == written
    assert faces(roll, "".join(str(each % 10) for each in dice)) == written
