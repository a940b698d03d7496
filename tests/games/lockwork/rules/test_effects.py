"""Every tool, crew member and complication, alone and together."""

import pytest

from tests.games.lockwork.heist import crack, deal, dial, go, moved
from tests.games.script import legal, refusal, told

CARD_TOOLS = ["crowbar", "chalk", "mirror", "wax-impression"]


def failed(state):
    return state.view()["phase"] == "fall"


def cards_played_out(state):
    """Use up the hand and the deck, and count the playing cards that came."""
    while not failed(state := deal(state)):
        state = state.play(state.legal_moves()[0])
    return len(crack(state)["line"])


# Tools


def test_a_tool_takes_a_turn_moves_nothing_and_is_replaced():
    state = dial("use chalk")
    view = crack(state)
    assert (view["turns"], view["dial"], view["line"], state.chance().count) == (1, 0, [], 1)
    assert "chalk" not in state.chance().pool
    assert told(state) == "Chalk is armed."


def test_a_tool_is_used_and_a_card_is_played():
    state = dial("draw chalk AS 2S 3S 4S", crew="cat", deck={"tools": ["chalk"]})
    for move in ("play chalk", "slip chalk", "use AS"):
        assert "a tool is used" in refusal(state, move)


def test_a_crowbar_doubles_an_unlinked_card_but_the_chain_still_breaks():
    view = crack(dial("play 2S; play 4S; use crowbar; play 9C"))
    assert (view["dial"], view["chain"]) == (2 + 8 + 18, 0)


def test_a_crowbar_adds_nothing_to_a_link_and_is_gone():
    assert crack(dial("play 2S; use crowbar; play 2C; play 9S"))["dial"] == 2 + 6 + 9


def test_chalk_doubles_on_top_of_a_link():
    assert moved("play 5S; use chalk; play 5C") == 30


def test_a_mirror_turns_the_dial_the_other_way():
    assert (moved("use mirror; play 9S"), moved("use mirror; play 9H")) == (-9, 9)


def test_an_unlinked_four_of_hearts_under_a_wax_impression_moves_down_eight():
    assert moved("use wax-impression; play 4H") == -8


def test_a_wax_impression_is_one_card_for_links_the_chain_and_par():
    view = crack(dial("play 2S; use wax-impression; play 4S"))
    assert (view["dial"], view["chain"], view["turns"]) == (2 + 16, 1, 3)


def test_the_alarm_is_judged_after_both_halves_of_a_wax_impression():
    # From 15, with the line at 13, the first half stops on it and the second ends below.
    script = "play 2S; play 4C; play 9S; use crowbar; use wax-impression; play AH"
    state = dial(script, number=10, band=2, gap=4)
    assert (crack(state)["dial"], crack(state)["alarm"], failed(state)) == (11, 13, False)


@pytest.mark.parametrize("tool", CARD_TOOLS)
@pytest.mark.parametrize("taken_by", ["play", "slip"])
def test_a_tool_is_armed_for_one_card_played_or_slipped(tool, taken_by):
    assert moved(f"use {tool}; {taken_by} 2H; play 9S", crew="cat") == 9


@pytest.mark.parametrize(("tool", "size"), list(zip(CARD_TOOLS, [10, 10, -5, 10], strict=True)))
def test_a_second_copy_of_an_armed_tool_adds_nothing_but_a_turn(tool, size):
    view = crack(dial(f"use {tool}; use {tool}; play 5S"))
    assert (view["dial"], view["turns"]) == (size, 3)
    assert told(dial(f"use {tool}; use {tool}")).endswith("adds nothing.")


def test_different_tools_stack():
    assert moved("use crowbar; use chalk; use mirror; use wax-impression; play 5S") == -40


def test_a_shim_widens_the_band_and_lifts_the_line_for_the_rest_of_the_crack():
    view = crack(dial("use shim; play 2S; use shim; play 5H", number=90, band=2, gap=5))
    assert (view["band"], view["alarm"]) == (4, 99)


def test_a_shim_can_bring_the_dial_into_the_band():
    assert "call" in legal(deal(dial("play 6S; use shim", number=10, band=2)))


def test_a_penlight_draws_two_and_keeps_the_hand_at_six():
    assert dial("use penlight").chance().count == 2
    assert len(crack(deal(dial("use penlight; play 2S; use penlight")))["hand"]) == 6


# Crew


def test_the_muscle_doubles_only_the_first_card_of_the_line():
    assert crack(dial("use shim; play 9S; play 2C", crew="muscle"))["dial"] == 18 + 2


def test_a_slipped_card_uses_up_the_muscle_s_place():
    assert moved("slip 2H; play 9S", crew="muscle cat") == 9


