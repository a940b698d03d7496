import pytest

from pipsmith.core.house_rules import house_rules
from pipsmith.core.houses import combined
from pipsmith.core.registry import find

FORGER = {"name": "The Forger", "text": "Adds a slip.", "price": 30, "effect": {"slips": 1}}


def told(game, house, edition=1):
    return [str(each) for each in house_rules(find(game).set_up({"house": house}, edition))]


@pytest.mark.parametrize("house", [None, {}, {"pair": 2}])
def test_the_published_numbers_are_no_house_rules(house):
    assert told("crib", house) == []


def test_a_change_gives_both_values_in_the_order_of_the_house():
    assert told("crib", {"run_of_four": 12, "pair": 3}) == [
        "Pair: 3 (published: 2)",
        "Run of four: 12 (published: 10)",
    ]


def test_a_change_names_its_key_as_set_takes_it():
    setup = find("lockwork").set_up({"house": {"crew": {"cat": {"price": 5}}}}, 2)
    (change,) = house_rules(setup)
    assert (change.key, change.value, change.published) == ("crew.cat.price", "5", "46")


def test_a_list_is_told_whole():
    (change,) = house_rules(find("lockwork").set_up({"house": {"jobs": {"dials": {"1": 1}}}}, 2))
    assert change.value == "1, 2, 2, 3, 3, 3, 4, 4"


def test_an_added_entry_is_told_by_its_text():
    (line,) = told("lockwork", {"crew": {"forger": FORGER}}, 2)
    assert line.startswith("The Forger")
    assert line.endswith(": Adds a slip. (new)")


def test_an_entry_that_is_left_out_is_named():
    *kept, last = find("lockwork").tables(2)["complications"]
    assert told("lockwork", {"complications": kept}, 2) == [
        f"{last['name']}: left out (published: in the game)"
    ]


def test_an_added_entry_is_kept_without_the_list():
    changes = {"crew": {"forger": FORGER, "cat": {"price": 5}}}
    assert combined(find("lockwork"), [changes], 2) == changes


def test_added_entries_do_not_depend_on_the_order_of_their_keys():
    def crew(*ids):
        house = {"crew": {each: FORGER | {"name": each.title()} for each in ids}}
        return find("lockwork").set_up({"house": house}, 2).first_state.house.crew

    assert crew("yegg", "forger") == crew("forger", "yegg")
