import pytest

import pipsmith
from pipsmith.core.houses import house_changes
from pipsmith.core.registry import find

LOCKWORK = find("lockwork")
FIRST, SECOND = (LOCKWORK.read_house(LOCKWORK.tables(edition)) for edition in (1, 2))


def test_a_call_that_names_no_edition_gets_the_first():
    assert FIRST != SECOND
    assert pipsmith.new("lockwork").house == pipsmith.new("lockwork", edition=None).house == FIRST
    assert pipsmith.Match("lockwork").state.house == FIRST
    assert pipsmith.new("lockwork", edition=2).house == SECOND
    assert pipsmith.new("lockin", edition=1) == pipsmith.new("lockin")


def test_a_record_keeps_its_edition(tmp_path):
    match = pipsmith.Match("lockwork", edition=2, seed=1)
    match.save(tmp_path / "run.json")
    assert pipsmith.load(tmp_path / "run.json").state == match.state


@pytest.mark.parametrize("bad", [0, -1, 3, "two", "2", True, False, 1.5, [2], (9, 9999)], ids=str)
def test_a_bad_edition_is_told_which_there_are(bad):
    with pytest.raises(pipsmith.BadOption, match=r"^Lockwork has editions 1 and 2, not .{1,40}\.$"):
        pipsmith.new("lockwork", edition=pow(*bad) if isinstance(bad, tuple) else bad)


def test_a_game_of_one_edition_has_no_second():
    with pytest.raises(pipsmith.BadOption, match="Lock In has only edition 1, not 2"):
        pipsmith.Match("lockin", edition=2)


def test_an_edition_given_apart_is_no_option_as_well():
    with pytest.raises(pipsmith.BadOption, match="There is no option 'edition'"):
        LOCKWORK.set_up({"edition": 2}, 1)


def test_a_house_lies_over_the_edition_named():
    house = pipsmith.new("lockwork", edition=2, house={"cut": {"standing": 999}}).house
    assert (house.cut.standing, house.crew) == (999, SECOND.crew)
    setting = ["fence.dismissals=on"]
    assert house_changes(LOCKWORK, settings=setting) == {"fence": {"dismissals": True}}
    assert house_changes(LOCKWORK, settings=setting, edition=2) == {}