def test_the_electrician_doubles_whatever_moves_the_dial_down():
    scripts = ["play 5H", "play 5S", "use mirror; play 5H", "use mirror; play 5S"]
    assert [moved(script, crew="electrician") for script in scripts] == [-10, 5, 5, -10]


@pytest.mark.parametrize(
    ("crew", "under", "start"),
    [("inside-man", None, 10), ("cat", "guard-rotation", 8), ("inside-man", "guard-rotation", 18)],
)
def test_the_inside_man_and_guard_rotation_start_the_dial_higher(crew, under, start):
    assert crack(dial(crew=crew, under=under))["dial"] == start


def test_a_slip_takes_a_turn_moves_nothing_and_breaks_the_chain():
    view = crack(dial("play 2S; play 4S; slip 9S", crew="cat"))
    assert (view["dial"], view["chain"], view["turns"]) == (10, 0, 3)


def test_the_card_after_a_slip_links_to_the_slipped_card():
    assert moved("play 2S; slip 9H; play 9C", crew="cat") == 27


def test_a_slip_needs_the_cat_and_comes_once_a_crack():
    def can_slip(state):
        return any(move.startswith("slip") for move in legal(deal(state)))

    assert not can_slip(dial())
    assert not can_slip(dial("slip 9H", crew="cat"))
    assert can_slip(dial("slip 9H; call", crew="cat", number=1))


@pytest.mark.parametrize(
    ("member", "last", "card", "size"),
    [
        ("locksmith", "4H", "5S", 10),
        ("locksmith", "6H", "5S", 10),
        ("locksmith", "7H", "5S", 5),
        ("locksmith", "KH", "AS", 1),
        ("locksmith", "AH", "KS", 13),
        ("bookie", "6H", "9S", 27),
        ("bookie", "KH", "2S", 6),
        ("bookie", "KH", "5S", 5),
        ("socialite", "JH", "KS", 52),
        ("socialite", "10H", "JS", 11),
        ("socialite", "JH", "10S", 10),
        ("appraiser", "7H", "8S", 8),
    ],
)
def test_crew_add_the_links_step_fifteen_and_court(member, last, card, size):
    assert moved(f"play {last}; play {card}", crew=member) == size


@pytest.mark.parametrize(
    ("member", "band", "gap", "alarm", "par", "hand"),
    [
        ("appraiser", 2, 5, 97, 9, 5),
        ("lookout", 2, 10, 102, 9, 5),
        ("listener", 3, 5, 98, 9, 5),
        ("driver", 2, 5, 97, 11, 5),
        ("runner", 2, 5, 97, 9, 6),
    ],
)
def test_each_of_these_crew_changes_a_single_quantity(member, band, gap, alarm, par, hand):
    view = crack(deal(dial(number=90, band=2, gap=5, crew=member)))
    assert [view[key] for key in ("band", "gap", "alarm", "par")] == [band, gap, alarm, par]
    assert len(view["hand"]) == hand


def test_the_band_s_floor_comes_before_a_bonus():
    assert crack(dial("use shim", band=0, crew="listener"))["band"] == 1 + 1 + 2


def test_the_driver_adds_to_par_after_its_floor():
    assert crack(dial(number=10, crew="driver"))["par"] == 5


@pytest.mark.parametrize(("card", "precision"), [("9S", 8 + 8), ("8S", 4)])
def test_the_appraiser_pays_eight_more_only_on_the_number(card, precision):
    assert dial(f"play {card}; call", number=9).events[0].payout.precision == precision


# Complications


def test_under_motion_sensor_a_face_card_is_worth_nothing_but_still_links():
    view = crack(dial("play 10S; use chalk; play KS; play KH; play 2H", under="motion-sensor"))
    assert ([laid["moved"] for laid in view["line"]], view["chain"]) == ([10, 0, 0, -4], 3)


@pytest.mark.parametrize(
    ("script", "crew", "size"),
    [
        pytest.param("play 7H", "cat", -3, id="rounds the size down"),
        pytest.param("play AH", "cat", 0, id="an ace is nothing"),
        pytest.param("play 7S", "cat", 7, id="spares black"),
        pytest.param("play 7S; play 7H", "cat", -10, id="after the link"),
        pytest.param("use chalk; play 7H", "cat", -7, id="after chalk"),
        pytest.param("play 7H", "muscle", -7, id="after the muscle"),
        pytest.param("play 7H", "electrician", -6, id="before the electrician"),
        pytest.param("use wax-impression; play 7H", "cat", -6, id="before a wax impression"),
        pytest.param("use mirror; play 7S", "cat", -3, id="on mirrored black"),
        pytest.param("use mirror; play 7H", "cat", 7, id="not on mirrored red"),
    ],
)
def test_sticky_dial_halves_a_move_down(script, crew, size):
    assert moved(script, crew=crew, under="sticky-dial") == size


