"""Options, house overrides and names."""

import pytest

import pipsmith
from pipsmith.core.registry import find
from tests.conformance import check_message


def complaint(game, **options):
    with pytest.raises(pipsmith.BadOption) as caught:
        pipsmith.Match(game, **options)
    check_message(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("lockon", {}, "Did you mean lockin?"),
        ("chess", {}, "Choose from crib, lockdice, lockin or lockwork."),
        (None, {}, "There is no game"),
        ("lockin", {"players": 0}, "players must be a whole number from 1 to 8, not 0."),
        ("lockin", {"players": 9}, "from 1 to 8"),
        ("lockin", {"players": "2"}, "not '2'"),
        ("lockin", {"players": True}, "not True"),
        ("lockin", {"players": 2.5}, "not 2.5"),
        ("lockin", {"players": None}, "not None"),
        ("lockin", {"players": 10**5000}, "a huge number"),
        ("lockin", {"players": [10**5000]}, "from 1 to 8"),
        ("lockin", {"rounds": 0}, "from 1 to 20"),
        ("lockin", {"rounds": 21}, "from 1 to 20"),
        ("lockin", {"player": 2}, "Did you mean players?"),
        ("lockdice", {"players": 1}, "from 2 to 8"),
        ("lockdice", {"players": 9}, "from 2 to 8"),
        ("lockdice", {"rekey": "false"}, "true or false"),
        ("lockdice", {"rekey": 1}, "true or false"),
        ("lockwork", {"heat": 0}, "from 1 to 5"),
        ("lockwork", {"heat": 6}, "from 1 to 5"),
        ("lockwork", {"loadout": "famly"}, "Did you mean family?"),
        ("lockwork", {"players": 2}, "There is no option 'players'"),
        ("crib", {"rank": 5}, "from 0 to 4"),
        ("crib", {"rank": -1}, "from 0 to 4"),
        ("crib", {"target": "high"}, "whole number"),
        ("crib", {"modifier": float("nan")}, "whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_option_is_named_with_what_would_be_right(game, options, words):
    assert words in complaint(game, **options)


@pytest.mark.parametrize(
    ("game", "house", "words"),
    [
        ("lockin", "generous", "house must be a table"),
        ("lockin", [], "house must be a table"),
        ("lockin", {"chip_point": 3}, "Did you mean chip_points?"),
        ("lockin", {"dice": 1}, "house.dice must be a whole number from 2 to 12"),
        ("lockin", {"dice": {"count": 9}}, "house.dice must be"),
        ("lockdice", {"xp": {"level": 0}}, "house.xp.level must be"),
        ("lockdice", {"xp": 6}, "house.xp must be a table"),
        ("lockdice", {"levels": {"tool": 7}}, "house.levels.top must be at least"),
        ("lockwork", {"crew": {"kat": {"price": 1}}}, "Did you mean cat?"),
        ("lockwork", {"crew": {"cat": {"price": -1}}}, "house.crew.cat.price must be"),
        ("lockwork", {"crew": {"cat": {"effect": {"slip": 2}}}}, "Did you mean slips?"),
        ("lockwork", {"crew": {"cat": {"id": "chalk"}}}, "'chalk' twice"),
        ("lockwork", {"crew": {"cat": {"id": "kh"}}}, "must not read as a card"),
        ("lockwork", {"crew": [{"id": "cat"}]}, "house.crew.cat.name is missing"),
        ("lockwork", {"tools": {"shim": {"lasts": "run"}}}, "card or crack"),
        ("lockwork", {"jobs": {"dials": [1]}}, "one entry a job"),
        ("lockwork", {"heat": {"band_loss": [0]}}, "5 entries"),
        ("lockwork", {"cut": {"chain": []}}, "at least one entry"),
        ("lockwork", {"complications": []}, "at least one entry"),
        ("lockwork", {"loadouts": {"family": {"crew": []}}}, "1 to 5 different members"),
        ("lockwork", {"loadouts": {"family": {"crew": ["dog"]}}}, "names 'dog'"),
        ("lockwork", {"loadouts": {"family": {"deck": {"spades": [14]}}}}, "from 1 to 13"),
        ("lockwork", {"limits": {"min_playing_cards": 60}}, "needs 60 playing cards"),
    ],
)
def test_a_bad_house_override_is_named_by_its_key(game, house, words):
    assert words in complaint(game, house=house)


def test_options_are_read_as_people_and_programs_write_them():
    assert pipsmith.new("LockIn", players=3.0) == pipsmith.new("lockin", players=3)
    named = pipsmith.new("lockwork", loadout="The Double Act")
    assert named == pipsmith.new("lockwork", loadout="double-act")


@pytest.mark.parametrize("house", [None, {}, {"dice": 9}])
def test_an_override_that_changes_nothing_is_the_built_in_house(house):
    assert pipsmith.new("lockin", house=house) == pipsmith.new("lockin")


@pytest.mark.parametrize(
    ("game", "house"), [("lockin", {"chip_points": 3}), ("lockwork", {"links": {"twin": 4}})]
)
def test_an_override_makes_a_different_game_and_spares_the_next(game, house):
    plain = pipsmith.new(game)
    assert pipsmith.new(game, house=house) != plain
    assert pipsmith.new(game) == plain


def test_a_match_keeps_its_own_copy_of_the_overrides(tmp_path):
    house = {"xp": {"wait": 2}}
    match = pipsmith.Match("lockdice", seed=1, house=house)
    house["xp"]["wait"] = 3
    match.save(tmp_path / "game.json")
    assert pipsmith.load(tmp_path / "game.json").state == match.state


def test_an_unknown_bot_is_refused():
    with pytest.raises(pipsmith.BadOption, match="Did you mean casual"):
        find("lockin").bot("causal")


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (None, ("Player 1", "Player 2")),
        ([" Zoë ", ""], ("Zoë", "Player 2")),
        (("李", "a\x1b[2J\nb"), ("李", "a?[2J?b")),
        (["\ud800", "x\N{RIGHT-TO-LEFT OVERRIDE}y"], ("?", "x?y")),
    ],
    ids=["absent", "blank", "controls", "unprintable"],
)
def test_names_are_tidied_and_made_safe_to_print(given, kept):
    assert pipsmith.Match("lockin", names=given).names == kept


@pytest.mark.parametrize("names", [["Ada"], ["a", "b", "c"], "Al", ["Ada", 2], ["Ada", "x" * 41]])
def test_names_are_one_short_text_for_each_seat(names):
    assert "name" in complaint("lockin", names=names)
