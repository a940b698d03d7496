"""An entry's text follows what it does."""

from dataclasses import replace
from random import Random

import pytest

import pipsmith
from pipsmith.core.house_rules import house_rules
from pipsmith.core.keys import keys
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.catalogue import Condition, by_id
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.crack import CALL
from pipsmith.games.lockwork.rules.effect_texts import effect_text
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.run import Hired
from pipsmith.games.lockwork.rules.run_texts import feat_text

LISTS = ("crew", "tools", "complications", "loadouts", "feats")
FIVEFOLD = {"effect": {"first_card_times": 5}}
FIVEFOLD_TEXT = "Your opening card on each dial counts 5 times."
editions = pytest.mark.parametrize("edition", [1, 2])


def texts(edition=2, **changes):
    house = pipsmith.new("lockwork", edition=edition, house=changes).house
    return {entry.id: entry.text for table in LISTS for entry in getattr(house, table)}


def published(edition=2):
    return {row["id"]: row["text"] for table in LISTS for row in GAME.tables(edition)[table]}


def added(effect, lasts=None, **more):
    entry = {"name": "Ours", "price": 1, "effect": effect, **more}
    table = {"tools": {"ours": entry | {"lasts": lasts}}} if lasts else {"crew": {"ours": entry}}
    return texts(**table)["ours"]


@editions
def test_the_published_texts_stay_under_other_changes(edition):
    assert texts(edition) == published(edition)
    assert texts(edition, crew={"muscle": {"price": 1}}, links={"twin": 9}) == published(edition)


@editions
def test_only_the_text_of_the_changed_effect_follows(edition):
    expected = published(edition) | {"muscle": FIVEFOLD_TEXT}
    assert texts(edition, crew={"muscle": FIVEFOLD}) == expected


@editions
def test_a_text_follows_in_a_whole_house_and_in_a_copied_entry(edition):
    tables = GAME.tables(edition)
    muscle = tables["crew"][0] | FIVEFOLD
    tables["crew"] = [muscle, *tables["crew"][1:], muscle | {"id": "bruiser"}]
    followed = texts(edition, **tables)
    assert followed["muscle"] == followed["bruiser"] == FIVEFOLD_TEXT


def test_the_other_edition_s_effect_does_not_keep_this_one_s_text():
    text = texts(crew={"lookout": {"effect": {"gap_add": 5}}})["lookout"]
    assert text == "The alarm line starts 5 further away."


def test_a_designer_s_own_text_is_kept():
    assert texts(crew={"muscle": FIVEFOLD | {"text": "Hits hard."}})["muscle"] == "Hits hard."


def test_a_tool_s_text_follows_how_long_it_lasts():
    text = texts(tools={"chalk": {"lasts": "crack"}})["chalk"]
    assert text == "For the rest of this crack, every card counts double."


def test_the_house_rules_tell_a_changed_entry_by_its_text():
    (change,) = house_rules(GAME.set_up({"house": {"crew": {"muscle": FIVEFOLD}}}, 2))
    assert (change.title, change.value) == ("The Muscle", FIVEFOLD_TEXT)


def test_a_loadout_s_text_follows_its_crew_and_its_deck():
    pair = texts(loadouts={"old-firm": {"crew": ["cat", "muscle"]}})["old-firm"]
    assert pair == "A crew of 2, and 52 cards: A–K in every suit."
    deck = {"hearts": [1, 1], "tools": ["shim", "shim"]}
    assert texts(loadouts={"old-firm": {"deck": deck}})["old-firm"] == (
        "A crew of 3, and 43 cards: A–K in spades, clubs and diamonds, 2 each of A in hearts, "
        "Shim ×2."
    )


def test_a_loadout_stops_telling_of_a_skill_that_is_gone():
    richer, idle = (texts(crew={"tinker": {"effect": {"tool_cut": cut}}}) for cut in (20, 0))
    assert richer["workshop"] == published()["workshop"]
    assert idle["workshop"].startswith("A crew of 2, and 44 cards")


def test_a_feat_s_text_follows_its_condition_and_the_length_of_the_run():
    text = texts(feats={"long-con": {"condition": {"chain_at_least": 6}}})["long-con"]
    assert text == "Call a dial with a chain of 6 or more."
    jobs = {key: [3] * 12 for key in ("dials", "number_from", "band", "gap")}
    assert texts(jobs=jobs)["overtime"] == "Open a vault on job 12 or later."


@pytest.mark.parametrize(
    ("effect", "lasts", "text"),
    [
        ({}, None, "It does nothing."),
        ({"start_add": -5}, None, "Every dial starts 5 lower."),
        ({"hand_add": -1, "par_add": 1}, None, "Par is 1 turn longer. You hold 1 card fewer."),
        ({"link": "step", "multiplier": 4}, None, "Adds the link Step: ranks one apart, ×4."),
        ({"link": "twin", "multiplier": 5}, None, "A Twin link is at least ×5."),
        ({"link": "wild", "multiplier": 3}, "card", "Your next card links to any card, ×3."),
        ({"red_goes_up": True, "reverse": True}, None, "Every card turns the dial down."),
        ({"chain_extra_percent": 200}, None, "The chain pays triple."),
        ({"standing_add": 9}, "card", "Until your next card, a call pays 9 more."),
        (
            {"band_add": -1, "chain_extra_percent": 50},
            "crack",
            "For the rest of this crack, the band is 1 narrower on each side and the chain pays "
            "50% more.",
        ),
        (
            {"value_times": 2, "when": {"rank_at_most": 5, "link": "any"}},
            "card",
            "If your next card is 5 or less and links, it counts double.",
        ),
        (
            {"card_drift": -3, "when": {"rank_at_least": 8, "rank_at_most": 8, "suit": "clubs"}},
            None,
            "An 8 of clubs jolts the dial down 3 after its move.",
        ),
        (
            {"chain_add": 2, "when": {"link": "twin", "par": "past", "chain_at_least": 3}},
            None,
            "Past par and on a chain of 3 or more, a card that makes a Twin link counts as 3 links "
            "of the chain.",
        ),
        (
            {"exact_add": 7, "when": {"colour": "red", "rank_at_least": 12}},
            None,
            "If the line ends on a red card from Queen to King, calling it exactly on the number "
            "pays 7 more.",
        ),
    ],
)
def test_an_effect_is_told_in_plain_sentences(effect, lasts, text):
    assert added(effect, lasts) == text


