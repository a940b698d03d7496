"""Requests, their outcomes, and the fairness of whatever answers them."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import pipsmith
from pipsmith import Draw, Roll
from pipsmith.core.dealer import Dealer

DECK = pipsmith.new("lockwork").play("draw 30").chance().pool


def from_the_dealer(request, times):
    dealer = Dealer("fair")
    for _ in range(times):
        yield dealer.answer(request).words
        dealer.served(request)


def from_sample(request, times):
    random = Random(1)
    return (request.sample(random).words for _ in range(times))


def assert_at_their_rates(seen, weights):
    """Every count lies within 4.5 standard deviations of its share."""
    seen, total = Counter(seen), sum(weights.values())
    assert set(seen) == set(weights)
    for item, weight in weights.items():
        expected = seen.total() * weight / total
        assert abs(seen[item] - expected) < 4.5 * (expected * (1 - weight / total)) ** 0.5, item


def weights_of(request):
    return {move.words: weight for move, weight in request.outcomes()}


answers = pytest.mark.parametrize("answers", [from_the_dealer, from_sample])


@answers
@pytest.mark.parametrize("sides", [6, 10])
def test_every_face_comes_up_at_its_proper_rate(answers, sides):
    faces = [face for dice in answers(Roll(9, sides), 3000) for face in dice]
    assert_at_their_rates(faces, dict.fromkeys(range(1, sides + 1), 1))


@answers
def test_dice_rolled_together_are_independent(answers):
    pairs = dict.fromkeys(product(range(1, 7), repeat=2), 1)
    assert_at_their_rates(answers(Roll(2, 6), 7200), pairs)


@answers
def test_every_card_comes_up_at_its_proper_rate_and_once_a_hand(answers):
    hands = list(answers(Draw(5, DECK), 5200))
    assert all(len(set(hand)) == 5 for hand in hands)
    assert_at_their_rates([card for hand in hands for card in hand], dict.fromkeys(DECK, 1))


@answers
def test_a_repeated_card_comes_up_as_often_as_it_is_there(answers):
    hands = (tuple(sorted(hand)) for hand in answers(Draw(2, ("AS", "KH", "AS", "AS")), 3000))
    assert_at_their_rates(hands, {("AS", "AS"): 1, ("AS", "KH"): 1})


def test_dice_whose_order_matters_are_listed_in_every_order():
    assert weights_of(Roll(3, 6)) == dict.fromkeys(product(range(1, 7), repeat=3), 1)


@pytest.mark.parametrize("handfuls", [(4,), (2, 1, 1), (3, 1, 0), (2, 2)])
def test_a_handful_weighs_as_much_as_all_its_orders(handfuls):
    def tidied(dice):
        dice = iter(dice)
        return tuple(face for size in handfuls for face in sorted(next(dice) for _ in range(size)))

    brute = Counter(map(tidied, product(range(1, 6), repeat=4)))
    assert weights_of(Roll(4, 5, handfuls=handfuls)) == brute


@pytest.mark.parametrize("count", range(1, 8))
def test_a_draw_weighs_as_much_as_the_ways_to_choose_it(count):
    pool = ("AS", "AS", "AS", "KH", "KH", "chalk", "shim")
    assert weights_of(Draw(count, pool)) == Counter(combinations(pool, count))


def test_the_outcomes_of_a_lock_in_roll_give_the_chance_of_a_hit():
    state = (
        pipsmith.new("lockin").play("roll").play("dice 4" + " ?" * 8).play("lock 4").play("roll")
    )
    outcomes = state.chance().outcomes()
    hits = sum(weight for move, weight in outcomes if state.play(move).view()["aside"] == 2)
    assert hits == 6**8 - 5**8


def test_the_outcomes_of_a_crib_keep_the_virtue_and_augmented_dice_apart():
    weights = weights_of(pipsmith.new("crib", rank=1).play("roll").chance())
    assert sum(weights.values()) == 10**6
    assert (weights[1, 2, 3, 4, 6, 5], weights[7, 7, 7, 7, 1, 2]) == (24, 1)


def test_outcomes_can_be_counted_indexed_and_read_twice():
    outcomes = Roll(2, 6).outcomes()
    assert (len(outcomes), str(outcomes[-1][0])) == (36, "dice 6 6")
    assert list(outcomes) == list(outcomes)
