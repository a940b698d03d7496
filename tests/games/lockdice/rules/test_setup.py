import pytest

import pipsmith
from tests.games.lockdice.table import column
from tests.games.script import legal, play, told


def new(players=2, **options):
    return pipsmith.new("lockdice", players=players, **options)


def test_players_start_at_one_one_and_zero():
    state = new()
    assert [column(state, key) for key in ("tool", "skill", "xp")] == [[1, 1], [1, 1], [0, 0]]
    assert (state.view()["challenge"], column(state, "lock")) == ([], [None, None])


def test_the_centre_die_is_rolled_and_then_everyone_rolls_one():
    assert new(4).chance() == pipsmith.Roll(1, 6)
    assert new(4).play("dice 3").chance() == pipsmith.Roll(4, 6)


def test_whoever_alone_matches_the_centre_starts():
    state = play(new(4), "dice 3; dice 1 6 3 6")
    assert state.view()["starter"] == 2
    assert told(state) == "The roll to start is 1 6 3 6. Player 3 starts."


def test_only_those_who_match_roll_again():
    state = play(new(4), "dice 3; dice 1 3 2 3")
    assert state.chance().count == 2
    assert state.play("dice 1 3").view()["starter"] == 3


def test_when_none_matches_the_same_players_roll_again_at_the_same_centre():
    state = play(new(4), "dice 3; dice 1 1 1 1")
    assert state.chance().count == 4
    state = play(state, "dice 1 3 3 3; dice 5 5 5")
    assert state.chance().count == 3
    assert state.play("dice 3 5 5").view()["starter"] == 1


def test_shares_and_locks_are_rolled_from_the_starter_on():
    state = play(new(3), "dice 3; dice 1 3 1; dice 1 2; dice 3 4; dice 5 6")
    assert state.view()["challenge"] == [1, 2, 3, 4, 5, 6]
    assert state.view()["challenge_owners"] == [1, 1, 2, 2, 0, 0]
    for seat, script in [
        (1, "anchor 2; dice 6 5 4 3"),
        (2, "anchor 1; dice 1 1 2 2"),
        (0, "anchor 2; dice 4 1 4 1"),
    ]:
        assert (state.actor, legal(state)) == (seat, ["anchor 1", "anchor 2"])
        state = play(state, script)
    assert column(state, "lock") == [[6, 4, 1, 4, 1], [2, 6, 5, 4, 3], [3, 1, 1, 2, 2]]
    assert state.view()["challenge"] == [1, 2, 3, 4, 5, 6]
    assert (state.actor, legal(state)) == (1, ["pick 1", "pick 3"])


@pytest.mark.parametrize(
    ("players", "share", "challenge", "personal"),
    [
        (2, 3, 6, 4),
        (3, 2, 6, 5),
        (4, 2, 8, 5),
        (5, 2, 10, 5),
        (6, 1, 6, 6),
        (7, 1, 7, 6),
        (8, 1, 8, 6),
    ],
)
def test_lock_lengths_follow_the_number_of_players(players, share, challenge, personal):
    match = pipsmith.Match("lockdice", players=players, seed=1)
    for _ in range(players):
        assert legal(match.state) == [f"anchor {pin + 1}" for pin in range(share)]
        match.play("anchor 1")
    assert len(match.state.view()["challenge"]) == challenge
    assert [len(lock) for lock in column(match.state, "lock")] == [personal] * players


def test_start_at_two_raises_both_levels():
    state = new(start_at_two=True)
    assert column(state, "tool") == column(state, "skill") == [2, 2]
