"""What a small slip in the rules would change, and the other tests would not see."""

from itertools import groupby, product

import pytest

import pipsmith
from pipsmith.games.lockdice.rules.house import Options
from pipsmith.games.lockdice.rules.lock import Lock, group
from tests.games.lockdice.table import PLAIN, column, fail, open_lock, table
from tests.games.script import objection, play, story, told


def test_a_group_is_every_adjacent_pin_of_one_height_and_no_other():
    for pins in product((1, 2), repeat=5):
        runs = [list(places) for _, places in groupby(range(5), pins.__getitem__)]
        assert [list(group(pins, place)) for place in range(5)] == [r for r in runs for _ in r]
        assert Lock(pins).groups == len(runs)


def test_half_the_players_may_rebuild_but_none_from_six_or_without_the_variant():
    allowed = [Options(players, replacement=True).replacements for players in range(2, 9)]
    assert allowed == [1, 1, 2, 2, 0, 0, 0]
    assert Options(4).replacements == 0


def test_set_up_goes_round_from_the_starter_and_is_told():
    state = pipsmith.new("lockdice", players=3)
    assert (state.view()["turn"], column(state, "rebuilt")) == (None, [False] * 3)
    script = "dice 5; dice 1 5 2; dice 1 2; dice 3 4; dice 5 6; anchor 2; dice 6 6 1 1"
    assert story(state, script) == [
        "The centre die shows 5. Whoever alone matches it starts.",
        "The roll to start is 1 5 2. Player 2 starts.",
        "Player 2 adds 1 2 to the Challenge Lock.",
        "Player 3 adds 3 4 to the Challenge Lock.",
        "Player 1 adds 5 6 to the Challenge Lock.",
        "Player 2 anchors on Challenge pin 2, a 2.",
        "Player 2's lock is 2 6 6 1 1.",
    ]
    view = play(state, script).view()
    assert (view["turn"], view["die"], view["contenders"]) == (2, None, [])


def test_an_attack_and_a_level_leave_nothing_behind():
    state = fail(table(PLAIN, PLAIN, PLAIN, house={"xp": {"level": 1}}), 2)
    assert [state.view()[key] for key in ("target", "levelling")] == [None, 0]
    assert state.view()["owed"] == [{"seat": 1, "xp": 1}]
    assert story(state, "raise tool; raise skill") == [
        "Player 1 raises Tool to 2. Player 2 gains 1 XP and a level.",
        "Player 2 raises Skill to 2.",
    ]
    view = play(state, "raise tool; raise skill").view()
    assert (view["levelling"], view["owed"]) == (None, [])


def test_xp_that_is_owed_is_no_longer_shown_once_paid():
    state = fail(table(PLAIN, PLAIN, PLAIN, house={"xp": {"attack": 6}}), 2).play("raise tool")
    assert (state.view()["owed"], column(state, "xp")) == ([], [0, 1, 0])


def test_an_award_of_nothing_is_not_announced():
    state = fail(table(PLAIN, PLAIN, PLAIN, house={"xp": {"held": 0}}), 2)
    assert told(state).endswith("Player 2's lock holds. Player 1 gains 1 XP.")


def test_waiting_the_last_lock_and_the_win_are_told():
    state = open_lock(table("1234", "1234"), 2).play("wait")
    assert told(state).startswith("Player 1 waits")
    state = open_lock(state, 1, then="")
    assert "the race for the Challenge Lock is on" in told(state)
    assert open_lock(state.play("raise skill"), "challenge", then="").actor is None


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("keep", "Player 1 leaves every pin as it is."),
        ("swap 2 3", "Player 1 makes pin 3 of Player 2's lock a 6."),
    ],
)
def test_a_rekey_is_told_and_its_die_is_put_away(move, words):
    state, script = table("1234", "1234", tool=3, rekey=True), f"rekey tool; dice 6; {move}"
    assert story(state, script) == [
        "Player 1 lowers Tool to 2 to rekey.",
        "Player 1 rolls a 6 for the new pin.",
        words,
    ]
    assert play(state, script).view()["die"] is None


def test_a_refusal_names_only_the_rule_that_is_broken():
    levelling = open_lock(table("1234", "1234", tool=6), 2, then="")
    assert objection(levelling, "raise tool") == "no level passes 6"
    assert objection(levelling, "wait") is None
    assert objection(table("1234", "1234"), "build 2") == "building needs the replacement variant"
    assert objection(table("1234", "1234", replacement=True), "build 2") is None