def test_all_seven_steps_come_in_order():
    # 3, Chalk 6, the Muscle 12, Crowbar 24, Mirror down, Sticky 12, Electrician 24, Wax 48.
    script = "use chalk; use crowbar; use mirror; use wax-impression; play 3S"
    assert moved(script, crew="muscle electrician", under="sticky-dial") == -48


@pytest.mark.parametrize(
    ("script", "crew", "under", "size"),
    [
        ("", "cat", "blackout", 2),
        ("", "runner", "blackout", 3),
        ("use penlight", "runner", "blackout", 4),
        ("use penlight", "runner", None, 7),
    ],
)
def test_blackout_takes_three_cards_and_a_hand_is_two_to_seven(script, crew, under, size):
    assert len(crack(deal(dial(script, crew=crew, under=under)))["hand"]) == size


def test_under_ratchet_red_goes_up_and_only_a_mirror_goes_down():
    scripts = ["play 5H", "play 5S", "use mirror; play 5H", "use mirror; play 5S"]
    sizes = [moved(script, crew="electrician", under="ratchet") for script in scripts]
    assert sizes == [5, 5, -10, -10]


@pytest.mark.parametrize(
    ("script", "reading"),
    [
        ("play 9S", 7),
        ("play 9H", -11),
        ("use mirror; play 9S", -11),
        ("use chalk; use wax-impression; play 9S", 34),
        ("use chalk; slip 9S", 0),
    ],
)
def test_backspring_drifts_two_for_each_card_face_up_and_is_never_multiplied(script, reading):
    assert crack(dial(script, crew="cat", under="backspring"))["dial"] == reading


def dragnet(script):
    """The band is 8 to 12, and the line 14 until par, which is 3."""
    return dial(script, number=10, band=2, gap=2, crew="cat", under="dragnet")


def stall(turns):
    return "use crowbar; " * turns


def test_under_dragnet_the_line_keeps_falling():
    assert [crack(dragnet(stall(turns)))["alarm"] for turns in (3, 4, 5, 8)] == [14, 13, 12, 9]


def test_under_dragnet_the_line_is_the_alarm_even_inside_the_band():
    state = dragnet(stall(4) + "play 6S")
    assert (crack(state)["dial"], legal(state)) == (12, ["fall cat"])
    assert not failed(dragnet(stall(4) + "play 5S"))


def test_under_dragnet_a_line_below_the_band_trips_any_card():
    assert not failed(dragnet(stall(7) + "play 5H"))
    assert failed(dragnet(stall(9) + "play 5H"))


def test_under_dragnet_the_card_s_own_turn_counts_towards_closing_the_band():
    assert failed(dragnet(stall(8) + "play 5H"))


def test_under_dragnet_a_dial_in_the_band_can_still_be_called():
    state = deal(dragnet("play 10S; " + stall(9) + "slip 2H"))
    assert crack(state)["alarm"] == 6
    assert "call" in legal(state)


@pytest.mark.parametrize(("crew", "cards"), [("cat", 9), ("driver", 11), ("runner", 9)])
def test_time_lock_deals_par_plus_six_playing_cards(crew, cards):
    reds = {"spades": [], "clubs": []}
    assert cards_played_out(dial(number=30, crew=crew, under="time-lock", deck=reds)) == cards


def test_time_lock_does_not_count_tools_and_stops_for_good():
    deck = {"spades": [], "clubs": [], "tools": ["shim", "chalk", "mirror"]}
    state = dial("draw shim chalk AH 2H 3H; use chalk", number=30, under="time-lock", deck=deck)
    state = go(state, "draw 4H; play AH; draw 5H; play 2H; draw 6H; play 3H; draw 7H; play 4H")
    state = go(state, "draw 8H; play 5H; draw 9H; use shim")
    assert (state.actor, crack(state)["hand"]) == (0, ["6H", "7H", "8H", "9H"])


def test_a_penlight_cannot_draw_past_the_time_lock():
    deck = {"spades": [], "clubs": [], "tools": ["penlight", "chalk"]}
    state = dial("draw penlight AH 2H 3H 4H", number=30, under="time-lock", deck=deck)
    state = go(state, "play AH; draw 5H; play 2H; draw 6H; play 3H; draw 7H; play 4H; draw 8H")
    state = state.play("use penlight")
    assert (state.chance().count, state.play("draw 9H").actor) == (1, 0)
    assert len(crack(go(state, "draw chalk; draw 9H"))["hand"]) == 6
