"""Cards, links, zones, par and the alarm."""

import pytest

import pipsmith
from tests.games.lockwork.heist import crack, deal, dial, go, moved
from tests.games.script import legal, refusal, told

TEN_CARDS = {"spades": [1, 2, 3, 4, 5], "clubs": [], "hearts": [1, 2, 3, 4, 5], "diamonds": []}


def link(script, **options):
    return crack(dial(script, **options))["line"][-1]["link"]


def failed(state):
    return state.view()["phase"] == "fall"


def test_the_number_is_drawn_on_reaching_the_dial_and_then_the_hand():
    state = pipsmith.new("lockwork")
    assert (state.chance(), crack(state)) == (pipsmith.Draw(1, tuple(range(30, 40))), None)
    state = state.play("draw 37")
    assert (state.chance().count, len(set(state.chance().pool))) == (5, 52)
    view = crack(state.play("draw KH 10S 2C 2D AS"))
    expected = {"number": 37, "band": 7, "gap": 6, "alarm": 50, "par": 4, "turns": 0, "dial": 0}
    assert {key: view[key] for key in expected} == expected
    assert sorted(view["hand"]) == ["10S", "2C", "2D", "AS", "KH"]


def test_the_hand_is_topped_up_from_what_is_left():
    state = dial("draw KH 10S 2C 2D AS; play KH")
    assert (state.chance().count, len(state.chance().pool)) == (1, 47)
    assert "not there" in refusal(state, "draw KH")


def test_only_a_card_in_the_hand_can_be_played():
    assert "not in your hand" in refusal(dial("draw KH 10S 2C 2D AS"), "play KS")


@pytest.mark.parametrize(
    ("card", "reading"), [("AS", 1), ("JC", 11), ("QS", 12), ("KH", -13), ("10D", -10)]
)
def test_black_turns_the_dial_up_and_red_down_even_below_zero(card, reading):
    state = dial(f"play {card}")
    assert (crack(state)["dial"], failed(state)) == (reading, False)


def test_a_red_king_that_makes_a_twin_moves_the_dial_down_thirty_nine():
    assert moved("play KS; play KH") == -39


def test_smooth_is_the_same_suit_doubled_and_the_same_colour_is_nothing():
    assert (link("play 2S; play 9S"), moved("play 2S; play 9S")) == ("smooth", 18)
    assert (link("play 2S; play 9C"), moved("play 2S; play 9C")) == (None, 9)


def test_a_card_links_only_to_the_one_just_before():
    assert link("play 9S; play 2H; play 9C") is None


def test_a_duplicate_is_a_twin_and_only_that_link_fires():
    state = dial("play 5S; play 5S", deck={"spades": [5, 5]})
    assert (crack(state)["dial"], crack(state)["chain"]) == (5 + 15, 1)


@pytest.mark.parametrize(
    ("script", "crew", "fired", "size"),
    [
        ("play 7S; play 8S", "locksmith", "smooth", 16),
        ("play 7S; play 8S", "locksmith bookie", "fifteen", 24),
        ("play QH; play QS", "socialite", "court", 48),
        ("play JS; play QS", "locksmith socialite", "court", 48),
    ],
)
def test_the_highest_link_fires_and_smooth_beats_an_equal_crew_link(script, crew, fired, size):
    assert (link(script, crew=crew), moved(script, crew=crew)) == (fired, size)


def test_a_tie_goes_to_twin_before_smooth_and_before_crew():
    twice = {"spades": [5, 5]}
    assert link("play 5S; play 5S", deck=twice, links={"smooth": 3}) == "twin"
    assert link("play QH; play QS", crew="socialite", links={"twin": 4}) == "twin"


@pytest.mark.parametrize(
    ("rail", "fired"), [(["locksmith", "bookie"], "step"), (["bookie", "locksmith"], "fifteen")]
)
def test_a_tie_between_crew_goes_to_the_left_of_the_rail(rail, fired):
    house = {
        "crew": {"locksmith": {"effect": {"multiplier": 3}}},
        "loadouts": {"old-firm": {"crew": rail}},
    }
    state = go(pipsmith.new("lockwork", house=house), "play 7H; play 8S")
    assert crack(state)["line"][-1]["link"] == fired


def test_two_sources_of_one_link_give_the_higher_multiplier():
    house = {"crew": {"cat": {"effect": {"link": "step", "multiplier": 5}}}}
    state = go(pipsmith.new("lockwork", house=house), "play 2H; play 3S")
    assert (crack(state)["line"][-1]["moved"], crack(state)["chain"]) == (15, 1)


def test_the_chain_counts_links_in_a_row():
    state, chains = dial(), []
    for card in ("2S", "4S", "4H", "9H", "2C", "5C"):
        state = go(state, f"play {card}")
        chains.append(crack(state)["chain"])
    assert chains == [0, 1, 2, 3, 0, 1]


