import pytest

import pipsmith
from pipsmith import BadOption, IllegalMove
from pipsmith.core.keys import keys
from pipsmith.games.lockdice import GAME
from tests.games.lockdice.coach.brute import positions
from tests.games.lockdice.table import attempts, column
from tests.games.script import play

NO_XP = {"xp": {"attack": 0, "pin_set": 0}}


@pytest.mark.parametrize(
    ("players", "lock_dice", "challenge", "personal"),
    [(2, 4, 6, 2), (2, 12, 6, 10), (5, 3, 10, 2), (3, 11, 6, 10), (8, 2, 8, 2), (6, 10, 6, 10)],
)
def test_lock_dice_change_only_the_personal_locks(players, lock_dice, challenge, personal):
    game = positions(1, players=players, house={"lock_dice": lock_dice})
    state = next(state for state in game if state.phase == "turn")
    assert len(state.challenge.pins) == challenge
    assert set(map(len, column(state, "lock"))) == {personal}


def test_every_roll_has_the_houses_sides():
    variants = {"difficulty": True, "rekey": True, "replacement": True}
    game = positions(1, most=4000, players=4, house={"sides": 3, "lock_dice": 3}, **variants)
    rolls = {(state.phase, state.chance().sides) for state in game if state.actor == "chance"}
    phases = ("centre", "start", "share", "personal", "check", "attempt", "key", "building")
    assert rolls == {(phase, 3) for phase in phases}


def test_a_d10s_zero_is_ten_and_it_has_no_eleven():
    state = pipsmith.new("lockdice", house={"sides": 10, "lock_dice": 4})
    state = play(state, "dice 0; dice 10 1; dice 1 2 3; dice 0 8 9; anchor 1; dice 2; anchor 1")
    state = state.play("dice 7")
    assert column(state, "lock") == [[1, 2], [10, 7]]
    assert attempts(state.play("pick 2"), "0").attack.unset == (1,)
    with pytest.raises(IllegalMove, match="1 to 10"):
        attempts(state.play("pick 2"), ["11"])


@pytest.mark.parametrize(
    ("options", "house", "words"),
    [
        ({}, {"sides": 21}, "house.sides must be a whole number from 2 to 20"),
        ({}, {"lock_dice": 3}, "house.lock_dice must be from 4 to 12 with 2 players"),
        ({"players": 5}, {"lock_dice": 12}, "house.lock_dice must be from 3 to 11"),
        ({"players": 6}, {"lock_dice": 11}, "house.lock_dice must be from 2 to 10"),
        ({}, {"sides": 12, "levels": {"top": 4}}, "house.levels.top must be at least 5"),
        ({"overlift": True}, {"sides": 13}, "house.overlift_margin must be at least 3"),
        (
            {"difficulty": True},
            {"sides": 8, "levels": {"top": 4}},
            "house.difficulty.challenge must be at most 21",
        ),
        ({}, {"sides": 7} | NO_XP, "house.xp.attack or house.xp.pin_set must be above 0"),
    ],
)
def test_a_house_that_cannot_be_played_is_refused_by_its_key(options, house, words):
    with pytest.raises(BadOption, match=words):
        pipsmith.new("lockdice", house=house, **options)


@pytest.mark.parametrize(
    ("options", "house"),
    [
        ({"difficulty": True}, {"sides": 20}),
        ({"overlift": True}, {"sides": 12}),
        ({}, {"sides": 10, "levels": {"tool": 4, "skill": 4}} | NO_XP),
        ({"overlift": True}, {"overlift_margin": 1, "levels": {"top": 2}} | NO_XP),
    ],
)
def test_a_house_at_a_limit_is_allowed_and_so_is_any_with_the_published_dice(options, house):
    assert pipsmith.new("lockdice", house=house, **options).chance().sides == house.get("sides", 6)


def test_every_key_has_a_title_and_help():
    tables = [GAME.house, *(key.holds for key in keys(GAME.house).values() if key.is_table)]
    assert all(key.help.endswith(".") for table in tables for key in keys(table).values())
