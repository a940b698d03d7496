import pytest

from pipsmith.core.coverage import NotCovered
from pipsmith.core.state import replace
from pipsmith.games.lockdice.coach.duel import first_seat_chance
from pipsmith.games.lockdice.coach.layout import laid_out
from pipsmith.games.lockdice.coach.solution import solution
from tests.games.lockdice.coach import brute

EXAMPLE = (2, 4, 4, 1, 6, 5), [(2, 5, 1, 3), (1, 1, 1, 2)]
SHORT = (5, 5, 5, 2, 2, 2), [(5, 5, 3, 3), (2, 6, 6, 6)]
SMALL = {"levels": {"top": 2}, "xp": {"level": 3}}


def test_the_example_layout_is_worth_what_an_independent_solver_says():
    assert first_seat_chance(laid_out(*EXAMPLE)) == pytest.approx(0.547616, abs=5e-7)


@pytest.mark.parametrize(
    "options",
    [
        {"house": SMALL},
        {"house": SMALL | {"lost_turns": 3}, "overlift": True, "super_d": True},
        {"house": {"levels": {"top": 3}, "xp": {"level": 2}}, "start_at_two": True},
        {"house": SMALL | {"lost_turns": 0, "xp": {"level": 3, "attack": 0, "held": 0, "wait": 0}}},
    ],
)
def test_every_turn_is_worth_what_value_iteration_on_the_rules_says(options):
    values = brute.duel_values(laid_out(*SHORT, **options))
    turns = {state: value for state, value in values.items() if state.phase == "turn"}
    assert {len(state.unopened) for state in turns} == {0, 1, 2}
    assert list(map(first_seat_chance, turns)) == pytest.approx(list(turns.values()), abs=1e-8)


@pytest.mark.parametrize(
    ("house", "challenge", "locks"),
    [
        (
            {"sides": 3, "lock_dice": 8},
            (3, 3, 1, 2, 2, 2),
            [(3, 3, 1, 1, 2, 2), (2, 2, 2, 3, 3, 3)],
        ),
        (
            {"sides": 8, "lock_dice": 4, "levels": {"tool": 4, "skill": 3, "top": 4}},
            (8,) * 6,
            [(8, 1), (8, 8)],
        ),
    ],
)
def test_other_dice_and_locks_are_worth_what_value_iteration_says(house, challenge, locks):
    values = brute.duel_values(laid_out(challenge, locks, overlift=True, house=SMALL | house))
    turns = {state: value for state, value in values.items() if state.phase == "turn"}
    assert list(map(first_seat_chance, turns)) == pytest.approx(list(turns.values()), abs=1e-8)


def test_a_habit_binds_only_the_first_seat():
    start = laid_out(*SHORT, house=SMALL)
    expected = brute.duel_values(start, lambda state: state.legal_moves()[:1])[start]
    assert first_seat_chance(start, lambda tool, skill: "tool") == pytest.approx(expected)
    assert expected < first_seat_chance(start) - 0.001


def test_the_chart_of_raises_is_the_choice_that_the_rules_offer():
    start = laid_out(*SHORT, house=SMALL)
    by_tool, by_skill = (
        brute.duel_values(state)[state]
        for state in (
            replace(start, phase="level", levelling=0).play(f"raise {what}")
            for what in ("tool", "skill")
        )
    )
    assert solution(start)["raises"]["locks_standing"] == [
        {"tool": 1, "skill": 1, "raise": "skill", "gain": pytest.approx(by_skill - by_tool)}
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rekey": True}, "does not cover rekey"),
        ({"house": {"xp": {"level": 100}}}, "at most 4,000,000"),
    ],
)
def test_what_the_solution_does_not_cover_is_refused(options, words):
    with pytest.raises(NotCovered, match=words):
        first_seat_chance(laid_out(*EXAMPLE, **options))
