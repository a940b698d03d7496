"""What a seed promises."""

import re
from hashlib import sha256

import pytest

import pipsmith
from pipsmith import Draw, Roll
from pipsmith.core.dealer import Dealer, read_seed
from tests.conformance import check_message


def number(seed, stream, count):
    return int(sha256(f"{seed}\n{stream}\n{count}".encode()).hexdigest(), 16)


def opening(seed):
    match = pipsmith.Match("lockin", seed=seed)
    match.play("roll")
    return match.moves[1].words


def test_a_die_is_the_hash_of_the_seed_the_stream_and_its_count():
    match = pipsmith.Match("lockin", seed=7)
    match.play("roll")
    match.play(match.state.legal_moves()[0])
    match.play("roll")
    dice = match.moves[1].words + match.moves[4].words
    assert dice == tuple(number(7, "dice", count) % 6 + 1 for count in range(17))


def test_a_card_is_taken_by_that_hash_from_the_sorted_pool():
    pool = sorted(rank + suit for rank in [*"A23456789JQK", "10"] for suit in "SCHD")
    hand = [pool.pop(number("zoë", "crack 1.1.1", count) % len(pool)) for count in range(5)]
    drawn = [move.words for move in pipsmith.Match("lockwork", seed="zoë").moves]
    assert drawn == [(30 + number("zoë", "numbers", 0) % 10,), tuple(hand)]


def test_the_order_of_a_pool_means_nothing():
    dealer = Dealer("7")
    assert dealer.answer(Draw(2, tuple("abcdef"))) == dealer.answer(Draw(2, tuple("fcebda")))


def test_an_answer_stands_until_its_own_stream_is_served():
    dealer, request = Dealer("7"), Roll(9, 6)
    first = dealer.answer(request)
    dealer.served(Roll(9, 6, stream="other"))
    assert dealer.answer(request) == first
    dealer.served(request)
    assert dealer.answer(request) != first


@pytest.mark.parametrize(
    ("one", "other"),
    [(7, "7"), (-7, "-7"), ("Tuesday", " tuesday "), ("zoë", "zoe\N{COMBINING DIAERESIS}")],
)
def test_a_seed_is_the_same_however_it_is_typed(one, other):
    assert opening(one) == opening(other)


@pytest.mark.parametrize("seed", ["\u22122", "\uff17", "\u2764\ufe0f", "a  b", "a\u3164"])
def test_a_printable_seed_is_never_respelled(seed):
    assert read_seed(seed) == seed


@pytest.mark.parametrize(
    ("pasted", "seed"),
    [("\u00a07\u200b", "7"), ("game\u00a0night\r\n", "game night"), ("\U0001fabf", "\U0001fabf")],
)
def test_a_seed_may_be_pasted_with_what_does_not_show(pasted, seed):
    assert read_seed(pasted) == seed


def test_different_seeds_deal_differently_and_zero_is_a_seed():
    assert len({opening(seed) for seed in (0, 0, 1, -1, "one", 2**128)}) == 5


def test_an_unchosen_seed_is_128_random_bits():
    assert re.fullmatch("[0-9a-f]{32}", read_seed(None))
    assert read_seed(None) != read_seed(None)


@pytest.mark.parametrize(
    "seed",
    ["", "  ", "a\nb", "x" * 101, "\ud800", 1.5, True, [7], b"7", 10**5000],
    ids=range(10),
)
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(pipsmith.BadOption, match="A seed is a whole number or a word") as caught:
        pipsmith.Match("lockin", seed=seed)
    check_message(caught.value)


def test_a_refused_move_changes_neither_the_match_nor_what_is_dealt_next():
    match = pipsmith.Match("lockin", seed=7)
    with pytest.raises(pipsmith.IllegalMove):
        match.play("stop")
    assert (match.state, match.moves) == (pipsmith.new("lockin"), ())
    match.play("roll")
    assert match.moves[1].words == opening(7)


def vaults_met(seed, falls):
    """What eight jobs show a player who plays on until `falls` have fallen, and then only calls."""
    house = {
        "jobs": {"number_from": [8] * 8, "band": [17] * 8, "gap": [2] * 8},
        "fence": {"crew_offers": 0},
    }
    match, met = pipsmith.Match("lockwork", seed=seed, house=house), {}
    while (view := match.state.view())["job"] <= 8:
        moves = match.state.legal_moves()
        if crack := view["crack"]:
            dial = (crack["number"], view["complication"], crack["hand"])
            met.setdefault((view["job"], view["cracked"]), dial)
            match.play(moves[0] if len(view["fallen"]) < falls else "call")
        else:
            met[view["job"]] = view["fence"]["offers"]
            match.play("leave")
    assert len(view["fallen"]) == falls
    return met


@pytest.mark.parametrize("seed", [1, "tuesday"])
def test_two_lockwork_runs_on_one_seed_meet_the_same_vaults_whatever_they_play(seed):
    met = vaults_met(seed, falls=0)
    assert len(met) == 24 + 7
    assert vaults_met(seed, falls=2) == met
    assert vaults_met("another", falls=0) != met


def test_shopping_does_not_change_the_numbers_or_the_complications():
    house = {"jobs": {"band": [400] * 8}, "cut": {"standing": 500}}
    met = []
    for choice in (0, -1):
        match, dials = pipsmith.Match("lockwork", seed=3, house=house), []
        while (view := match.state.view())["job"] <= 8:
            if view["crack"]:
                dials.append((view["crack"]["number"], view["complication"]))
            match.play("call" if view["crack"] else match.state.legal_moves()[choice])
        met.append((dials, len(view["crew"])))
    assert met == [(met[1][0], 5), (met[0][0], 3)]


def test_a_retry_is_dealt_a_new_hand():
    match = pipsmith.Match("lockwork", seed=1)
    first = match.state.view()["crack"]["hand"]
    while not match.state.view()["fallen"]:
        match.play(match.state.legal_moves()[0])
    assert match.state.view()["crack"]["hand"] != first
