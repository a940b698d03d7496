import pytest

import pipsmith
from pipsmith.coach.advice import advise
from pipsmith.coach.mistakes import kind_of
from pipsmith.core.state import replace
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.coach.mistakes import KINDS
from tests.games import rule_keys
from tests.games.lockdice.coach.brute import positions
from tests.games.lockdice.table import PLAIN, table
from tests.games.script import play

EVERY = dict.fromkeys(rule_keys.variants("lockdice"), True)


def duel(**options):
    return table("2513", "1112", **options)


def levelling(tool, skill):
    return replace(duel(tool=tool, skill=skill), phase="level", levelling=0)


def seated(state, *changes):
    seats = (replace(player, **own) for player, own in zip(state.seats, changes, strict=True))
    return replace(state, seats=tuple(seats))


def may_build(own, rivals):
    """Both locks are open, and each seat's Tool and Skill are at this level."""
    changes = ({"lock": None, "tool": level, "skill": level} for level in (own, rivals))
    return seated(duel(replacement=True), *changes)


def mistakes(state):
    advice = advise(GAME, state)
    losing = filter(advice.loss, state.legal_moves())
    return {str(move): kind_of(GAME, state, move, advice) for move in losing}


ANCHORING = play(
    pipsmith.new("lockdice", overlift=True), "dice 1; dice 1 2; dice 1 3 6; dice 2 4 5"
)
REKEYING = duel(tool=2, skill=2, rekey=True)
SHOWN = {
    "tool-first": (levelling(4, 1), "raise tool"),
    "skill-first": (levelling(1, 4), "raise skill"),
    "harder-lock": (table(PLAIN, PLAIN, "11111", tool=2, skill=2), "pick 2"),
    "wrong-rival": (seated(table(*[PLAIN] * 3, tool=2, skill=2), {}, {"xp": 5}, {}), "pick 2"),
    "wrong-anchor": (ANCHORING, "anchor 1"),
    "missed-build": (may_build(5, 6), "pick challenge"),
    "needless-build": (may_build(6, 1), "build 2"),
    "costly-rekey": (REKEYING, "rekey skill"),
    "missed-rekey": (play(REKEYING, "rekey tool; dice 1"), "keep"),
}


@pytest.mark.parametrize("key", KINDS)
def test_each_kind_has_a_position_that_shows_it(key):
    state, move = SHOWN[key]
    assert mistakes(state)[move] == key


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"players": 2},
        {"players": 3, **EVERY},
        {"players": 6, "difficulty": True, "house": {"xp": {"level": 3}}},
    ],
)
def test_every_losing_move_has_a_kind(options):
    choices = [state for state in positions(3, **options) if len(state.legal_moves()) > 1]
    found = {key for state in choices[:30] for key in mistakes(state).values()}
    assert found
    assert found <= set(KINDS)
