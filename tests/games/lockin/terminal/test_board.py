"""The terminal's table under a house."""

import pytest

PLAY = "play lockin --seats Ada,Ben --rounds 2"
REAL = f"{PLAY} --real-dice"


@pytest.mark.parametrize(
    ("sides", "typed", "face"), [(10, "0", 10), (10, "10", 10), (20, "17", 17)]
)
def test_a_high_face_of_real_dice_is_set_aside(run, sides, typed, face):
    out = run(f"{REAL} --set sides={sides}", typed, "q").out
    assert f"Ada locks in {face}s." in out
    assert f"d{sides}" in out


@pytest.mark.parametrize(
    ("sides", "dice", "typed"), [(10, "0 3 4", "0"), (10, "034", "10"), (20, "10 1 20", "10")]
)
def test_a_whole_roll_is_typed_and_then_its_ten_is_chosen(run, sides, dice, typed):
    out = run(f"{REAL} --set sides={sides} --set dice=3", dice, typed, "q").out
    assert "Ada locks in 10s." in out


def test_twelve_dice_fit_the_width(run):
    out = run(f"{REAL} --set dice=12 --set sides=20", "20", "q").out
    assert any(line.count("d20") == 12 and "…" not in line for line in out.splitlines())


def test_the_sheet_shows_head_starts_and_who_started(run):
    out = run(f"{REAL} --house fair-seats --set head_start=0,3", "4", "s", "4", "s", "q").out
    assert "Ben starts round 2, as the leader." in out
    rows = [line.lstrip("› ").split() for line in out.splitlines() if "●●" in line]
    assert [row[:5] for row in rows[-2:]] == [
        ["Ada", "+0", "*1", "·", "1"],
        ["Ben", "+3", "1", "*·", "4"],
    ]
