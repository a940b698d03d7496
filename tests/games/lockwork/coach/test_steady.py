"""The bot that plans two cards and shops by rules of thumb."""

from collections import Counter
from random import Random

import pytest

import pipsmith
from pipsmith.core.coverage import keys_of
from pipsmith.core.keys import keys
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach import worth
from pipsmith.games.lockwork.coach.bots import HABITS
from pipsmith.games.lockwork.coach.worth import worths
from pipsmith.games.lockwork.lab.statistics import trial_bot
from pipsmith.games.lockwork.rules.effects import LINK_KEYS, Effect
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.run import Hired
from tests.games.lockwork.heist import deal, dial

STEADY, CASUAL = GAME.bot("steady"), GAME.bot("casual")


def choice(state, bot=STEADY):
    return str(bot(state, Random(0)))


def holding(reading, hand, **options):
    state = deal(dial("play 9D", edition=2, **options))
    return replace(state, crack=replace(state.crack, dial=reading, hand=tuple(hand.split())))


def at_fence(offers, cut, crew="muscle cat locksmith", **fields):
    rail, first = tuple(map(Hired, crew.split())), pipsmith.new("lockwork", edition=2)
    here = {"offers": tuple(offers.split()), "cut": cut, "rail": rail, "complication": "dragnet"}
    return replace(first, phase="fence", job=4, **here | fields)


def test_it_goes_back_to_set_up_a_twin_where_casual_takes_the_nearest():
    state = holding(80, "5H 5S 7C")
    assert (choice(state), choice(state, CASUAL)) == ("play 5H", "play 7C")


def test_it_calls_unless_two_cards_pay_more():
    assert choice(holding(89, "KS 6H")) == "call"
    assert choice(holding(92, "KS 2H")) == "play 2H"


def test_it_keeps_its_slip_for_a_card_that_hurts():
    assert choice(holding(20, "KH QD JH", crew="cat")).startswith("slip")
    assert choice(holding(20, "KS 2H 4C 8C", crew="cat")).startswith("play")


def test_it_sets_a_lasting_tool_to_work_but_not_one_that_narrows_the_band():
    assert choice(holding(20, "KS QS shim")) == "use shim"
    assert choice(holding(20, "KS QS nitro")).startswith("play")


def test_it_recruits_first_and_makes_room_only_for_a_clear_gain():
    assert choice(at_fence("driver painter chalk", 150)) == "buy painter"
    full = "muscle cat locksmith runner gambler"
    assert choice(at_fence("painter", 150, full)) == "dismiss muscle"
    assert choice(at_fence("socialite", 100, full)) == "burn KH"
    assert choice(at_fence("electrician", 30)) != "buy electrician"
    assert choice(at_fence("electrician", 30, "cat")) == "buy electrician"


def test_it_passes_over_a_member_whose_condition_its_deck_cannot_meet():
    clubs = tuple(f"{rank}C" for rank in range(2, 11)) * 2
    assert choice(at_fence("digger driver", 100, deck=clubs)) == "buy driver"


def test_it_lets_the_least_useful_member_fall():
    state = at_fence("", 0, "painter electrician cat")
    assert choice(replace(state, phase="fall")) == "fall electrician"


def runs(bot, count, **options):
    for seed in range(count):
        match = pipsmith.Match("lockwork", seed=seed, **options)
        while match.state.actor is not None:
            match.play(bot(match.state, Random(0)))
        yield match


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
def test_it_outscores_casual_and_buys_a_little_of_everything(edition):
    steady, casual = (list(runs(bot, 6, edition=edition)) for bot in (STEADY, CASUAL))
    assert all(match.state.won for match in steady[:2])
    assert sum(it.state.score for it in steady) > 1.2 * sum(it.state.score for it in casual)
    house = steady[0].state.house
    bought = [move.words[0] for match in steady for move in match.moves if move.verb == "buy"]
    kinds = Counter("crew" if it in house.members else it in house.gear for it in bought)
    assert len(kinds) == 3


@pytest.mark.parametrize("edition", [1, 2])
def test_a_published_effect_is_worth_its_published_price_whatever_it_costs(edition):
    usual = pipsmith.new("lockwork", edition=edition).house
    prices = {each.id: each.price for each in (*usual.crew, *usual.tools)}
    free = tuple(replace(each, price=0) for each in usual.crew)
    assert worths(free, usual.tools) == prices | {"electrician": 0}


def test_it_has_a_figure_for_every_effect_key():
    assert {*worth.KEYS, *LINK_KEYS, "when"} == set(keys(Effect))


def test_habits_name_real_keys_and_the_trial_s_bot_is_steady():
    for habit in (key for each in HABITS.values() for key in each):
        assert any(f"{key}.".startswith(f"{habit}.") for key in keys_of(House)), habit
    assert GAME.bot(trial_bot(pipsmith.new("lockwork", edition=2))) is STEADY
