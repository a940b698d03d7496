"""What a small slip in the rules would change, and the other tests would not see."""

import pytest

import pipsmith
from pipsmith.games.crib.rules.scoring import combinations_in
from tests.games.script import legal, objection, play, told

SHOWN = ("virtue", "result", "success")


def rolled(dice, **options):
    return play(pipsmith.new("crib", **options), f"roll; dice {dice}")


def test_one_seat_rolls_once_and_then_has_no_move():
    ready = pipsmith.new("crib")
    states = ready, ready.play("roll"), rolled("1 3 6 8 4")
    assert ready.players == 1
    assert [(state.actor, legal(state)) for state in states] == [
        (0, ["roll"]),
        ("chance", []),
        (None, []),
    ]


def test_nothing_shows_before_the_roll():
    view = pipsmith.new("crib", target=4).view()
    assert [view[key] for key in SHOWN] == [None, None, None]


@pytest.mark.parametrize(("target", "success"), [(None, None), (4, True), (5, False)])
def test_success_shows_only_against_a_target(target, success):
    view = rolled("1 3 6 8 4", target=target).view()
    assert [view[key] for key in SHOWN] == [4, 4, success]


def test_the_dice_of_a_roll_are_the_crib_then_the_virtue_die_then_the_augmented():
    assert pipsmith.new("crib", rank=2).play("roll").chance().handfuls == (4, 1, 2)


def test_a_result_is_told_with_just_what_it_holds():
    assert told(rolled("1 3 6 8 4")).endswith("The result is 4, with no combination.")
    assert "with 1 run of 3. Triggers: 1 major." in told(rolled("1 2 3 9 4"))


def test_a_pair_and_a_run_are_two_triggers_unless_runs_double():
    assert combinations_in((1, 2, 2, 3)).triggers == 2
    assert combinations_in((1, 2, 2, 3), double_runs=True).triggers == 3


def test_a_refusal_names_the_rule_for_swaps_only_when_a_swap_breaks_it():
    assert objection(rolled("1 3 6 8 4 5", rank=1), "roll") is None
    assert objection(pipsmith.new("crib", rank=1), "swap 1 1") is None
