import pytest

import pipsmith
from tests.games.script import legal, play, refusal, told

OPEN = "roll; dice 4 4 1 6 2 4 3 5 1; lock 4"


def rolled(state, matches):
    """Answer the waiting roll with this many 4s."""
    return state.play("dice" + " 4" * matches + " 1" * (state.chance().count - matches))


def go(state, *rolls):
    """Roll on, free or for a chip, with this many matches each time."""
    for matches in rolls:
        state = rolled(state.play(legal(state)[0]), matches)
    return state


def turn(*rolls, state=None, **options):
    return go(play(state or pipsmith.new("lockin", **options), OPEN), *rolls)


def piles(state, seat=0):
    own = state.view()["seats"][seat]
    return own["chips"], own["reserve"], own["discard"]


def score(state, seat=0):
    return state.view()["seats"][seat]["score"]


def test_the_default_game_is_two_players_and_five_rounds():
    view = pipsmith.new("lockin").view()
    assert (view["round"], view["rounds"], view["target"], view["aside"]) == (1, 5, None, 0)
    assert view["seats"] == [{"score": 0, "chips": 8, "reserve": 2, "discard": 0}] * 2


def test_a_turn_opens_with_a_roll_of_nine_dice():
    state = pipsmith.new("lockin")
    assert (state.actor, legal(state)) == (0, ["roll"])
    assert state.play("roll").chance() == pipsmith.Roll(9, 6)


def test_the_target_is_a_face_that_is_showing():
    state = play(pipsmith.new("lockin"), "roll; dice 5 2 2 5 6 2 2 5 5")
    assert legal(state) == ["lock 2", "lock 5", "lock 6"]
    assert "showing" in refusal(state, "lock 4")


def test_the_opening_roll_sets_one_die_aside_however_many_match():
    state = turn()
    assert (state.view()["target"], state.view()["aside"]) == (4, 1)
    assert state.play("roll").chance() == pipsmith.Roll(8, 6)


def test_the_opening_roll_never_earns_a_chip():
    state = turn(0, 0, players=1).play("stop")
    assert piles(turn(state=state)) == (7, 2, 1)


@pytest.mark.parametrize("matches", [1, 2, 8])
def test_a_hit_sets_exactly_one_die_aside(matches):
    assert turn(matches).view()["aside"] == 2


def test_after_a_hit_the_next_roll_is_free():
    assert legal(turn(1)) == ["roll", "stop"]
    assert piles(turn(1, 1, 1)) == (8, 2, 0)
    assert "free" in refusal(turn(1), "spend")


def test_after_a_miss_a_chip_rolls_the_same_dice_again():
    state = turn(1, 0)
    assert legal(state) == ["spend", "stop"]
    assert "costs a chip" in refusal(state, "roll")
    assert state.play("spend").chance() == pipsmith.Roll(7, 6)
    assert piles(state.play("spend")) == (7, 2, 1)


@pytest.mark.parametrize(("matches", "after"), [(1, (6, 2, 2)), (2, (7, 2, 1)), (5, (7, 2, 1))])
def test_two_or_more_matches_earn_one_chip_from_the_discard(matches, after):
    assert piles(turn(0, 0, 1, matches)) == after


def test_an_empty_discard_gives_no_chip():
    assert piles(turn(3)) == (8, 2, 0)


def test_a_paid_roll_can_earn_its_chip_straight_back():
    assert piles(turn(0, 2)) == (8, 2, 0)


def test_a_chip_spent_in_an_earlier_turn_can_be_earned_back():
    state = turn(0, 0, players=1).play("stop")
    assert piles(turn(2, state=state)) == (8, 2, 0)


def test_each_player_has_a_discard_of_their_own():
    state = turn(2, state=turn(0, 0).play("stop"))
    assert (piles(state, 0), piles(state, 1)) == ((7, 2, 1), (8, 2, 0))


def test_a_miss_with_no_chip_in_play_ends_the_turn_whatever_the_reserve():
    state = turn(1, *[0] * 9)
    assert (state.actor, legal(state)) == (1, ["roll"])
    assert (score(state), piles(state)) == (2, (0, 2, 8))


def test_a_player_with_no_chip_rolls_on_after_a_hit():
    state = turn(*[0] * 8, 1)
    assert (state.actor, legal(state), piles(state)) == (0, ["roll", "stop"], (0, 2, 8))


