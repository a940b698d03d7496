"""Holds the kernel to the rules' own `Crack`."""

import dataclasses
from functools import cache
from random import Random
from typing import get_args

import numpy as np
import pytest

import pipsmith
from pipsmith.core.settings import hints
from pipsmith.core.state import replace
from pipsmith.games.lockwork.coach.arithmetic import FAILED
from pipsmith.games.lockwork.coach.coverage import PLANNER
from pipsmith.games.lockwork.coach.limits import TooLarge
from pipsmith.games.lockwork.coach.searcher import Searcher, shuffles
from pipsmith.games.lockwork.coach.weights import LONG_RUN
from pipsmith.games.lockwork.rules.cards import in_order, without
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.links import LinkId

RETUNED = {
    "links": {"twin": 2, "smooth": 3},
    "limits": {"hand": 4, "par_floor": 5},
    "cut": {"precision": [9, 5, 1], "chain": [1, 7], "chain_beyond": 3},
    "crew": {
        "cat": {"effect": {"slips": 2}},
        "runner": {"effect": {"card_drift": 1}},
        "driver": {"effect": {"link": "smooth", "multiplier": 5}},
    },
    "tools": {
        "shim": {"lasts": "card", "effect": {"gap_add": 3, "exact_add": 5}},
        "mirror": {"lasts": "crack"},
        "crowbar": {"effect": {"link": "fifteen", "multiplier": 4, "slips": 1}},
        "penlight": {"effect": {"hand_add": -1, "par_add": 2}},
        "chalk": {"effect": {"deal_par_plus": 9, "face_value": 3}},
    },
}


CONDITIONAL = {
    "crew": {
        "muscle": {"effect": {"when": {"rank_at_least": 9}}},
        "electrician": {"effect": {"when": {"link": "none", "chain_at_least": 1}}},
        "acrobat": {"effect": {"value_times": 2, "when": {"chain_at_least": 2, "par": "within"}}},
        "appraiser": {"effect": {"when": {"suit": "clubs", "link": "any"}}},
        "courier": {"effect": {"card_drift": 3, "when": {"link": "twin"}}},
    },
    "tools": {
        "chalk": {"effect": {"standing_add": 7, "when": {"colour": "black"}}},
        "mirror": {"lasts": "crack", "effect": {"when": {"rank_at_most": 4}}},
        "crowbar": {"effect": {"face_value": 2, "chain_add": 2, "when": {"par": "past"}}},
    },
}
HOUSES = {
    "edition 1": {},
    "retuned": {"house": RETUNED},
    "edition 2": {"edition": 2},
    "conditional": {"edition": 2, "house": CONDITIONAL},
}


def cracks(house, count):
    """Fresh cracks under any job, complication, crew and tools."""
    random, first = Random(1), pipsmith.new("lockwork", heat=4, **HOUSES[house])
    for _ in range(count):
        tools = random.choices(random.sample(list(first.house.gear), 3), k=random.randrange(8))
        run = replace(first, job=random.randint(1, 8), deck=in_order((*first.deck, *tools)))
        crew = random.sample(list(run.house.members), random.randint(1, 5))
        complication = random.choice(run.house.complications).id
        in_force, number = (*crew, complication), random.choice(run.vault.numbers)
        yield run, Crack.begin(run.house, run.vault, number, in_force, run.deck)


def topped_up(crack, pile):
    """The hand stays in the order drawn, as the kernel's does, so that ties break alike."""
    while count := crack.to_draw:
        drawn = tuple(pile.pop(0) for _ in range(count))
        crack = replace(crack, deck=without(crack.deck, drawn), hand=crack.hand + drawn)
    return crack


def midway(crack, random):
    """After some moves at random, or None if one of them fails."""
    pile = random.sample(crack.deck, len(crack.deck))
    crack = topped_up(crack, pile)
    for _ in range(random.randrange(5)):
        crack = crack.turn(random.choice([move for move in crack.moves() if move != CALL]))
        if crack.failed or not (crack := topped_up(crack, pile)).hand:
            return None
    return crack


def by_the_rules(run, crack, order, move):
    pile = [crack.deck[place] for place in order]
    weights = Searcher(run, crack).weights
    while not crack.failed:
        crack = topped_up(crack, pile)
        searcher = Searcher(run, crack)
        # A play-out keeps its first weights, even if a tool changes the hand's size.
        searcher.weights = weights
        move = move or (searcher.move() if crack.hand else CALL)
        if move == CALL:
            return run.payout(crack).total
        assert move in crack.moves()
        crack, move = crack.turn(move), None
    return FAILED


@pytest.mark.slow
@pytest.mark.parametrize("house", HOUSES)
def test_a_play_out_ends_as_the_rules_say(house):
    random, ends = Random(2), []
    for run, fresh in cracks(house, 120):
        for crack in filter(None, (fresh, midway(fresh, random))):
            move = random.choice(crack.moves()) if crack.hand else None
            orders = shuffles(len(crack.deck), 2, len(ends))
            expected = [by_the_rules(run, crack, order, move) for order in orders]
            assert Searcher(run, crack).cuts(orders, move).tolist() == expected
            ends += expected
    assert 20 < ends.count(FAILED) < len(ends) - 200


