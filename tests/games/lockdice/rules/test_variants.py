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
from tests.games.script import legal, play, refusal, told

NO_LEVELS = {"xp": {"level": 100}}


def levels_in_attack(state):
    attack = state.view()["attack"]
    return attack["tool"], attack["skill"]


def offered(state, verb):
    return [move for move in legal(state) if move.startswith(verb)]


def finish(state):
    """Miss until the attack under way is over."""
    while attack := state.view()["attack"]:
        state = attempts(state, "?" * len(attack["window"]))
    return state


def checked(state, lock, dice):
    """A whole attack that rolls this check and sets nothing."""
    return finish(play(state, f"pick {lock}; dice {dice}"))


def test_every_variant_is_off_by_default():
    state = table("6666", "6161", tool=2, skill=2)
    assert legal(state) == ["pick 2"]
    assert "variant" in refusal(state, "rekey tool")
    assert legal(attempts(state.play("pick 2"), "11")) == ["roll"]
    assert legal(open_lock(state, 2).play("wait")) == ["pick 1"]


# difficulty


@pytest.mark.parametrize(("dice", "levels"), [("1 2 2", (3, 2)), ("1 1 2", (1, 1))])
def test_the_check_is_tool_dice_that_reach_the_example_s_difficulty_of_five(dice, levels):
    state = against("11126", tool=3, skill=2, difficulty=True)
    assert levels_in_attack(state.play(f"dice {dice}")) == levels


def test_a_personal_lock_s_difficulty_is_at_most_twelve():
    state = against("16161", tool=2, difficulty=True)
    assert told(state.play("dice 6 6")) == "Player 1 passes the check, 12 against 12."
    assert told(state.play("dice 6 5")).startswith("Player 1 fails the check, 11 against 12")


def test_the_challenge_lock_s_difficulty_is_at_most_twenty_four():
    # Its pins are 6 2 five times over, which comes to 36.
    state = table(*["66666"] * 5, tool=4, difficulty=True, house=NO_LEVELS | {"lost_turns": 0})
    for lock in (2, 3, 4, 5, 1):
        state = open_lock(state, lock, then="")
    assert told(play(state, "pick challenge; dice 6 6 6 6")).endswith("24 against 24.")


def test_after_a_failed_check_a_set_pin_still_leads_on():
    state = attempts(against("16161", tool=2, skill=3, difficulty=True).play("dice 1 1"), "1", "6")
    assert pins_set(state) == "xx..."
    assert attempts(state, "2").actor == 1


def test_the_check_is_rolled_even_when_its_result_is_certain():
    assert against("33333", difficulty=True).actor == "chance"
    assert against("16161", difficulty=True).actor == "chance"


def test_a_pass_lasts_for_that_player_and_that_lock():
    state = checked(table(PLAIN, PLAIN, PLAIN, tool=2, difficulty=True), 3, "2 2")
    assert state.play("pick 3").actor == "chance"
    state = checked(checked(state, 3, "1 1"), 1, "1 1")
    assert levels_in_attack(state.play("pick 3")) == (2, 1)
    assert state.play("pick 2").actor == "chance"


def test_a_failed_check_is_rolled_again_next_turn():
    state = checked(checked(table("1234", "1234", difficulty=True), 2, "2"), 1, "2")
    assert state.play("pick 2").actor == "chance"


def test_a_check_needs_every_face():
    assert "every face" in refusal(against(PLAIN, tool=2, difficulty=True), "dice 6 ?")


# overlift


@pytest.mark.parametrize(
    ("tool", "skill", "faces"),
    [(1, 1, "123"), (1, 6, "123"), (4, 1, "123"), (2, 2, "1"), (3, 3, "")],
)
def test_a_five_is_over_lifted_by_the_lower_level(tool, skill, faces):
    state = against("51234", tool=tool, skill=skill, overlift=True)
    ends = [face for face in "123456" if "over-" in told(attempts(state, face + "?" * (tool - 1)))]
    assert "".join(ends) == faces


def test_an_over_lift_ends_the_turn_at_once_with_xp_as_usual():
    state = attempts(against("51234", skill=6, overlift=True), "3")
    assert (state.actor, column(state, "xp")) == (1, [1, 1, 0])


def test_any_die_can_over_lift_and_earlier_dice_count():
    state = attempts(against("26345", tool=2, skill=2, overlift=True), "22")
    assert (state.actor, column(state, "xp")) == (1, [3, 1, 0])
    assert told(state).startswith("Player 1 rolls 2 2. Pin 1 set. Pin 2 is over-lifted.")


@pytest.mark.parametrize(("lock", "dice"), [("62345", "12"), ("66345", "16")])
def test_dice_after_an_over_lift_do_not_count(lock, dice):
    state = attempts(against(lock, tool=2, skill=2, overlift=True), dice)
    assert (state.actor, column(state, "xp")) == (1, [1, 1, 0])


