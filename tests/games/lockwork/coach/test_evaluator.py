from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean

import numpy as np
import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach import evaluator
from pipsmith.games.lockwork.coach.planner import outlooks
from pipsmith.games.lockwork.coach.searcher import Searcher, nets, shuffles
from pipsmith.games.lockwork.coach.shopper import Savings, life_price
from pipsmith.games.lockwork.rules.cards import card_of
from pipsmith.games.lockwork.rules.crack import CALL
from pipsmith.games.lockwork.rules.run import Hired
from tests.games.lockwork.heist import before, deal, dial, easy


def position(reading, hand, deck="", **options):
    """A first card to play at 90 ±2, with the alarm at 97."""
    state = deal(dial(**options))
    crack = replace(state.crack, dial=reading, hand=tuple(hand.split()), deck=tuple(deck.split()))
    return replace(state, crack=crack)


def shop(offers, *, cut=1000, job=5, heat=5, **house):
    first = pipsmith.new("lockwork", heat=heat, house=house)
    return replace(
        first, phase="fence", job=job, complication="time-lock", cut=cut, offers=tuple(offers)
    )


def first_choice(state):
    return str(advise(GAME, state).moves[0].move)


def decisions(seed, bot="best", **options):
    match, random = pipsmith.Match("lockwork", seed=seed, **options), Random(seed)
    while match.state.actor is not None:
        yield match.state
        match.play(GAME.bot(bot)(match.state, random))
    yield match.state


def optimum(state, life):
    """The value of a crack with perfect play, over every draw."""
    if state.phase == "fall":
        return -life
    if state.actor == "chance":
        outcomes = list(state.chance().outcomes())
        values = [optimum(state.play(move), life) for move, _ in outcomes]
        return fmean(values, [weight for _, weight in outcomes])
    return max(after(state, move, life) for move in state.legal_moves())


def after(state, move, life):
    return state.payout(state.crack).total if move == CALL else optimum(state.play(move), life)


def test_a_call_and_an_alarm_are_exact():
    state = position(89, "KS AS 2H", "5S 6S")
    advice, banked = advise(GAME, state), state.earned
    call, alarm = advice.of(CALL), advice.of(Move("play", ("KS",)))
    # 8 standing, 2 for job 2, and 4 for being one away.
    assert (call.value, call.stderr, call.facts) == (banked + 14, 0, {"crack": 1, "cut": 14})
    assert (alarm.stderr, alarm.facts) == (0, {"crack": 0, "cut": 0})
    assert alarm.value == banked - life_price(state)
    assert alarm.reason == "It trips the alarm, and costs a life."
    assert str(advice.moves[0].move) == "play AS"