@pytest.mark.parametrize(("aside", "points"), [*((n, n) for n in range(1, 8)), (8, 9)])
def test_stopping_scores_the_dice_aside_after_a_hit_or_a_miss(aside, points):
    hits = [1] * (aside - 1)
    for state in (turn(*hits).play("stop"), turn(*hits, 0).play("stop")):
        assert (score(state), piles(state)) == (points, (8, 2, 0))


def test_nine_aside_scores_twelve_and_releases_a_chip():
    state = turn(0, *[1] * 8)
    assert (score(state), piles(state), state.actor) == (12, (8, 1, 1), 1)


def test_a_perfect_run_scores_fourteen_and_releases_one_chip_not_two():
    state = turn(*[1] * 8)
    assert (score(state), piles(state)) == (14, (9, 1, 0))


def test_a_chip_earned_back_still_spoils_a_perfect_run():
    state = turn(0, 2, *[1] * 7)
    assert (score(state), piles(state)) == (12, (9, 1, 0))


def test_a_chip_spent_in_an_earlier_turn_does_not_spoil_a_perfect_run():
    state = turn(0, 0, players=1).play("stop")
    assert score(turn(*[1] * 8, state=state)) == 1 + 14


def test_an_empty_reserve_releases_nothing():
    state = pipsmith.new("lockin", players=1)
    for _ in range(3):
        state = turn(*[1] * 8, state=state)
    assert (score(state), piles(state)) == (42, (10, 0, 0))


def test_every_seat_takes_one_turn_a_round_in_order():
    state, turns = pipsmith.new("lockin", players=3, rounds=2), []
    while state.result() is None:
        turns.append((state.view()["round"], state.actor))
        state = turn(state=state).play("stop")
    assert turns == [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]


def test_only_chips_in_play_are_worth_two_points_at_the_end():
    state = turn(0, 0, 0, 1, players=1, rounds=1).play("stop")
    assert (score(state), piles(state)) == (2, (5, 2, 3))
    assert state.result() == {"scores": [12], "winners": [0]}
    assert told(state).endswith("Player 1 finishes with 12 points.")


def test_the_highest_total_wins():
    state = turn(1, state=turn(rounds=1).play("stop")).play("stop")
    assert state.result() == {"scores": [17, 18], "winners": [1]}


def test_a_tie_goes_to_more_chips_in_play():
    state = turn(state=turn(0, 1, 1, rounds=1).play("stop")).play("stop")
    assert state.result() == {"scores": [17, 17], "winners": [1]}
    assert told(state).endswith("Player 2 wins with 17, by holding more chips.")


def test_a_tie_in_chips_too_shares_the_win():
    state = turn(state=turn(rounds=1).play("stop")).play("stop")
    assert state.result() == {"scores": [17, 17], "winners": [0, 1]}
    assert told(state, ["Ada", "Bo"]).endswith("Ada and Bo share the win with 17.")


def test_an_unseen_die_is_a_miss():
    state = turn().play("roll")
    assert state.play("dice 4 4 ? ? ? ? ? ?") == rolled(state, 2)
    assert state.play("dice ? ? ? ? ? ? ? ?") == rolled(state, 0)


def test_an_opening_roll_needs_at_least_one_face():
    state = pipsmith.new("lockin").play("roll")
    assert legal(state.play("dice 3" + " ?" * 8)) == ["lock 3"]
    assert "at least one face" in refusal(state, "dice" + " ?" * 9)


def test_a_house_changes_the_dice_chips_and_bonuses():
    house = {"dice": 3, "chips_in_play": 1, "chip_points": 10, "perfect_bonus": 4}
    state = pipsmith.new("lockin", players=1, rounds=1, house=house)
    state = play(state, "roll; dice 1 2 3; lock 2; roll; dice 2 5; roll; dice 2")
    assert state.result()["scores"] == [3 + 4 + 2 * 10]


def test_events_tell_a_turn():
    state = play(pipsmith.new("lockin"), "roll; dice 4 4 1 6 2 4 3 5 1")
    assert told(state) == "Player 1 opens with 4 4 1 6 2 4 3 5 1."
    assert told(state.play("lock 4"), ["You", "Bo"]) == "You lock in 4s."
    assert told(turn(0)) == "Player 1 rolls 1 1 1 1 1 1 1 1. Miss."
    assert told(turn(0).play("spend")) == "Player 1 spends a chip."
    assert [event.kind for event in turn(0, 2).events] == ["rolled", "chip-earned"]
    assert told(turn(*[1] * 8), ["Ada", "Bo"]) == (
        "Ada rolls 4. Hit: 9 aside in all. A Perfect Run! Ada scores 14 in round 1. "
        "Ada takes a chip from reserve."
    )
