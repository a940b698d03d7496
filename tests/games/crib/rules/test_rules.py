from itertools import combinations_with_replacement

import pytest

import pipsmith
from pipsmith.games.crib.coach.arrangements import arrangements, highest
from tests.games.script import legal, play, refusal, told

EXAMPLE = "10 5 3 6  4  6 9"


def roll(dice, **options):
    state = pipsmith.new("crib", rank=len(dice.split()) - 5, **options)
    return play(state, f"roll; dice {dice}")


def reading(state):
    view = state.view()
    return view["result"], view["pairs"], view["fifteens"], view["run"]


@pytest.mark.parametrize(
    ("swaps", "expected"),
    [
        ("", (7, 0, 1, 0)),
        ("swap 2 virtue", (12, 0, 1, 0)),
        ("swap 2 virtue; swap 1 3", (14, 1, 1, 0)),
        ("swap 1 virtue; swap 2 3", (11, 0, 2, 0)),
        ("swap 1 2; swap 2 3", (11, 1, 2, 0)),
    ],
)
def test_the_worked_example_with_augmented_dice(swaps, expected):
    state = play(roll(EXAMPLE), f"{swaps}; keep")
    assert reading(state) == expected
    assert state.result()["scores"] == [expected[0]]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("4 4 7 1  7", (9, 1, 0, 0)),
        ("8 7 1 3  4", (6, 0, 1, 0)),
        ("10 5 2 7  8", (11, 0, 1, 0)),
        ("6 6 6 2  5", (11, 3, 0, 0)),
        ("1 2 3 7  7", (15, 0, 0, 3)),
        ("1 3 6 8  6", (6, 0, 0, 0)),
    ],
)
def test_the_worked_examples_at_rank_zero(dice, expected):
    assert reading(roll(dice)) == expected


@pytest.mark.parametrize(
    ("crib", "points"),
    [
        pytest.param("10 10 1 3", 1 + 2, id="the knob scores once"),
        pytest.param("2 2 2 2", 12, id="four alike are six pairs"),
        pytest.param("2 2 9 9", 4, id="two pairs"),
        pytest.param("7 7 8 8", 4 + 8, id="a die serves in several combinations"),
        pytest.param("2 4 9 1", 0, id="three dice make no fifteen"),
        pytest.param("1 2 4 8", 0, id="four dice make no fifteen"),
        pytest.param("4 2 1 3", 10, id="a run of four is ten instead of eight"),
        pytest.param("6 7 8 9", 10 + 4, id="a run with its fifteens"),
        pytest.param("9 10 1 2", 1, id="runs do not wrap"),
        pytest.param("3 4 4 5", 8 + 2, id="a run scores once"),
    ],
)
def test_the_crib_scores(crib, points):
    assert roll(f"{crib} 1").view()["result"] == 1 + points


@pytest.mark.parametrize("virtue", [3, 6, 9, 10])
def test_the_virtue_die_takes_no_part_in_any_combination(virtue):
    assert reading(roll(f"1 2 5 6 {virtue}")) == (virtue, 0, 0, 0)


@pytest.mark.parametrize(("crib", "points"), [("3 4 4 5", 18), ("1 2 3 4", 10), ("1 2 3 9", 8)])
def test_double_runs_scores_a_run_for_each_way_to_make_it(crib, points):
    assert roll(f"{crib} 1", double_runs=True).view()["result"] == 1 + points


@pytest.mark.parametrize("double_runs", [False, True])
def test_every_crib_scores_as_a_count_of_its_faces_says(double_runs):
    waiting = pipsmith.new("crib", double_runs=double_runs).play("roll")
    for crib in combinations_with_replacement(range(1, 11), 4):
        n = [crib.count(face) for face in range(14)]
        threes = sum(n[low] * n[low + 1] * n[low + 2] for low in range(11))
        four = any(all(n[low : low + 4]) for low in range(11))
        points = (
            bool(n[10])
            + sum(count * (count - 1) for count in n)
            + 2 * (n[5] * n[10] + n[6] * n[9] + n[7] * n[8])
            + (10 if four else 8 * (threes if double_runs else bool(threes)))
        )
        state = waiting.play("dice {3} {0} {2} {1} 1".format(*crib))
        assert state.result()["scores"] == [1 + points], crib


