"""What a small slip in the rules would change, and the other tests would not see."""

import pytest

import pipsmith
from pipsmith.games.lockwork.rules.cards import pictured
from pipsmith.games.lockwork.rules.effects import Effect, together
from tests.games.lockwork.heist import before, crack, deal, dial, easy, go, moved
from tests.games.script import objection, story, told

ONE_JOB = {"dials": [1], "number_from": [2], "number_spread": 0, "band": [2], "gap": [2]}
NO_SUITS = {"spades": [], "clubs": [], "hearts": [], "diamonds": []}


def loadout(**changes):
    return {"old-firm": changes}


def entry(name, **more):
    return {"id": name, "name": "Ours", "text": "", **more}


def kinds(state):
    return [event.kind for event in state.events]


def test_a_ten_is_pictured_with_both_digits():
    assert pictured("10S") == "10♠"


def test_the_motion_sensor_stills_a_jack_but_not_a_ten():
    assert [moved(f"play {card}", under="motion-sensor") for card in ("10S", "JS")] == [10, 0]


def test_a_hand_never_shrinks_below_one_card():
    assert len(crack(deal(dial(under="blackout", limits={"hand": 1})))["hand"]) == 1


def test_effects_add_up_and_the_strictest_limit_holds():
    one = Effect(gap_add=1, par_add=1, exact_add=1, slips=1, face_value=3, deal_par_plus=3)
    other = Effect(gap_add=2, par_add=2, exact_add=2, slips=2, face_value=5, deal_par_plus=5)
    assert together(one, other) == Effect(
        gap_add=3, par_add=3, exact_add=3, slips=3, face_value=3, deal_par_plus=3
    )


def test_a_link_with_no_multiplier_only_grows_the_chain():
    complications = [entry("ours", effect={"link": "step"})]
    state = dial("play 4S; play 5C", under="ours", complications=complications)
    assert (crack(state)["dial"], crack(state)["chain"]) == (9, 1)


def test_landing_on_the_alarm_line_is_an_ordinary_trip():
    state = dial("play 10S", number=3, band=2, gap=5)
    assert told(state).endswith("The alarm trips!")


def test_a_dial_that_the_line_falls_onto_is_in_the_alarm_zone_but_not_tripped():
    state = dial("play 9S; use chalk; use mirror; use crowbar", number=3, band=2, gap=5)
    assert [crack(state)[key] for key in ("dial", "alarm", "zone")] == [9, 9, "alarm"]
    assert state.view()["phase"] != "fall"


def test_a_trip_under_a_line_that_has_fallen_through_the_band_is_in_the_alarm_zone():
    script = "play AH; play 2D; play 3H; play 4D; play 5H; play 6D; play 7H"
    state = dial(script, number=20, band=1, gap=2, under="dragnet")
    assert crack(state)["dial"] < crack(state)["alarm"]
    assert (state.view()["phase"], crack(state)["zone"]) == ("fall", "alarm")


def test_each_try_at_each_dial_has_a_stream_of_its_own():
    jobs = ONE_JOB | {"dials": [2]}
    state, streams = easy(jobs=jobs), []
    for script in ("draw 2", "play 10S; fall cat", "call; draw 2", "play 10S; fall locksmith"):
        state = go(state, script)
        streams.append(state.chance().stream)
    assert streams == ["crack 1.1.1", "crack 1.1.2", "crack 1.2.1", "crack 1.2.2"]


def test_drawing_slipping_and_the_fence_are_told():
    state = easy(rich=True, fence={"burn_price": 7}).play("draw 2")
    assert story(state, "draw AS 2S 3S 4S 5S; slip 2S") == [
        "Player 1 draws A♠, 2♠, 3♠, 4♠ and 5♠.",
        "Player 1 slips 2♠ into the line.",
    ]
    state = go(state, "call; draw ratchet")
    assert told(state) == "Job 2 has a complication: Ratchet."
    assert kinds(deal(state)) == ["offered"]
    assert told(go(state, "burn 2S")) == "Player 1 burns 2♠ for 7."


def test_a_complication_ends_with_its_job():
    assert before(3, easy()).view()["complication"] is None


def test_retiring_is_told_and_ends_the_same_whatever_was_on_offer():
    fence = go(easy(jobs=ONE_JOB, rich=True), "call; burn 2S")
    state = fence.play("retire")
    assert told(state) == f"Player 1 retires with a score of {fence.view()['score']}."
    assert (state.actor, state.players, state.offers, state.burns) == (None, 1, (), 0)


def test_the_starting_crew_cost_nothing_so_even_a_full_refund_is_nothing():
    assert set(easy(fence={"refund_percent": 100}).view()["refunds"]) == {0}


def test_the_first_vault_can_be_all_exact():
    feats = [entry("ours", condition={"when": "vault", "all_exact": True})]
    state = easy(
        feats=feats, loadouts=[entry("old-firm", crew=["muscle"], deck={"spades": [1] * 20})]
    )
    assert go(state, "play AS; call").view()["feats"] == ["ours"]


def test_a_deck_holds_five_hundred_cards():
    deck = dict.fromkeys(NO_SUITS, [2] * 100) | {"tools": ["chalk"] * 99}
    stock = {"card_offers": 2, "card_suits": ["spades"], "card_ranks": [12, 13]}
    state = go(easy(rich=True, loadouts=loadout(deck=deck), fence=stock), "call; buy KS")
    assert objection(state, "buy QS") == "a deck holds at most 500 cards"


def test_a_move_that_names_no_card_is_not_said_to_name_a_missing_one():
    assert objection(deal(easy()), pipsmith.Move("play")) is None


def test_a_designer_s_entry_is_not_published_and_its_id_may_begin_with_the():
    loadouts = [entry("the-gang", crew=["cat"], deck={"spades": [1] * 20})]
    state = pipsmith.new("lockwork", loadout="the-gang", house={"loadouts": loadouts})
    assert (state.loadout.id, state.loadout.published) == ("the-gang", False)


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({"jobs": {"dials": [], "number_from": [], "band": [], "gap": []}}, "one entry a job"),
        ({"complications": [entry("Two Words", effect={})]}, "small letters"),
        ({"loadouts": loadout(opened_by="nothing")}, "opened_by names 'nothing'"),
        ({"loadouts": loadout(deck=NO_SUITS | {"tools": ["chalk"] * 20})}, "playing cards"),
    ],
)
def test_a_house_that_cannot_be_played_is_refused(house, words):
    with pytest.raises(pipsmith.BadOption, match=words):
        pipsmith.new("lockwork", house=house)