def test_a_cheap_life_is_risked_for_cut_and_a_dear_one_is_not():
    # After the 4 of hearts a five lands on the number for 26, and the King trips the alarm.
    state = position(89, "4H", "5S 5C 5S 5C KS", limits={"hand": 1})
    assert str(next(iter(outlooks(state, state.crack, 1)))) == "play 4H"
    assert next(iter(outlooks(state, state.crack, 200))) == CALL
    assert outlooks(state, state.crack, 1)[Move("play", ("4H",))].crack == pytest.approx(
        0.8, abs=0.15
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_small_endings_are_played_nearly_perfectly(seed):
    cards = Random(seed).sample(dial().deck, 6)
    state = position(75, " ".join(cards[:2]), " ".join(cards[2:]), limits={"hand": 2})
    life = life_price(state)
    truth = {move: after(state, move, life) for move in state.legal_moves()}
    found = outlooks(state, state.crack, life)
    assert truth[next(iter(found))] >= max(truth.values()) - 0.1 * life
    assert all(each.net <= truth[move] + 4 * each.stderr for move, each in found.items())


@pytest.mark.slow
def test_stated_errors_cover_a_far_larger_sample():
    misses = []
    states = [each for each in decisions(5, "casual", heat=5) if each.phase == "crack"]
    for state in states[::2]:
        life, searcher = life_price(state), Searcher(state, state.crack)
        orders = shuffles(len(state.crack.deck), 500, "check")
        for move, each in outlooks(state, state.crack, life).items():
            if each.stderr:
                misses.append(abs(nets(searcher.cuts(orders, move), life).mean() - each.net))
                misses[-1] /= each.stderr
    assert len(misses) > 100
    assert np.mean(np.array(misses) > 2) < 0.1
    assert np.mean(np.array(misses) > 0.2) > 0.3


@pytest.mark.slow
def test_a_deal_is_fair_luck():
    state, random = replace(pipsmith.new("lockwork", heat=5), job=4), Random(1)
    state = replace(state, complication="dragnet").play("draw 114")
    (mean,) = evaluator.seat_values(state)
    values = [
        evaluator.seat_values(state.play(state.chance().sample(random)))[0] for _ in range(60)
    ]
    dealt = np.array([each.value for each in values])
    assert dealt.std() > 3 * mean.stderr
    assert abs(dealt.mean() - mean.value) < 3 * np.hypot(mean.stderr, dealt.std() / 60**0.5)


def test_the_planner_reads_links_and_payouts_from_the_house():
    def chance(twin):
        state = position(70, "4S 4C", links={"twin": twin})
        return advise(GAME, state).moves[0].facts["crack"]

    # A Twin of fours takes 70 to 86, and at ×4 to the number.
    assert (chance(3), chance(4)) == (0, 1)
    assert first_choice(position(89, "AS")) == "play AS"
    assert first_choice(position(89, "AS", cut={"precision": [0, 50]})) == "call"


def test_the_member_who_is_least_missed_takes_the_fall():
    for useful, idle in (("cat", "muscle"), ("muscle", "cat")):
        effects = {useful: {"start_add": 60}, idle: {"slips": 0, "first_card_times": 1}}
        state = shop([], crew={who: {"effect": effect} for who, effect in effects.items()})
        state = replace(state, rail=(Hired("muscle"), Hired("cat")), phase="fall")
        assert first_choice(replace(state, crack=state.crack_at(90))) == f"fall {idle}"


def test_it_buys_what_helps_under_this_house_and_not_what_harms():
    tools = {"shim": {"effect": {"band_add": 40}}}
    crew = {"runner": {"price": 0, "effect": {"start_add": -90}}}
    advice = advise(GAME, shop(["runner", "shim"], cut=120, tools=tools, crew=crew))
    assert str(advice.moves[0].move) == "buy shim"
    assert advice.loss(Move("buy", ("runner",))) > 60


def test_it_burns_high_red_cards_and_keeps_high_black_ones():
    state = shop([], job=7, fence={"burn_price": 0})
    state = replace(state, complication="dragnet")
    advice = advise(GAME, state)
    assert advice.moves[0].move.verb == "burn"
    assert advice.moves[0].move.words[0][-1] in "HD"
    assert advice.loss(Move("burn", ("KS",))) > 60


def test_it_stops_burning_a_deck_that_can_barely_reach_the_last_vault():
    black = tuple(card_of(rank, suit) for suit in ("spades", "clubs") for rank in range(5, 13))
    state = replace(shop([], job=8, heat=1), complication="guard-rotation", deck=black)
    assert first_choice(state) == "leave"


def test_a_red_card_is_worth_burning_for_a_crack_that_takes_the_whole_deck():
    state = replace(shop([], job=8, jobs={"number_from": [190] * 8}), complication="motion-sensor")
    advice = advise(GAME, state)
    gains = {card: advice.of(Move("burn", (card,))).facts["gain"] for card in ("10H", "KH", "10S")}
    # The King is worth 0 here, so it hardly matters.
    assert gains["10H"] > abs(gains["KH"]) > 0 > gains["10S"]


def test_cut_saved_towards_a_recruit_is_dearer_than_spare_cut():
    def cost(cut):
        savings = Savings(shop([]), 1000)
        return savings.worth(cut) - savings.worth(cut - 10)

    # At Heat V the twelve recruits cost 2,380 in all, and three visits can use four and a half.
    assert cost(1000) == 0
    assert cost(800) == pytest.approx(10)
    assert cost(100) == pytest.approx(1000 * 10 / (2380 / 12))


def test_best_retires_after_a_win_and_going_on_is_no_error():
    state = deal(before(9, easy()))
    assert first_choice(state) == "retire"
    assert {advise(GAME, state).loss(move) for move in state.legal_moves()} == {0}


@pytest.mark.slow
@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("loadout", ["old-firm", "double-act", "workshop", "family"])
def test_every_legal_move_is_appraised_in_any_thread(loadout, edition):
    run = decisions(1, "casual", heat=3, loadout=loadout, edition=edition)
    states = [each for each in run if each.actor == 0]
    states = states[::15] + [each for each in states if each.phase != "crack"][::8]
    alone = list(map(evaluator.appraise, states))
    evaluator.appraise.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(evaluator.appraise, states)) == alone
    for state, appraisals in zip(states, alone, strict=True):
        assert sorted(str(each.move) for each in appraisals) == sorted(
            map(str, state.legal_moves())
        )
        assert all(np.isfinite(each.value + each.stderr) and each.reason for each in appraisals)


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "rival"), [(1, "casual"), (2, "steady")])
def test_best_outscores_the_others_and_wins_at_heat_one(edition, rival):
    best, other = (list(decisions(1, bot, edition=edition))[-1] for bot in ("best", rival))
    assert best.won
    assert best.score > other.score