def test_a_printed_zero_is_ten():
    state = roll("0 5 3 6 0")
    assert state == roll("10 5 3 6 10")
    assert told(state).startswith("Player 1 rolls 10 5 3 6, virtue 10.")


@pytest.mark.parametrize("rank", range(5))
def test_a_rank_adds_that_many_dice(rank):
    assert pipsmith.new("crib", rank=rank).play("roll").chance() == pipsmith.Roll(5 + rank, 10)


def test_the_dice_are_the_crib_then_the_virtue_then_the_augmented():
    view = roll(EXAMPLE).view()
    assert (view["crib"], view["virtue"], view["augmented"]) == ([10, 5, 3, 6], 4, [6, 9])


def test_rank_zero_ends_on_the_dice_and_any_other_on_keep():
    assert roll("1 3 6 8 6").actor is None
    state = roll("1 3 6 8 6 9").play("swap 1 virtue")
    assert (legal(state), state.result()) == (["keep"], None)


def test_an_augmented_die_is_used_once_and_a_place_is_swapped_once():
    state = roll(EXAMPLE).play("swap 1 3")
    assert legal(state) == ["swap 2 1", "swap 2 2", "swap 2 4", "swap 2 virtue", "keep"]
    assert "unused augmented die" in refusal(state, "swap 1 1")


def test_a_replaced_die_is_gone_so_the_example_s_best_is_fourteen():
    best = highest(roll(EXAMPLE))
    assert sorted(map(str, best.swaps)) == ["swap 1 3", "swap 2 virtue"]
    assert best.state.view()["result"] == 14


@pytest.mark.parametrize(("rank", "ways"), [(1, 6), (2, 31), (3, 136), (4, 501)])
def test_each_arrangement_is_listed_once(rank, ways):
    # The sum over k of C(rank, k) * 5! / (5 - k)!.
    states = [way.state for way in arrangements(roll("1 2 3 4 5" + " 6" * rank))]
    assert len(states) == len(set(states)) == ways


def test_equal_results_go_to_more_triggers():
    # A 7 for the virtue die gives 7, and so does a 7 beside the 8.
    view = highest(roll("1 3 8 4  5  7")).state.view()
    assert (view["result"], view["virtue"], view["fifteens"]) == (7, 5, 1)


def test_equal_triggers_go_to_the_fewest_swaps():
    assert highest(roll("6 7 8 9  10  10")).swaps == ()


@pytest.mark.parametrize(("target", "winners"), [(8, [0]), (9, [0]), (10, []), (None, [])])
def test_the_target_is_the_lowest_result_that_succeeds(target, winners):
    assert roll("4 4 7 1 7", target=target).result() == {"scores": [9], "winners": winners}


@pytest.mark.parametrize(("modifier", "result", "winners"), [(1, 10, [0]), (-12, -3, [])])
def test_the_modifier_is_added_to_the_result(modifier, result, winners):
    state = roll("4 4 7 1 7", target=10, modifier=modifier)
    assert state.result() == {"scores": [result], "winners": winners}


def test_a_target_of_zero_is_a_target():
    assert roll("4 4 7 1 7", target=0).result()["winners"] == [0]


def test_every_face_is_needed():
    assert "every face" in refusal(pipsmith.new("crib").play("roll"), "dice 4 4 7 ? 7")


def test_a_house_changes_the_points():
    assert roll("4 4 10 1 7", house={"pair": 5, "knob": 0}).view()["result"] == 12


def test_events_tell_the_swap_the_result_and_the_triggers():
    state = play(roll(EXAMPLE, target=15), "swap 2 virtue; swap 1 3")
    assert told(state) == "The 6 replaces the 3: 14."
    assert told(state.play("keep")) == (
        "The result is 14, with the knob, 1 pair and 1 fifteen: failure against 15. "
        "Triggers: 1 minor and 1 medium."
    )


def test_a_run_of_four_is_twice_as_strong_and_the_knob_triggers_nothing():
    assert told(roll("1 2 3 7 7")).endswith("Triggers: 1 major.")
    assert told(roll("1 2 3 4 7")).endswith("Triggers: 1 double major.")
    assert told(roll("10 1 3 7 7")).endswith("The result is 8, with the knob.")