SOURCES = (("crew", "crack"), ("complications", "crack"), ("tools", "crack"), ("tools", "card"))
"""Each table whose entries have effects, and how long one lasts."""
COVERED = sorted(
    key for key in hints(Effect) if any(f"{it}.effect.{key}" in PLANNER.keys for it, _ in SOURCES)
)
LINK = "fifteen"
"""Every effect below has a link, without which a multiplier does nothing."""


def unusual(key):
    """A value that puts this effect key to work."""
    default = getattr(Effect(), key)
    if key == "link":
        return next(each for each in get_args(LinkId) if each not in ("twin", "smooth", LINK))
    return True if default is False else (default or 0) + (50 if key.endswith("percent") else 2)


@cache
def ends_with(source, lasts, **keys):
    """Cuts by the rules and by the kernel, where only one entry has an effect, and it has these."""
    first, effect = pipsmith.new("lockwork", heat=5), Effect(**{"link": LINK} | keys)
    # The tables' caches hash a crack's ids and not its house, so ids that differ keep them quick.
    entry, entries = f"{source} {lasts} {keys}", getattr(first.house, source)
    added = replace(entries[0], id=entry, effect=effect)
    added = replace(added, lasts=lasts) if source == "tools" else added
    house = dataclasses.replace(first.house, **{source: (*entries, added)})
    tools, in_force = ((entry,) * 8, ()) if source == "tools" else ((), (entry,))
    run = replace(first, house=house, job=3, deck=first.deck + tools)
    fresh = Crack.begin(house, run.vault, run.vault.numbers[0], in_force, run.deck)
    by_rules, by_kernel = [], []
    # The searcher may never use the tool, so one crack starts with it at work.
    for crack in (fresh, fresh.with_tools(tools[:1])) if tools else (fresh,):
        # It also keeps clear of the alarm, so it is made to try each low spade there, past par.
        late = replace(topped_up(crack, list(crack.deck)), dial=crack.edges[1], turns=9)
        for start, move in [(crack, None), *((late, move) for move in late.moves())]:
            orders = shuffles(len(start.deck), 1 if move else 6, source)
            by_rules += [by_the_rules(run, start, order, move) for order in orders]
            by_kernel += Searcher(run, start).cuts(orders, move).tolist()
    return by_rules, by_kernel


@pytest.mark.slow
@pytest.mark.parametrize("key", COVERED)
def test_each_covered_effect_key_changes_a_crack_as_the_rules_say(key):
    changed = False
    for source, lasts in SOURCES:
        if f"{source}.effect.{key}" in PLANNER.keys:
            by_rules, by_kernel = ends_with(source, lasts, **{key: unusual(key)})
            assert by_kernel == by_rules
            changed |= by_rules != ends_with(source, lasts)[0]
    assert changed, "No crack here depends on this key, so nothing holds the kernel to it."


CONDITIONS = {
    "suit": "spades", "colour": "red", "rank_at_least": 7, "rank_at_most": 7, "link": "smooth",
    "chain_at_least": 2, "par": "past",
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("key", hints(When))
@pytest.mark.parametrize("does", [{"card_drift": 2}, {"standing_add": 5}], ids=["card", "call"])
def test_each_condition_limits_an_effect_as_the_rules_say(key, does):
    when = When(**{key: CONDITIONS[key]})
    by_rules, by_kernel = ends_with("crew", "crack", link=None, when=when, **does)
    assert by_kernel == by_rules != ends_with("crew", "crack", link=None, **does)[0]


def test_in_edition_2_it_earns_more_by_playing_for_the_chain():
    run = replace(pipsmith.new("lockwork", edition=2), job=4)
    searcher, orders = Searcher(run, run.crack_at(65)), shuffles(52, 300, "greed")
    greedy = searcher.cuts(orders).mean()
    searcher.weights = LONG_RUN["roomy"]
    assert greedy > 1.2 * searcher.cuts(orders).mean()


def best_pay(run, crack, move, more):
    """The most that this move and up to `more` others from the hand can be called for."""
    if move == CALL:
        return run.payout(crack).total
    after = crack.turn(move)
    if after.tripped:
        return FAILED
    moves = [each for each in after.moves() if more or each == CALL]
    return max((best_pay(run, after, each, more - 1) for each in moves), default=FAILED)


@pytest.mark.parametrize("house", ["edition 1", "retuned"])
def test_the_search_finds_the_best_call_within_three_moves(house):
    random, found = Random(3), 0
    for run, fresh in cracks(house, 60):
        if crack := midway(fresh, random):
            crack = replace(crack, dial=crack.number - random.randrange(20))
            pays = {move: best_pay(run, crack, move, 2) for move in crack.moves()}
            assert pays[Searcher(run, crack).move()] == max(pays.values())
            found += len(set(pays.values())) > 1
    assert found > 30


def test_shuffles_are_fair_and_follow_from_their_seed():
    orders = shuffles(4, 1200, "seed")
    assert (np.sort(orders) == np.arange(4)).all()
    assert np.unique(orders, axis=0, return_counts=True)[1] == pytest.approx([50] * 24, abs=25)
    assert (orders == shuffles(4, 1200, "seed")).all()
    assert (orders != shuffles(4, 1200, "other")).any()


def test_a_hand_beyond_the_planner_is_refused():
    run = pipsmith.new("lockwork", house={"crew": {"cat": {"effect": {"hand_add": 10}}}})
    with pytest.raises(TooLarge, match="up to 12 cards"):
        Searcher(run, run.crack_at(30))
