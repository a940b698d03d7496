from collections import Counter
from itertools import product
from random import Random

import pytest

from pipsmith import BadOption
from pipsmith.games.lockdice.coach.endings import endings
from pipsmith.games.lockdice.coach.layout import facing
from pipsmith.games.lockdice.coach.odds import check_chance, odds, target_odds
from pipsmith.games.lockdice.coach.odds_kernel import (
    FAILED_NONE,
    FAILED_OPEN,
    NONE,
    OPEN,
    PASS,
    lock_row,
)
from pipsmith.games.lockdice.coach.packing import table_of
from pipsmith.games.lockdice.rules.lock import Attack
from tests.games.lockdice.coach import brute
from tests.games.lockdice.table import PLAIN, table


def test_the_reference_lock_opens_as_an_independent_solver_says():
    assert odds(Attack.fresh((3, 2, 4, 5, 6), 3, 2), 6).open == pytest.approx(0.01561786, abs=5e-9)


def test_at_tool_1_each_group_is_a_run_of_tries():
    hit = 1 - (5 / 6) ** 3
    assert odds(Attack.fresh((1, 1, 1, 2, 6), 1, 3), 6) == pytest.approx(
        (1 - hit, hit - hit**3, hit**3)
    )


@pytest.mark.parametrize(("seed", "sides"), list(enumerate([6] * 25 + [2, 3, 4, 10, 20] * 3)))
def test_odds_match_rolling_every_die_from_fresh_and_from_mid_attack(seed, sides):
    random = Random(seed)
    pins = tuple(random.choices((1, max(1, sides - 2), sides - 1, sides), k=random.randint(1, 6)))
    slack = random.choice((None, 2, 4))
    attack = Attack.fresh(
        pins, random.randint(1, 4 if sides <= 6 else 2), random.randint(1, 3), slack
    )
    while not attack.over:
        assert odds(attack, sides) == pytest.approx(brute.attack_odds(attack, sides), abs=1e-12)
        attack = attack.attempt(
            tuple(random.choice((pins[p], sides, sides // 2)) for p in attack.window)
        )
    assert odds(attack, sides)[attack.pin_set + attack.opened] == sum(odds(attack, sides)) == 1


@pytest.mark.parametrize(("tool", "sides"), [(1, 6), (2, 6), (3, 6), (4, 6), (4, 2), (2, 20)])
def test_a_check_is_passed_by_the_rolls_that_reach_the_difficulty(tool, sides):
    sums = [sum(dice) for dice in product(range(1, sides + 1), repeat=tool)]
    for difficulty in range(26):
        reached = sum(total >= difficulty for total in sums)
        assert check_chance(tool, difficulty, sides) == pytest.approx(reached / len(sums))


def test_a_failed_check_attacks_at_level_1_but_overlifts_at_the_real_level():
    state = facing((6, 1), 2, 2, difficulty=True, overlift=True)
    passes, passed = 30 / 36, brute.attack_odds(Attack.fresh((6, 1), 2, 2, 4), 6)
    failed = (5 / 6, 5 / 36, 1 / 36)
    mixed = [passes * good + (1 - passes) * bad for good, bad in zip(passed, failed, strict=True)]
    assert target_odds(state, 0, 1) == pytest.approx(mixed)


@pytest.mark.parametrize(("seed", "sides"), list(enumerate([6] * 8 + [4, 2, 10, 20, 20])))
def test_the_kernels_table_is_the_odds_at_every_level(seed, sides):
    random = Random(seed)
    pins = tuple(random.choices((1, 2, sides - 1, sides), k=random.randint(4, 10)))
    house = {"sides": sides, "overlift_margin": 1 + seed % 2 + sides // 10}
    options = {"overlift": seed % 4 > 0, "house": house}
    for tool, skill in product(range(1, 7), repeat=2):
        state = facing(pins, tool, skill, difficulty=True, **options)
        passed, failed = (odds(state.fresh_attack(0, None, passed=p), sides) for p in (True, False))
        row = table_of(state, None)[tool, skill, [NONE, OPEN, FAILED_NONE, FAILED_OPEN, PASS]]
        passes = check_chance(tool, state.difficulty(None), sides)
        assert row == pytest.approx([passed.none, passed.open, failed.none, failed.open, passes])
        alone = lock_row(pins, state.cap(None), state.options, state.house, tool, skill)
        assert alone.tolist() == row.tolist()


@pytest.mark.parametrize(
    "variants",
    [
        {},
        {"difficulty": True, "overlift": True, "super_d": True},
        {"difficulty": True, "overlift": True, "house": {"sides": 9}},
    ],
)
def test_an_attacks_endings_are_those_that_the_rules_reach(variants):
    state = table(PLAIN, "65542", PLAIN, tool=2, skill=2, **variants).play("pick 2")
    for dice in ("6 6",) * (state.phase == "check") + ("3 5", "6", "3 3"):
        found = Counter()
        for chance, after in endings(state):
            found[after] += chance
        assert dict(found) == pytest.approx(dict(brute.outcomes(state)))
        state = (state if state.phase == "check" else state.play("roll")).play(f"dice {dice}")


def test_one_attack_that_would_take_too_long_is_refused():
    with pytest.raises(BadOption, match="the limit is 35,000,000"):
        odds(Attack.fresh((1, 2) * 15, tool=25, skill=2), 6)
