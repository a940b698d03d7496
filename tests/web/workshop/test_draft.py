import pytest

from pipsmith.core.houses import combined
from pipsmith.core.keys import keys
from pipsmith.core.ready_made import ready_made
from pipsmith.core.registry import find, shelf
from pipsmith.web.workshop import layout
from pipsmith.web.workshop.bench import Bench
from pipsmith.web.workshop.draft import Draft, new_id, typed_for

EDITIONS = [(game.id, edition) for game in shelf() for edition in game.editions]
FORGER = {
    "crew.forger.name": "The Forger",
    "crew.forger.price": "30",
    "crew.forger.effect.value_times": "2",
    "crew.forger.effect.when.suit": "clubs",
}


def draft(game, typed):
    return Draft(find(game), find(game).edition, typed)


def fields(drafted, opened=()):
    sections = layout.sections(drafted, opened)
    inside = (entry for section in sections for entry in section.entries)
    return {field.place: field for each in (*sections, *inside) for field in each.fields}


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_field_as_it_is_shown_gives_the_published_game(name, edition):
    blank = Draft(find(name), edition, {})
    entries = [entry.place for each in layout.sections(blank, ()) for entry in each.entries]
    shown = fields(blank, entries)
    retyped = Draft(find(name), edition, {place: field.text for place, field in shown.items()})
    assert (retyped.problems, retyped.changes) == ({}, {})
    assert not [place for place, field in shown.items() if field.changed or not field.help]
    assert {place.split(".")[0] for place in shown} == set(keys(find(name).house))


@pytest.mark.parametrize("game", shelf(), ids=lambda game: game.id)
def test_a_ready_made_house_comes_through_the_form_whole(game):
    for house in ready_made(game).values():
        changes = combined(game, [house], house.edition)
        assert changes
        assert (
            Draft(game, house.edition, typed_for(game, house.edition, changes)).changes == changes
        )


def test_only_what_differs_is_a_change():
    typed = {"sides": " \uff18 ", "dice": "9", "head_start": "1; 0", "gone": "3"}
    assert draft("lockin", typed).changes == {"sides": 8, "head_start": [1, 0]}


@pytest.mark.parametrize(
    ("place", "text", "problem"),
    [
        ("sides", "21", "Give a whole number from 2 to 20, not '21'."),
        ("sides", "d8", "Give a whole number from 2 to 20, not 'd8'."),
        ("sides", "\u22128", "Give a whole number from 2 to 20, not '\u22128'."),
        ("sides", "", "Give a whole number from 2 to 20."),
        ("turn_order", "random", "Give fixed, rotate or leader-first, not 'random'."),
        ("head_start", "1," * 101, "Give at most 100, not 101."),
    ],
)
def test_a_bad_value_stays_as_typed_beside_its_problem(place, text, problem):
    drafted = draft("lockin", {place: text, "dice": "7"})
    shown = fields(drafted)
    assert drafted.problems == {place: problem}
    assert (shown[place].problem, shown[place].text, shown["dice"].text) == (problem, text, "7")


def test_a_games_own_refusal_stands_beside_the_field_that_it_names():
    drafted = draft("lockdice", {"levels.tool": "9"})
    assert list(drafted.problems) == ["levels.top"]
    assert "house." not in drafted.problems["levels.top"]


def test_a_refusal_that_names_no_key_stands_in_its_entry():
    drafted = draft("lockwork", {"crew.inside-man.effect.when.suit": "clubs"})
    assert [place.split(".")[1] for place in drafted.problems] == ["inside-man"]
    assert "crew.inside-man.price" in fields(drafted)


def test_an_entry_is_added_without_its_list():
    effect = {"value_times": 2, "when": {"suit": "clubs"}}
    changes = {"crew": {"forger": {"name": "The Forger", "price": 30, "effect": effect}}}
    assert draft("lockwork", FORGER).changes == changes
    assert typed_for(find("lockwork"), 2, changes) == FORGER


def test_a_new_entry_is_asked_for_what_it_lacks():
    problems = draft("lockwork", {"crew.forger.name": "The Forger"}).problems
    assert list(problems) == ["crew.forger.price"]


def test_an_entrys_text_follows_its_effect_until_one_is_typed():
    typed = {"crew.muscle.effect.first_card_times": "5"}
    text = fields(draft("lockwork", typed), ["crew.muscle"])["crew.muscle.text"]
    assert not text.text
    assert text.placeholder
    assert "double" not in text.placeholder
    own = draft("lockwork", typed | {"crew.muscle.text": "Hits hard."})
    assert own.house.members["muscle"].text == "Hits hard."


def test_an_entry_can_be_left_out_and_a_key_taken_from_another():
    typed = {"crew.driver": "false", "crew.bookie.effect.link": ""}
    typed |= {"crew.bookie.effect.multiplier": "", "crew.bookie.effect.slips": "1"}
    drafted = draft("lockwork", typed)
    assert "driver" not in drafted.house.members
    assert drafted.house.members["bookie"].effect.link is None
    again = draft("lockwork", typed_for(find("lockwork"), 2, drafted.changes))
    assert again.house == drafted.house


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("The Forger", "forger"),
        ("Chalk", "chalk-2"),
        ("Zoë 2", "zoe-2"),
        ("猫", "new"),
        ("K", "new-k"),
    ],
)
def test_a_new_entry_gets_an_id_of_its_own(name, id):
    assert new_id(draft("lockwork", {}), name) == id


def test_a_house_that_clashes_with_the_trials_options_can_be_kept_but_not_played():
    bench = Bench(find("lockdice"), 1, {"lock_dice": "2", "options:players": "2"})
    assert (bench.problems, bench.changes()) == (1, {"lock_dice": 2})
    assert "from 4 to 12 with 2 players" in fields(bench.draft)["lock_dice"].problem
    assert not Bench(find("lockdice"), 1, {"lock_dice": "2", "options:players": "6"}).problems


def test_to_leave_out_a_member_of_a_loadout_says_which():
    (problem,) = draft("lockwork", {"crew.socialite": "false"}).problems.items()
    assert problem[0] == "loadouts.family.crew"
    assert problem[1].startswith("You left out The Socialite, but it is still named here.")