def some_values(key):
    values = key.choices or ([True] if key.holds is bool else (-4, 4, 5))
    return [it for it in values if key.choices or key.bounds.low <= it <= key.bounds.high]


def variants(base, leaving_out=()):
    """The base, and then with each key in turn at several values."""
    changed = (key for key in keys(type(base)).values() if key.name not in leaving_out)
    return {base, *(replace(base, **{key.name: it}) for key in changed for it in some_values(key))}


@pytest.mark.parametrize("lasts", [None, "card", "crack"])
def test_no_two_keys_values_or_conditions_read_alike(lasts):
    effects = variants(Effect(link="step"), ["when"])
    for does in ("value_times", "standing_add", "tool_cut"):
        effects |= {Effect(**{does: 2}, when=when) for when in variants(When())}
    assert len({effect_text(effect, lasts) for effect in effects}) == len(effects) > 100


def test_no_two_feats_read_alike():
    conditions = variants(Condition("vault"))
    assert len({feat_text(condition, 8) for condition in conditions}) == len(conditions) > 20


@pytest.mark.parametrize("condition", [{"heat_at_least": 6}, {"job_at_least": 9}])
def test_a_feat_beyond_the_run_says_so(condition):
    assert feat_text(Condition("win", **condition), 8).startswith("It cannot be earned")


IDLE = [
    ({"multiplier": 3}, None, "It adds no link"),
    ({"start_add": 3}, "crack", "too late"),
    ({"gap_add": 3}, "card", "gone before the alarm"),
    ({"alarm_never_stops": True}, "card", "gone before the alarm"),
    ({"value_times": 2, "when": {"suit": "spades", "colour": "red"}}, None, "never be met"),
    ({"value_times": 2, "when": {"link": "court", "rank_at_most": 9}}, None, "never be met"),
    ({"first_card_times": 2, "when": {"link": "any"}}, None, "the opening card"),
    ({"unlinked_times": 2, "when": {"link": "twin"}}, None, "makes no link"),
    ({"chain_add": 1, "when": {"link": "none"}}, None, "a card that links"),
    ({"face_value": 1, "when": {"rank_at_most": 10}}, None, "every face card"),
    ({"red_goes_up": True, "when": {"suit": "clubs"}}, None, "every red card"),
    ({"spare_turn_cut": 1, "when": {"par": "past"}}, None, "turn to spare"),
    ({"tool_cut": 1, "when": {"link": "none", "chain_at_least": 1}}, None, "has no chain"),
]


@pytest.mark.parametrize(("effect", "lasts", "reason"), IDLE)
def test_a_key_that_can_do_nothing_says_why(effect, lasts, reason):
    text = added(effect, lasts)
    assert text.startswith("It does nothing. (")
    assert reason in text


def test_an_idle_key_is_told_once_after_a_designer_s_own_words():
    crew = {"cat": {"text": "Purrs.", "effect": {"multiplier": 2}}}
    house = replace(pipsmith.new("lockwork", house={"crew": crew}).house)
    assert by_id(house.crew)["cat"].text == (
        "Purrs. (Part of its effect does nothing: it adds no link to multiply.)"
    )


def random_cracks(effect, lasts):
    """All that happens in some cracks played at random, with an entry that has this effect."""
    entry = {"name": "Ours", "price": 1, "effect": effect}
    tools = {"tools": {"ours": entry | {"lasts": lasts}}}
    house = pipsmith.new("lockwork", house=tools if lasts else {"crew": {"ours": entry}})
    run = replace(house, deck=house.deck + ("ours",) * 20 * bool(lasts))
    run = replace(run, rail=(Hired("socialite"), Hired("cat" if lasts else "ours")))
    random, seen = Random(1), []
    for _ in range(25):
        crack = run.crack_at(20)
        while not crack.failed and crack.turns < 12:
            crack = crack.draw(tuple(random.sample(crack.deck, crack.to_draw)))
            crack = crack.turn(random.choice([it for it in crack.moves() if it != CALL]))
            exact = replace(crack, dial=crack.number)
            seen.append((crack.dial, crack.chain, crack.tripped, run.payout(exact)))
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(("effect", "lasts"), [each[:2] for each in IDLE])
def test_the_rules_agree_that_such_a_key_does_nothing(effect, lasts):
    nothing = random_cracks({}, lasts)
    assert random_cracks(effect, lasts) == nothing != random_cracks({"card_drift": 1}, lasts)
