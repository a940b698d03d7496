"""What a small slip in the rules would change, and the other tests would not see."""

import pytest

import pipsmith
from tests.games.lockin.rules.test_rules import OPEN, turn
from tests.games.script import objection, play, told


def test_the_faces_show_until_one_is_locked_and_the_target_until_the_turn_ends():
    state = play(pipsmith.new("lockin"), "roll; dice 4 4 1 6 6 4 1 1 1")
    views = [each.view() for each in (state, state.play("lock 4"), play(state, "lock 4; stop"))]
    assert [(view["showing"], view["target"]) for view in views] == [
        ([1, 4, 6], None),
        ([], 4),
        ([], None),
    ]


def test_nobody_acts_once_the_game_is_over():
    assert play(pipsmith.new("lockin", players=1, rounds=1), f"{OPEN}; stop").actor is None


def test_only_every_die_with_no_chip_is_cheered_as_perfect():
    turns = turn(*[1] * 8), turn(0, *[1] * 8), turn(*[1] * 7).play("stop")
    assert ["Perfect Run" in told(state) for state in turns] == [True, False, False]


@pytest.mark.parametrize(
    ("rolls", "move", "reason"),
    [
        ([1], "spend", "after a hit the next roll is free"),
        ([0], "roll", "after a miss another roll costs a chip"),
        ([1], "lock 4", None),
        ([0], "lock 4", None),
    ],
)
def test_a_refusal_names_only_the_rule_that_is_broken(rolls, move, reason):
    assert objection(turn(*rolls), move) == reason


@pytest.mark.parametrize("move", ["roll", "spend"])
def test_going_on_before_a_target_is_locked_breaks_no_rule_about_chips(move):
    assert objection(play(pipsmith.new("lockin"), "roll; dice" + " 4" * 9), move) is None