def test_a_die_whose_group_was_just_set_is_ignored():
    assert pins_set(attempts(against("66345", tool=2, overlift=True), "61")) == "xx..."


def test_an_unseen_die_never_over_lifts():
    assert legal(attempts(against("62345", skill=2, overlift=True), "?")) == ["roll"]


def test_over_lifting_goes_by_the_real_level_after_a_failed_check():
    state = against("51616", tool=2, skill=2, overlift=True, difficulty=True).play("dice 1 1")
    assert "over-lifted" not in told(attempts(state, "3"))
    assert "over-lifted" in told(attempts(state, "1"))


# replacement


def lockless(**options):
    """Two players. Seat 1's lock was opened, and the turn that this cost is past."""
    state = table("1234", "5555", replacement=True, house=NO_LEVELS, **options)
    return open_lock(state, 2, then="wait")


def test_a_player_with_a_lock_cannot_build():
    assert legal(table("1234", "1234", replacement=True)) == ["pick 2"]


def test_a_new_lock_needs_another_of_your_own_challenge_pins():
    assert legal(lockless()) == ["pick 1", "build 2", "build 3"]


def test_building_takes_the_turn_earns_no_xp_and_makes_a_lock_as_long():
    state = play(lockless(), "build 3; dice 6 1 6")
    assert column(state, "lock")[1] == [4, 6, 1, 6]
    assert (state.actor, legal(state), column(state, "xp")[1]) == (0, ["pick 2"], 0)


def test_a_player_may_build_on_any_later_turn():
    assert offered(fail(lockless(), 1).play("wait"), "build") == ["build 2", "build 3"]


def test_a_new_lock_shuts_the_challenge_lock_again():
    state = open_lock(lockless(), 1, then="")
    assert legal(state) == ["pick challenge", "build 2", "build 3"]
    assert legal(play(state, "build 2; dice 1 1 1")) == ["pick 1"]


def test_a_new_lock_has_nobody_s_pass():
    state = play(lockless(difficulty=True), "build 2; dice 2 2 2")
    assert state.play("pick 2").actor == "chance"


def test_a_player_builds_only_once():
    state = table(*[PLAIN] * 4, replacement=True, house={"lost_turns": 0})
    state = open_lock(play(open_lock(state, 2), "build 2; dice 1 1 1 1"), 2)
    state = fail(fail(state, 3), 3)
    assert (state.actor, column(state, "lock")[1], offered(state, "build")) == (1, None, [])


@pytest.mark.parametrize(("players", "allowed"), [(2, 1), (3, 1), (4, 2), (5, 2), (6, 0), (8, 0)])
def test_a_game_allows_half_as_many_new_locks_as_players_and_none_from_six(players, allowed):
    lock = "1" * {2: 4, 6: 6, 8: 6}.get(players, 5)
    state, built = table(*[lock] * players, replacement=True, house=NO_LEVELS), 0
    while state.result() is None:
        if builds := offered(state, "build"):
            state, built = play(state, f"{builds[0]}; dice" + " 1" * (len(lock) - 1)), built + 1
        elif legal(state) == ["wait"]:
            state = state.play("wait")
        else:
            state = open_lock(state, state.legal_moves()[0].words[0], then="")
    assert built == allowed


def test_the_owner_of_a_new_lock_loses_a_turn_like_any_other():
    state = open_lock(play(lockless(), "build 2; dice 1 1 1"), 2, then="")
    assert (state.actor, legal(state)) == (0, ["wait"])


# rekey


def keyed(*locks, **options):
    return table(*(locks or ("1234", "5612")), tool=3, skill=2, rekey=True, **options)


def test_a_rekey_lowers_a_level_and_may_change_any_pin_of_any_lock():
    state = play(keyed(), "rekey skill; dice 6")
    assert (column(state, "tool"), column(state, "skill")) == ([3, 3], [1, 2])
    personal = [f"swap {lock} {pin}" for lock in (1, 2) for pin in (1, 2, 3, 4)]
    assert legal(state) == [*personal, *(f"swap challenge {pin}" for pin in range(1, 7)), "keep"]
    assert column(state.play("swap 2 3"), "lock") == [[1, 2, 3, 4], [5, 6, 6, 2]]
    assert told(state.play("swap 2 3")) == "Player 1 makes pin 3 of Player 2's lock a 6."


def test_a_die_that_is_not_used_is_still_paid_for():
    state = play(keyed(), "rekey tool; dice 6; keep")
    assert (column(state, "tool"), column(state, "lock")) == ([2, 3], column(keyed(), "lock"))


