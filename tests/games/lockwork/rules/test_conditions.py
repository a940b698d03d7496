"""Edition 2's crew, tools and complications. The dial is 90 ±2, and par is 9."""

from functools import partial

import pytest

import pipsmith
from pipsmith.core.state import replace
from tests.games.lockwork import heist
from tests.games.lockwork.heist import crack

dial, moved = partial(heist.dial, edition=2), partial(heist.moved, edition=2)
NINE_TURNS = "; ".join(
    f"play {card}" for card in ["AS", "3H", "5C", "2D", "4S", "6H", "8C", "7D", "9S"]
)


def chain(script, **options):
    return crack(dial(script, **options))["chain"]


def pay(script, **options):
    """Wherever the dial is, and nowhere near the number."""
    state = dial(script, **options)
    return state.payout(replace(state.crack, dial=0))


@pytest.mark.parametrize(
    ("crew", "script", "travel", "links"),
    [
        ("painter", "play 9S; play 4C", 4, 1),
        ("painter", "play 9S; play 4S", 8, 1),
        ("painter", "play 9S; play 4H", -4, 0),
        ("pickpocket", "play 9S; play 3H", -3, 1),
        ("pickpocket", "play 9S; play 4H", -4, 0),
        ("pickpocket", "play 3H; play 9S", 9, 0),
        ("socialite", "play JH; play KS", 26, 1),
        ("digger", "play 9S; play 7S", 14, 2),
        ("digger", "play 9C; play 7C", 14, 1),
        ("digger", "play 9C; play 7S", 7, 0),
        ("watchmaker", "play 9H; play 5H", -10, 2),
        ("watchmaker", "play 9H; play 6H", -12, 1),
        ("digger watchmaker", "play 9S; play 4S", 8, 3),
        ("turncoat", "play 9H; play 6H", 12, 1),
        ("turncoat", "play 9S; play 6H", -6, 0),
        ("turncoat electrician", "play 9H; play 6H", 12, 1),
        ("turncoat electrician", "play 9H; use mirror; play 6H", -24, 1),
        ("appraiser", "play 9S; use skeleton-key; play 6H", -12, 1),
        ("appraiser", "play 9S; use skeleton-key; play 9H", -27, 1),
        ("appraiser", "use skeleton-key; play 9S", 9, 0),
        ("appraiser", "use magnet; play AS; play 7H", 7, 0),
        ("appraiser", "use magnet; play AS; play 6H", -6, 0),
    ],
)
def test_a_card_moves_and_links_as_its_crew_and_tools_say(crew, script, travel, links):
    assert (moved(script, crew=crew), chain(script, crew=crew)) == (travel, links)


def test_a_card_is_past_par_once_its_own_turn_is():
    eight_turns = NINE_TURNS.removesuffix("; play 9S")
    assert moved(f"{eight_turns}; play KH", crew="night-owl") == -13
    assert moved(f"{NINE_TURNS}; play KH", crew="night-owl") == 13
    assert moved(f"{NINE_TURNS}; play 6D", crew="night-owl") == -6
    assert moved(f"{NINE_TURNS}; play KH", crew="night-owl driver") == -13


def test_a_call_is_on_the_last_card_of_the_line_if_that_is_face_up():
    assert pay("play 9S", crew="jeweller cat").standing == 6
    assert pay("play 9H", crew="jeweller cat").standing == 6 + 14
    assert pay("play 9H; use chalk", crew="jeweller cat").standing == 6 + 14
    assert pay("play 9H; slip 4D", crew="jeweller cat").standing == 6
    assert pay("play 9S; play 4S", crew="tailor").standing == 6 + 14
    assert pay("play 9S; play 9C", crew="tailor").standing == 6


def test_extra_pay_for_the_chain_adds_up():
    spades = "; ".join(f"play {rank}S" for rank in "A234567")
    assert pay(spades.removesuffix("; play 7S"), crew="acrobat").chain == 25
    assert pay(spades, crew="acrobat gambler").chain == 33 + 16
    assert pay(f"play AH; play 2D; play 3H; {spades}", crew="acrobat gambler").chain == 33 + 49
    assert pay(f"use nitro; {spades}", crew="acrobat").chain == 33 + 49


def test_the_courier_pays_for_turns_to_spare_and_the_tinker_for_tools():
    assert pay("play AS; play 5H", crew="courier").standing == 6 + 7 * 6
    assert pay("use stopwatch", crew="courier").standing == 6 + (9 + 5 - 1) * 6
    assert pay(f"{NINE_TURNS}; play 2C", crew="courier").standing == 6
    assert pay("use shim; use shim; play AS; use chalk", crew="tinker").standing == 6 + 3 * 10


@pytest.mark.parametrize(("band", "narrowed"), [(6, 4), (2, 1)])
def test_nitro_narrows_the_band_as_far_as_the_floor(band, narrowed):
    view = crack(dial("use nitro", band=band))
    assert (view["band"], view["alarm"]) == (narrowed, 90 + narrowed + 5)


def test_slips_add_up():
    assert crack(dial("slip KH", crew="cat cleaner"))["slips"] == 3


def test_ratchet_sends_every_card_up_and_hair_trigger_those_with_no_link():
    assert moved("play 4H", under="ratchet") == 12
    assert moved("use mirror; play 4H", under="ratchet") == -12
    assert moved("play KH", under="hair-trigger") == 27
    assert moved("play 2H; play KH", under="hair-trigger") == -26


def test_a_chain_condition_reads_the_chain_before_the_card():
    house = {"crew": {"acrobat": {"effect": {"value_times": 5, "when": {"chain_at_least": 1}}}}}
    rail = {"old-firm": {"crew": ["acrobat"]}}
    first = pipsmith.new("lockwork", edition=2, house=house | {"loadouts": rail})
    line = crack(heist.go(first, "play AS; play 2S; play 3H; play 4D"))["line"]
    assert [laid["moved"] for laid in line] == [1, 4, -15, -4]


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ({"hand_add": 1, "when": {"par": "past"}}, "hand_add holds for the whole crack"),
        ({"when": {"link": "twins"}}, "when.link must be twin, smooth"),
        ({"when": {"rank_at_most": 14}}, "from 1 to 13"),
        ({"when": {"color": "red"}}, "colour"),
    ],
)
def test_a_condition_that_cannot_work_is_refused(effect, complaint):
    with pytest.raises(pipsmith.BadOption, match=complaint):
        pipsmith.new("lockwork", edition=2, house={"crew": {"muscle": {"effect": effect}}})
