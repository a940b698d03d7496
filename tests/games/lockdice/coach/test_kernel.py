from random import Random

import pytest

from pipsmith.core.move import Move
from pipsmith.games.lockdice.coach import kernel
from pipsmith.games.lockdice.coach.awards import WAITED
from pipsmith.games.lockdice.coach.duel import first_seat_chance
from pipsmith.games.lockdice.coach.layout import laid_out
from pipsmith.games.lockdice.coach.odds import odds
from pipsmith.games.lockdice.coach.packing import packed, replacement_slot, table_of
from pipsmith.games.lockdice.coach.rollouts import rollouts
from pipsmith.games.lockdice.rules.moves import ROLL, WAIT, pick
from tests.games import rule_keys
from tests.games.lockdice.coach.brute import positions

EVERY = dict.fromkeys(rule_keys.variants("lockdice"), True) | {"start_at_two": False}
ODD_HOUSE = {"lost_turns": 3, "levels": {"top": 7}, "xp": {"level": 4, "wait": 2, "attack": 0}}


def first_turn(seed, **options):
    return next(state for state in positions(seed, **options) if state.phase == "turn")


def attack(state, table, target, random):
    """Rolls an attack through the rules. Gives the position after it, and its ending."""
    seat, check = state.turn, 0.5
    state = state.play(pick(None if target == state.players else target))
    if state.phase == "check":
        state = state.play(state.chance().sample(random))
        check = 1.0 if state.needs_check(seat, state.target) else 0.0
    chances = odds(state.attack, state.house.sides)
    begun = kernel.begin_attack(table, seat, target, check)
    assert begun == pytest.approx((chances.none, chances.open))
    while state.attack:
        dice = state.play(ROLL).chance().sample(random)
        last, state = state.attack.attempt(dice.words), state.play(ROLL).play(dice)
    return state, last.pin_set + last.opened


def follow(state, random):
    """Plays the kernel's choices through the rules, compares each turn, and gives the choices."""
    table, targets = packed(state), set()
    while True:
        seat, target, ending = state.turn, kernel.choose_target(table), WAITED
        targets.add(target)
        if target == kernel.BUILD:
            state = state.play(next(m for m in state.legal_moves() if m.verb == "build"))
            state = state.play(state.chance().sample(random))
            table.locks[replacement_slot(state, seat)] = table_of(state, seat)
        elif target == kernel.WAIT:
            state = state.play(WAIT)
        else:
            state, ending = attack(state, table, target, random)
        if state.result():
            return targets
        kernel.end_turn(table, target, ending)
        while state.phase == "level":
            wider = table.seats[state.actor, kernel.TOOL] > state.seats[state.actor].tool
            state = state.play(Move("raise", ("tool" if wider else "skill",)))
        expected = packed(state)
        # Without the variant the kernel passes every check, where the rules have none.
        columns = [c for c in range(kernel.LOCK) if c != kernel.PASSED or state.options.difficulty]
        assert table.seats[:, columns].tolist() == expected.seats[:, columns].tolist()
        assert table.numbers.tolist() == expected.numbers.tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {},
        EVERY,
        EVERY | {"house": ODD_HOUSE, "start_at_two": True},
        EVERY | {"house": {"sides": 4, "lock_dice": 10}},
        EVERY | {"house": {"sides": 8, "lock_dice": 4}},
    ],
)
def test_the_kernel_keeps_step_with_the_rules_turn_by_turn(options):
    targets = set()
    for seed, players in enumerate([2, 2, 3, 3, 4, 4, 5, 6, 7, 8]):
        targets |= follow(first_turn(seed, players=players, **options), Random(seed))
    assert kernel.WAIT in targets
    assert (kernel.BUILD in targets) == bool(options)


@pytest.mark.parametrize("overlift", [False, True])
def test_with_no_choice_left_the_kernel_agrees_with_the_exact_solution(overlift):
    options = {"overlift": overlift, "house": {"levels": {"tool": 3, "top": 3}}}
    state = laid_out((2, 4, 4, 4, 6, 6), [(2, 5, 1, 3), (4, 4, 4, 2)], **options)
    exact, batches = first_seat_chance(state), rollouts(state)[:, 0]
    assert batches.mean() == pytest.approx(exact, abs=4 * batches.std() / len(batches) ** 0.5)
    shares = kernel.play_games(packed(state), 1, 100_000, 1000)
    assert shares[0] == pytest.approx(exact, abs=0.006)


def test_locks_still_to_be_rolled_have_the_houses_dice():
    house = {"sides": 3, "lock_dice": 4, "levels": {"tool": 2, "top": 2}, "xp": {"level": 100}}
    layouts = [laid_out((1, 2, 3, 1, 2, 3), [(1, 2), (1, last)], house=house) for last in (1, 2, 3)]
    exact, batches = sum(map(first_seat_chance, layouts)) / 3, rollouts(layouts[0], (1,))[:, 0]
    assert batches.mean() == pytest.approx(exact, abs=4 * batches.std() / len(batches) ** 0.5)


def test_games_repeat_for_a_seed_and_differ_between_seeds():
    table = packed(first_turn(1, players=4, overlift=True))
    first, again, other = (kernel.play_games(table, seed, 200, 1000) for seed in (2**62, 2**62, 1))
    assert first.tolist() == again.tolist() != other.tolist()
    assert first.min() > 0
    assert first.sum() == pytest.approx(1)


def test_a_game_that_is_cut_off_is_split():
    assert set(kernel.play_games(packed(first_turn(1, players=4)), 1, 5, 3)) == {0.25}
