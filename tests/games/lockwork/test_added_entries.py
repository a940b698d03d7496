"""A crew member, tool or complication that a house adds, everywhere that it turns up."""

from random import Random

import pytest

import pipsmith
from pipsmith.core.houses import house_changes
from pipsmith.core.ready_made import ready_made
from pipsmith.core.state import replace
from pipsmith.envs import SoloEnv
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.run import Hired
from pipsmith.lab import simulate
from tests.games.lockwork.heist import dial, go, moved

FORGER = {"name": "The Master Forger", "price": 10, "effect": {"standing_add": 40}}
DRILL = {"name": "O'Hara's Drill, Mk 2", "price": 1, "effect": {"value_times": 3}}
FOG = {"name": "Pea Soup", "effect": {"band_add": -1}}
ADDED = {"crew": {"forger": FORGER}, "tools": {"drill": DRILL}, "complications": {"fog": FOG}}
TINY = {"jobs": {"dials": [1, 1, 1], "number_from": [9, 20, 30], "band": [9, 6, 6], "gap": [9] * 3}}
ALL_ON_OFFER = {"fence": {"crew_offers": 20, "tool_offers": 20}}


def new(house):
    return pipsmith.new("lockwork", edition=2, house=house)


def at_the_fence(house=ADDED):
    script = "draw 9; call; draw pea soup; draw the master forger cat driver; draw drill shim"
    return go(new(TINY | house | {"cut": {"standing": 30}}), f"{script}; draw 2S 3S 4S")


@pytest.mark.parametrize("edition", [1, 2])
def test_an_added_tool_and_complication_work(edition):
    assert moved("use drill; play 4S", tools=ADDED["tools"], edition=edition) == 12
    foggy = dial(band=5, under="fog", complications=ADDED["complications"], edition=edition)
    assert foggy.crack.band == 4


@pytest.mark.parametrize(
    ("effect", "lasts"),
    [
        ({"value_times": 3}, "card"),
        ({"link": "wild"}, "card"),
        ({"band_add": 1}, "crack"),
        ({"reverse": True, "standing_add": 5}, "crack"),
    ],
)
def test_a_tool_lasts_for_one_card_if_that_is_all_it_changes(effect, lasts):
    assert new({"tools": {"drill": DRILL | {"effect": effect}}}).house.gear["drill"].lasts == lasts


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("buy forger", "buy forger"),
        ("Buy The Master Forger", "buy forger"),
        ("buy master-forger", "buy forger"),
        ("buy o'hara's drill, mk 2", "buy drill"),
    ],
)
def test_it_is_typed_by_its_id_or_its_name(typed, move):
    assert str(at_the_fence().parse(typed)) == move


def test_a_name_made_of_ids_does_not_spoil_a_record_s_draw():
    state = at_the_fence(ADDED | {"tools": {"drill": DRILL | {"name": "Cat Driver"}}})
    assert {"cat", "driver"} < set(state.offers)
    assert str(state.parse("buy cat driver")) == "buy drill"


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({"crew": {"forger": {"name": "F", "price": 1}}}, "house.crew.forger.effect is missing"),
        ({"crew": {"kh": FORGER}}, "In house.crew, the id 'kh'"),
        ({"tools": {"cat": DRILL}}, "'cat' twice: see house.tools.cat"),
        (
            {"crew": {"forger": FORGER | {"effect": {"slips": 1, "when": {"par": "past"}}}}},
            "house.crew.forger.effect.slips holds for the whole crack",
        ),
    ],
)
def test_a_refusal_names_the_key(house, words):
    with pytest.raises(pipsmith.BadOption, match=words):
        new(house)


def steady_s_choice(effect, price, rival="driver"):
    state = new({"crew": {"forger": FORGER | {"effect": effect, "price": price}}})
    state = replace(state, phase="fence", job=4, cut=200, offers=("forger", rival))
    return str(GAME.bot("steady")(state, Random(0)))


def test_steady_recruits_by_the_effect_and_not_the_price():
    assert steady_s_choice({"hand_add": 2}, price=0) == "buy forger"
    assert steady_s_choice({"exact_add": 1}, price=150) == "buy driver"
    assert steady_s_choice({"band_add": -1}, price=150, rival="electrician").startswith("burn")


def test_steady_keeps_a_member_whose_effect_was_improved():
    def falls(house):
        state = replace(new(house), phase="fall", rail=(Hired("muscle"), Hired("driver")))
        return str(GAME.bot("steady")(state, Random(0)))

    assert falls({}) == "fall muscle"
    assert falls({"crew": {"muscle": {"effect": {"hand_add": 1}}}}) == "fall driver"


def test_a_run_with_added_entries_replays_from_its_record(tmp_path):
    match = pipsmith.Match("lockwork", edition=2, seed=1, house=TINY | ADDED | ALL_ON_OFFER)
    while match.state.actor is not None:
        match.play(GAME.bot("steady")(match.state, Random(0)))
    assert "buy forger" in map(str, match.moves)
    match.save(tmp_path / "run.json")
    assert pipsmith.load(tmp_path / "run.json").state == match.state


@pytest.mark.slow
def test_the_lab_has_figures_for_added_entries():
    house = TINY | ADDED | ALL_ON_OFFER
    result = simulate("lockwork", edition=2, house=house, bots="steady", games=10, seed=1)
    assert result.figures["item.forger.bought"].value > 0.5


@pytest.mark.slow
def test_the_coach_sees_what_an_added_member_is_worth():
    assert str(GAME.bot("best")(at_the_fence(), Random(0))) in ("buy forger", "buy drill")


def test_an_environment_has_actions_for_added_entries():
    usual, env = (SoloEnv("lockwork", edition=2, house=house) for house in ({}, ADDED))
    assert set(env.actions) - set(usual.actions) == {
        *(f"{verb} forger" for verb in ("buy", "fall", "dismiss")),
        *(f"{verb} drill" for verb in ("buy", "use", "burn")),
    }
    assert env.observation_space.contains(env.reset(seed=1)[0])


def test_the_ready_made_houses_are_a_short_run_and_one_more_member():
    short, forger = (
        new(house_changes(GAME, name, edition=2)).house for name in ("short-run", "forger")
    )
    assert short.last_job == 4
    assert forger.crew[:-1] == new({}).house.crew
    assert forger.crew[-1].text == "Calling it on a face card pays 30 more."
    assert {house.edition for house in ready_made(GAME).values()} == {2}
