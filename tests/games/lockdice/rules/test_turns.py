import pytest

from tests.games.lockdice.table import (
    PLAIN,
    against,
    attempts,
    column,
    fail,
    open_lock,
    pins_set,
    table,
)
from tests.games.script import legal, refusal, told


def dice_wanted(state):
    return state.play("roll").chance().count


def exposed(**options):
    """Two players with no lock left, and seat 1 to move at the Challenge Lock 1 2 4 5 2 4."""
    state = open_lock(table("1234", "5612", **options), 2, then="raise tool; wait")
    return fail(open_lock(state, 1, then="raise tool"), "challenge")


# The worked examples


def test_three_misses_in_a_row_end_a_turn_at_skill_three():
    state = attempts(against("51346", skill=3), "2", "5", "2", "2")
    assert (state.actor, legal(state)) == (0, ["roll"])
    state = attempts(state, "2")
    assert (state.actor, column(state, "xp")) == (1, [3, 1, 0])


def test_a_pin_behind_the_front_does_not_save_the_attempt():
    state = attempts(against("51346", tool=2), "52", "23")
    assert (state.actor, column(state, "xp")) == (1, [3, 1, 0])


def test_the_example_that_opens():
    state = against("32456", tool=3, skill=2)
    for dice, after in [("121", ".x..."), ("31", "xx..."), ("451", "xxxx."), ("1", "xxxx.")]:
        assert dice_wanted(state) == len(dice)
        state = attempts(state, dice)
        assert pins_set(state) == after
    state = attempts(state, "6")
    assert told(state) == (
        "Player 1 rolls 6. Pin 5 set. Player 1 opens Player 2's lock! "
        "Player 1 gains 6 XP and a level."
    )
    assert state.play("raise tool").actor == 2


def test_the_example_with_a_group():
    state = attempts(against("11126", tool=3, skill=2), "241")
    assert (pins_set(state), dice_wanted(state)) == ("xxx..", 2)
    assert column(attempts(state, "11", "11"), "xp") == [3, 1, 0]


def test_four_xp_plus_two_is_a_level_and_no_xp():
    state = fail(fail(table(PLAIN, PLAIN, PLAIN, super_d=True), 3), 3)
    state = fail(fail(state, 1), 2)
    assert column(state, "xp")[0] == 4
    state = fail(state, 1).play("raise tool")
    assert (column(state, "tool")[0], column(state, "xp")[0]) == (2, 0)


def test_five_xp_plus_six_is_one_level_and_no_xp():
    state = attempts(table("1234", "5612", super_d=True).play("pick 2"), "5", "1")
    state = fail(state, 1)
    assert column(state, "xp")[0] == 5
    state = open_lock(state, 2)
    assert [column(state, key)[0] for key in ("tool", "skill", "xp")] == [1, 2, 0]
    assert legal(state) == ["wait"]


# Choosing a lock


def test_nobody_attacks_their_own_lock():
    state = table(PLAIN, PLAIN, PLAIN)
    assert legal(state) == ["pick 2", "pick 3"]
    assert "their own" in refusal(state, "pick 1")
    assert "only lock" in refusal(state, "wait")


def test_the_challenge_lock_is_shut_while_a_personal_lock_stands():
    assert "shut" in refusal(table("1234", "1234"), "pick challenge")
    assert legal(exposed()) == ["pick challenge"]


def test_the_owner_of_the_only_lock_waits_for_one_xp():
    state = open_lock(table("1234", "1234"), 2)
    assert (state.actor, legal(state)) == (0, ["wait"])
    state = state.play("wait")
    assert (state.actor, column(state, "xp")) == (1, [1, 0])


def test_turns_go_round_in_seat_order():
    state, seats = table(PLAIN, PLAIN, PLAIN), []
    for lock in (2, 3, 1, 3):
        state = fail(state, lock)
        seats.append(state.actor)
    assert seats == [1, 2, 0, 1]


# Attempts


def test_every_attempt_opens_with_roll():
    state = against("51346", skill=2)
    assert legal(state) == legal(attempts(state, "5")) == legal(attempts(state, "1")) == ["roll"]


def test_nothing_carries_over_between_attacks():
    state = attempts(against("51346"), "5", "1", "1")
    assert pins_set(fail(state, 1).play("pick 2")) == "....."


def test_set_pins_count_towards_the_window():
    state = attempts(against("12345", tool=3, skill=2), "623")
    assert (pins_set(state), dice_wanted(state)) == (".xx..", 1)


def test_the_window_is_cut_off_at_the_end_of_the_lock():
    assert dice_wanted(against("12345", tool=6)) == 5


def test_a_die_sets_only_its_own_pin():
    assert pins_set(attempts(against("12345", tool=2, skill=2), "21")) == "....."