def test_links_and_the_chain_look_past_a_tool():
    view = crack(dial("play 2S; play 4S; use shim; play 6S"))
    assert (view["dial"], view["chain"], view["turns"], len(view["line"])) == (22, 2, 4, 3)


@pytest.mark.parametrize(
    ("card", "zone"),
    [("4S", "under"), ("5S", "in"), ("9S", "in"), ("10S", "danger"), ("JS", "danger")],
)
def test_the_band_includes_its_ends_and_only_there_can_you_call(card, zone):
    state = deal(dial(f"play {card}", number=7, band=2, gap=3))
    assert (crack(state)["zone"], "call" in legal(state)) == (zone, zone == "in")


@pytest.mark.parametrize("card", ["QS", "KS"])
def test_the_alarm_trips_on_or_past_its_line(card):
    state = dial(f"play {card}", number=7, band=2, gap=3)
    assert (crack(state)["zone"], legal(state)) == ("alarm", ["fall appraiser"])


def test_a_dial_can_be_called_before_any_card():
    assert "call" in legal(deal(dial(number=2, band=2)))
    assert "outside the band" in refusal(deal(dial(number=3, band=2)), "call")


@pytest.mark.parametrize(("number", "par"), [(5, 3), (34, 3), (35, 4), (44, 4), (45, 5), (129, 13)])
def test_par_is_a_tenth_of_the_number_and_at_least_three(number, par):
    assert crack(dial(number=number))["par"] == par


def test_each_turn_past_par_lowers_the_line_until_it_is_one_above_the_band():
    state, lines = dial(number=30, band=2, gap=4), []
    for card in ("AH", "2D", "3H", "4D", "5H", "6D", "7H", "8D"):
        state = go(state, f"play {card}")
        lines.append(crack(state)["alarm"])
    assert lines == [36, 36, 36, 35, 34, 33, 33, 33]


def test_the_alarm_is_judged_against_the_line_that_counts_the_card_s_own_turn():
    # Both end on 15, under a line that starts at 16.
    options = {"number": 10, "band": 2, "gap": 4}
    assert not failed(dial("play 2S; play 4C; play 9S", **options))
    assert failed(dial("play 2S; play 4C; play AS; play 8C", **options))


@pytest.mark.parametrize("move", ["use crowbar", "slip 5H"])
def test_neither_a_tool_nor_a_slip_trips_the_line_that_comes_down_on_the_dial(move):
    state = dial(f"play 2S; play 4C; play 9S; {move}", number=10, band=2, gap=4, crew="cat")
    assert (crack(state)["dial"], crack(state)["alarm"], failed(state)) == (15, 15, False)


def test_the_next_card_must_then_end_below_the_line():
    state = dial("play 2S; play 4C; play 9S; slip 5H", number=10, band=2, gap=4, crew="cat")
    assert failed(go(state, "play AD"))
    assert not failed(go(state, "play 2D"))


def test_a_card_worth_nothing_trips_it_too():
    script = "play 2S; play 4C; play 9S; play KH"
    assert failed(dial(script, number=10, band=2, gap=4, under="motion-sensor"))


EVERY_CARD = "; ".join(
    f"play {rank}{suit}" for rank, suit in zip("A2345" * 2, "SH" * 5, strict=True)
)


def test_an_empty_hand_outside_the_band_fails():
    state = dial(EVERY_CARD, deck=TEN_CARDS)
    assert failed(state)
    assert told(state).endswith("The hand is empty, outside the band.")


def test_an_empty_hand_inside_the_band_leaves_only_the_call():
    assert legal(dial(EVERY_CARD, deck=TEN_CARDS, number=5, band=5)) == ["call"]


def test_a_new_dial_clears_the_line_the_turns_the_chain_and_the_tools():
    state = dial("use shim; play 2S; play 4S; use chalk; call; draw 10", number=10)
    assert len(state.chance().pool) == 54
    view = crack(state)
    assert [view[key] for key in ("dial", "turns", "chain", "band")] == [0, 0, 0, 2]
    assert view["line"] == view["tools"] == []


def test_events_tell_a_crack():
    assert told(dial(number=30)) == "Job 2, dial 1 of 2: the number is 30."
    assert told(dial("play 4S; play KS", number=30)) == "K♠, Smooth ×2: up 26 to 30, in the band."
    assert told(dial("play KS; play KC", number=30)) == "K♣, Twin ×3: up 39 to 52. The alarm trips!"
    assert told(dial("play AH; play 2D; play 3H; play 4D", number=30)) == (
        "4♦: down 4 to -10. Past par, the alarm line falls to 36."
    )


def test_a_shim_past_par_is_not_told_as_the_line_falling():
    state = dial("play AH; play 2D; play 3H; use shim", number=30, band=2, gap=5)
    assert (crack(state)["alarm"], told(state)) == (38, "Shim is in force.")
