from itertools import islice
from random import Random

import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach.mistakes import KINDS
from pipsmith.games.lockwork.rules.run import Hired
from tests.games.lockwork.heist import deal, dial


def holding(hand, reading, script=""):
    """The last cards of a crack at 90 ±2, with the alarm at 97."""
    state = deal(dial(script))
    crack = replace(state.crack, dial=reading, hand=tuple(hand.split()), deck=())
    return replace(state, crack=crack)


def between_dials(phase, crew, offers=""):
    """The Painter is worth far more than noise could hide."""
    house = {"crew": {"painter": {"effect": {"standing_add": 40}}}}
    first = pipsmith.new("lockwork", edition=2, house=house)
    here = {"rail": tuple(map(Hired, crew.split())), "offers": tuple(offers.split())}
    return replace(first, phase=phase, job=3, complication="time-lock", cut=150, **here)


def mistakes(state):
    advice = advise(GAME, state)
    losing = filter(advice.loss, state.legal_moves())
    return {str(move): kind_of(GAME, state, move, advice) for move in losing}


FENCE = between_dials("fence", "muscle inside-man locksmith", "painter electrician")
FULL_RAIL = between_dials("fence", "painter muscle inside-man locksmith runner", "electrician")
IN_A_CRACK = {
    "failed-crack": (holding("5S KS", 85), "play KS"),
    "risky-card": (holding("10S 3C", 80), "play 3C"),
    "missed-link": (holding("5S 10C", 80, "play 2S"), "play 10C"),
    "tool-timing": (holding("5S chalk", 80), "play 5S"),
    "cut-left": (holding("10S 8C", 80), "play 8C"),
    "early-call": (holding("AS", 89), "call"),
    "late-call": (holding("2H", 90), "play 2H"),
}
ELSEWHERE = {
    "early-leave": (FENCE, "leave"),
    "wrong-buy": (FENCE, "buy electrician"),
    "wrong-burn": (FULL_RAIL, "burn 10S"),
    "wrong-dismissal": (FULL_RAIL, "dismiss painter"),
    "wrong-fall": (between_dials("fall", "painter muscle"), "fall painter"),
}


@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=pytest.mark.slow) if key in ELSEWHERE else key for key in KINDS]
)
def test_each_kind_has_a_position_that_shows_it(key):
    state, move = (IN_A_CRACK | ELSEWHERE)[key]
    assert mistakes(state)[move] == key


def test_an_alarm_tripped_from_inside_the_band_is_a_call_passed_up():
    assert mistakes(holding("KS", 90)) == {"play KS": "late-call"}


def choices(**options):
    """Those of a run that is played well enough to reach the Fence, and badly enough to fall."""
    match, random = pipsmith.Match("lockwork", seed=1, **options), Random(1)
    while match.state.actor is not None:
        yield match.state
        match.play(GAME.bot(random.choice(["casual", "random"]))(match.state, random))


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"edition": 1},
        {"edition": 2, "heat": 4, "loadout": "workshop"},
        {"edition": 2, "loadout": "family", "house": {"limits": {"rail": 4, "hand": 3}}},
    ],
)
def test_every_losing_move_has_a_kind(options):
    found = {key for state in islice(choices(**options), 80) for key in mistakes(state).values()}
    assert found
    assert found <= set(KINDS)