def test_a_group_is_set_beyond_the_window():
    assert pins_set(attempts(against("44414"), "4")) == "xxx.."


def test_a_group_that_reaches_the_front_clears_the_failures():
    state = attempts(against("44123", tool=2, skill=2), "11", "14", "66")
    assert (pins_set(state), state.view()["attack"]["failures"]) == ("xx...", 1)


def test_an_unseen_die_is_a_miss():
    state = against("12345", tool=3)
    assert attempts(state, "1??") == attempts(state, "166")


# XP and levels


def test_an_attack_that_sets_nothing_earns_each_side_one():
    assert column(attempts(against("51346"), "1"), "xp") == [1, 1, 0]


def test_any_pin_earns_two_more_even_if_never_the_front():
    assert column(attempts(against("51346", tool=2), "21"), "xp") == [3, 1, 0]


def test_the_owner_of_an_opened_lock_earns_nothing():
    assert column(open_lock(table(PLAIN, PLAIN, PLAIN), 2), "xp") == [0, 0, 0]


def test_play_waits_for_a_level_even_during_a_rival_s_turn():
    state = fail(attempts(table("1234", "5612").play("pick 2"), "5", "1"), 1)
    state = fail(fail(state, 2), 1)
    assert (state.actor, legal(state)) == (0, ["raise tool", "raise skill"])
    assert state.view()["turn"] == 1
    state = state.play("raise tool")
    assert (column(state, "tool"), column(state, "xp")) == ([2, 1], [0, 4])
    assert (state.actor, legal(state)) == (0, ["pick 2"])


def test_the_attacker_is_settled_before_the_owner():
    state = table("1234", "1234")
    for lock in (2, 1, 2, 1, 2, 1):
        state = fail(state, lock)
    assert (state.actor, column(state, "xp")) == (1, [5, 0])
    state = state.play("raise skill")
    assert (state.actor, column(state, "xp")) == (0, [0, 0])
    assert column(state.play("raise tool"), "tool") == [2, 1]


@pytest.mark.parametrize(("tool", "skill", "forced"), [(6, 1, "skill"), (5, 6, "tool")])
def test_neither_level_passes_six(tool, skill, forced):
    state = open_lock(table("1234", "1234", tool=tool, skill=skill), 2, then="")
    assert legal(state) == [f"raise {forced}"]


def test_with_both_levels_at_six_xp_stays_at_zero():
    state = fail(table("1234", "1234", tool=6, skill=6), 2)
    assert column(state, "xp") == [0, 0]
    assert legal(open_lock(state, 1, then="")) == ["wait"]


# Opened locks


def test_an_opened_lock_is_removed_but_for_its_anchor():
    state = open_lock(table("1234", "5612"), 2)
    assert column(state, "lock") == [[1, 2, 3, 4], None]
    assert state.view()["challenge"] == [1, 2, 4, 5, 2, 4]


def test_the_owner_loses_one_turn_and_then_plays_on():
    state = fail(open_lock(table(PLAIN, PLAIN, PLAIN), 3), 1)
    assert told(state).endswith("Player 3 loses a turn.")
    assert (state.actor, column(state, "xp")[2]) == (0, 0)
    state = fail(fail(state, 2), 1)
    assert (state.actor, legal(state)) == (2, ["pick 1", "pick 2"])


def test_two_turns_in_a_row_can_be_lost():
    state = open_lock(open_lock(table(PLAIN, PLAIN, PLAIN, PLAIN), 3), 4)
    assert state.actor == 0
    assert told(state).endswith("Player 3 loses a turn. Player 4 loses a turn.")


def test_the_owner_of_the_last_lock_loses_no_turn():
    state = open_lock(open_lock(table("1234", "1234"), 2).play("wait"), 1)
    assert (state.actor, legal(state)) == (0, ["pick challenge"])


def test_an_attack_on_the_challenge_lock_earns_xp_alike():
    state = exposed()
    assert column(state, "xp") == [2, 0]
    assert column(attempts(state.play("pick challenge"), "1?", "??"), "xp") == [2, 3]


def test_opening_the_challenge_lock_wins_at_once_and_earns_no_xp():
    state = open_lock(exposed(), "challenge", then="")
    assert state.result() == {"scores": [0, 1], "winners": [1]}
    assert column(state, "xp") == [2, 0]
    assert told(state, ["Ada", "You"]).endswith("You open the Challenge Lock for the win!")


def test_events_tell_a_failed_attack():
    state = against("51346", tool=2)
    assert told(state, ["Ada", "You", "Cy"]) == "Ada attacks your lock."
    assert told(attempts(state, "?1"), ["Ada", "You", "Cy"]) == (
        "Ada rolls - 1. Pin 2 set. The front holds. Your lock holds. Ada gains 3 XP. You gain 1 XP."
    )
