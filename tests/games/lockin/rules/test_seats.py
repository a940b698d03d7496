"""The house rules that set one seat apart from another."""

import pytest

import pipsmith
from pipsmith.core.errors import BadOption
from pipsmith.core.house_rules import house_rules
from pipsmith.core.houses import house_changes
from pipsmith.core.keys import keys
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.env import LockInEncoding
from tests.games.lockin.rules.test_rules import piles, turn
from tests.games.script import play, told


def new(players=3, rounds=5, **house):
    return pipsmith.new("lockin", players=players, rounds=rounds, house=house)


def scoring(state, *points):
    """Turns that score these points and spend nothing, with the seats that played them."""
    seats = []
    for each in points:
        seats.append(state.actor)
        state = turn(*[1] * (each - 1), state=state).play("stop")
    return state, seats


def test_rotating_starts_each_round_one_seat_later():
    state, seats = scoring(new(rounds=4, turn_order="rotate"), *[1] * 12)
    assert seats == [0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2]
    assert state.result()


def test_the_leader_starts_and_play_goes_round_from_them():
    state, seats = scoring(new(turn_order="leader-first"), 1, 2, 3, 1, 1, 5)
    assert (seats, state.actor, state.view()["starter"]) == ([0, 1, 2, 2, 0, 1], 1, 1)
    assert "starts round 3, as the leader." in str(told(state))


def test_the_first_seat_starts_round_one_and_a_head_start_counts_towards_the_lead():
    state, seats = scoring(new(turn_order="leader-first", head_start=[0, 3]), 3, 1, 3)
    assert (seats, state.actor) == ([0, 1, 2], 1)


@pytest.mark.parametrize(("points", "leader"), [((2, 1), 1), ((3, 1), 1), ((4, 1), 0)])
def test_chips_count_towards_the_lead_and_then_break_a_tie(points, leader):
    assert (
        scoring(new(2, turn_order="leader-first", extra_chips=[0, 1]), *points)[0].actor == leader
    )


def test_a_full_tie_for_the_lead_goes_to_the_earliest_seat():
    state, _ = scoring(new(turn_order="leader-first"), 1, 1, 2, 2, 1, 3)
    assert (state.scores, state.actor) == ((2, 4, 4), 1)


def test_a_head_start_can_win_and_a_seat_left_out_gets_none():
    state, _ = scoring(new(rounds=1, head_start=[0, 4]), 3, 1, 3)
    assert state.result() == {"scores": [19, 21, 19], "winners": [1]}


def test_extra_chips_are_in_play_and_those_of_empty_seats_go_unused():
    state = new(2, extra_chips=[0, 3, 5])
    assert (piles(state, 0), piles(state, 1)) == ((8, 2, 0), (11, 2, 0))


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ({"head_start": [1] * 9}, "house.head_start has a number for each of at most 8 seats"),
        ({"head_start": [0, -1]}, "house.head_start.2 must be a whole number from 0 to 100"),
        ({"extra_chips": [21]}, "house.extra_chips.1 must be a whole number from 0 to 20"),
        ({"turn_order": "random"}, "house.turn_order must be fixed, rotate or leader-first"),
    ],
)
def test_a_bad_value_is_refused_by_name(house, words):
    with pytest.raises(BadOption, match=words):
        new(**house)


def test_keys_at_their_defaults_are_the_published_game():
    assert house_changes(GAME, settings=["turn_order=fixed", "head_start=[]"]) == {}
    setup = GAME.set_up({"house": {"head_start": [0, 0], "extra_chips": [0]}})
    assert (setup.first_state, house_rules(setup)) == (pipsmith.new("lockin"), ())


def test_every_key_says_what_it_means():
    assert all(key.help.endswith(".") for key in keys(GAME.house).values())


def test_a_learner_sees_its_place_only_where_the_order_changes():
    start = new(turn_order="rotate", head_start=[100], extra_chips=[0, 9])
    state, encoding = scoring(start, 1, 1, 1)[0], LockInEncoding(start)
    assert list(encoding.layout) == [*LockInEncoding(new()).layout, "place"]
    rows, space = [encoding.row(state, seat) for seat in range(3)], encoding.observation_space()
    assert [row[-1] for row in rows] == [2, 0, 1]
    assert all(row in space["observation"] for row in rows)


def test_the_zero_of_a_d10_locks_in_tens():
    assert play(new(dice=2, sides=10), "roll; dice 0 3; lock 0").target == 10