def test_rekeying_comes_before_the_attack_as_often_as_you_can_pay():
    state = play(keyed(), "rekey skill; dice 6; keep; rekey tool; dice 6; keep")
    assert (state.actor, legal(state)) == (0, ["pick 2", "rekey tool"])
    assert "below 1" in refusal(state, "rekey skill")
    assert legal(state.play("pick 2")) == ["roll"]
    assert levels_in_attack(state.play("pick 2")) == (2, 1)


def test_a_player_may_rekey_before_waiting_but_not_in_a_lost_turn():
    state = open_lock(keyed(), 2)
    assert (state.actor, legal(state)) == (0, ["wait", "rekey tool", "rekey skill"])
    assert offered(play(state, "rekey tool; dice 1"), "swap 2") == []


@pytest.mark.parametrize("swap", ["swap 2 1", "swap challenge 4"])
def test_an_anchor_changes_in_both_locks_and_keeps_its_owner(swap):
    view = play(keyed(), f"rekey tool; dice 3; {swap}").view()
    assert (view["challenge"], view["seats"][1]["lock"]) == ([1, 2, 4, 3, 2, 4], [3, 6, 1, 2])
    assert view["challenge_owners"] == [0, 0, 0, 1, 1, 1]


def test_a_challenge_pin_that_is_no_anchor_changes_alone():
    state = play(keyed(), "rekey tool; dice 3; swap challenge 5")
    assert state.view()["challenge"] == [1, 2, 4, 5, 3, 4]
    assert column(state, "lock") == column(keyed(), "lock")


def test_a_new_lock_hangs_on_its_new_anchor_only():
    state = play(lockless(tool=3, rekey=True), "build 3; dice 6 1 6; rekey tool; dice 3")
    assert column(state.play("swap challenge 4"), "lock")[1] == [4, 6, 1, 6]
    assert column(state.play("swap challenge 6"), "lock")[1] == [3, 6, 1, 6]


def test_a_rekey_can_split_a_group():
    state = play(keyed("1234", "5555"), "rekey tool; dice 1; swap 2 3; pick 2")
    assert pins_set(attempts(state, "5?")) == "xx.."


@pytest.mark.parametrize(
    ("lock", "die", "pin", "passed"),
    [
        pytest.param("1234", 5, 4, [], id="harder"),
        pytest.param("1234", 3, 4, [0], id="easier"),
        pytest.param("1234", 3, 2, [0], id="as hard"),
        pytest.param("1615", 6, 4, [0], id="harder only above the cap"),
        pytest.param("1612", 6, 4, [], id="harder up to the cap"),
    ],
)
def test_passes_are_lost_only_if_the_difficulty_rises(lock, die, pin, passed):
    state = checked(keyed("1234", lock, difficulty=True), 2, "6 6 6")
    assert column(play(state, f"rekey tool; dice {die}; swap 2 {pin}"), "passed")[1] == passed


def test_difficulty_is_compared_after_each_rekey():
    state = checked(keyed("1234", "1234", difficulty=True), 2, "6 6 6")
    state = play(state, "rekey tool; dice 3; swap 2 4; rekey tool; dice 4; swap 2 4")
    assert column(state, "lock")[1] == [1, 2, 3, 4]
    assert column(state, "passed")[1] == []
    assert told(state).endswith("Player 2's lock is harder: every pass on it is lost.")


@pytest.mark.parametrize(("die", "challenge", "personal"), [(1, [], [0]), (4, [1], [])])
def test_each_lock_of_an_anchor_is_compared_on_its_own(die, challenge, personal):
    # The Challenge Lock is 1 2 4 5 2 4, and the new lock 2 1 1 1 hangs on its fifth pin.
    options = {"tool": 6, "difficulty": True, "rekey": True}
    state = open_lock(lockless(**options), 1, then="")
    state = checked(checked(state, "challenge", "1 1 1 1 1 1"), "challenge", "6 6 6 6 6 6")
    state = checked(state, "challenge", "1 1 1 1 1 1")
    state = checked(play(state, "build 2; dice 1 1 1"), 2, "6 6 6 6 6 6")
    state = play(state, f"rekey tool; dice {die}; swap 2 1")
    assert (state.view()["challenge_passed"], column(state, "passed")[1]) == (challenge, personal)


def test_a_player_who_rekeys_from_the_top_earns_xp_again():
    state = play(table("1234", "1234", tool=6, skill=6, rekey=True), "rekey tool; dice 1; keep")
    assert column(fail(state, 2), "xp") == [1, 0]


# super_d


@pytest.mark.parametrize(("dice", "xp"), [("22", [1, 2, 0]), ("21", [3, 1, 0])])
def test_super_d_pays_two_only_when_no_pin_was_set(dice, xp):
    assert column(attempts(against("51346", tool=2, super_d=True), dice), "xp") == xp


def test_super_d_counts_an_over_lift_with_no_pin_set():
    state = attempts(against("62345", tool=2, super_d=True, overlift=True), "12")
    assert column(state, "xp") == [1, 2, 0]
