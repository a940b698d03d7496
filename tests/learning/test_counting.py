"""Only the moves that a player chose unaided count, and only for that player."""

from random import Random

import pytest

from pipsmith.coach.review import review
from pipsmith.core.registry import find
from pipsmith.learning.players import OWN, Players
from pipsmith.store.errors import NotFound
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.profiles import Profiles
from pipsmith.tables.records import go_on_from
from pipsmith.tables.rooms import open_room, try_again
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Past
from tests.learning.simulated import history, save_game

SHORT = find("lockin").set_up({"players": 2, "rounds": 2})


def stop_at_once(table, each_move=lambda: None, until=None):
    """To stop on a free roll is always an error."""
    while table.status == "live" and not (until and until()):
        if table.bot_to_move():
            table.advance()
        else:
            each_move()
            table.play(table.state.legal_moves()[-1], after=table.number)
    return table


def errors_of(table, seat=0):
    return [each for each in review(table.record()).moves if each.seat == seat and each.error]


def test_a_move_made_with_a_hint_does_not_count_and_the_others_do(matches):
    table = Table.start(matches, SHORT, seed=1)
    stop_at_once(table, lambda: table.state.round == 1 and table.note_hint())
    first, second = errors_of(table)
    (counted,) = history(matches, "lockin").games
    assert (counted.assessment.decisions, counted.assessment.error) == (1, second.error)
    assert first.error != second.error


def test_a_hint_lasts_until_the_next_roll(matches):
    table = Table.start(matches, find("crib").set_up({"rank": 3}), seed=1)
    table.play("roll", after=table.number)
    table.note_hint()
    table.play("swap 1 1", after=table.number)
    table.play("keep", after=table.number)
    assert errors_of(table)
    assert history(matches, "crib").games == []


def test_a_game_with_hints_at_unknown_moves_does_not_count(matches):
    matches.note_hint(save_game(matches, "lockin", 1))
    assert history(matches, "lockin") == ([], 1, [])


def test_a_stand_in_s_moves_do_not_count(matches):
    table = Table.start(matches, SHORT, [Seat("Ada"), Seat("", "casual")], seed=3)
    stop_at_once(table, until=lambda: table.state.round == 2)
    room = open_room(matches.database, table.room)
    room.stand_in(matches.profile, 0)
    table = stop_at_once(room.current)
    (counted,) = history(matches, "lockin").games
    assert (counted.assessment.decisions, counted.assessment.error) == (
        1,
        errors_of(table)[0].error,
    )
    assert counted.assessment.ending is None


def test_practice_and_a_record_s_moves_do_not_count_but_what_follows_a_record_does(matches):
    first = stop_at_once(Table.start(matches, SHORT, seed=1))
    retry = try_again(open_room(matches.database, first.room), first, matches.profile, 0)
    stop_at_once(retry.start(matches, Past.of(retry.record)))
    go_on_from(matches, first.record())
    assert [each.match for each in history(matches, "lockin").games] == [first.id]

    half = Table.start(matches, SHORT, seed=2)
    stop_at_once(half, until=lambda: half.state.round == 2)
    stop_at_once(go_on_from(matches, half.record()))
    assert [each.assessment.decisions for each in history(matches, "lockin").games] == [2, 1]


def test_those_who_hold_a_seat_in_turn_each_have_their_own_moves(matches, database):
    guest, _ = Profiles(database).create({})
    table = Table.start(matches, SHORT, [Seat("Ada"), Seat("", "casual")], seed=1)
    stop_at_once(table, until=lambda: table.state.round == 2)
    room = open_room(database, table.room)
    room.vacate(matches.profile, 0)
    room.join(guest, "Ben", sit=True)
    errors = [each.error for each in errors_of(stop_at_once(room.current))]
    holders = matches, Matches(database, guest)
    own = [game.assessment for each in holders for game in history(each, "lockin").games]
    assert [(each.error, each.ending) for each in own] == [(errors[0], None), (errors[1], None)]


def test_a_secret_roll_is_never_gone_over(matches):
    save_game(matches, "crib", 1, "random", secret=True, rank=3)
    assert history(matches, "crib") == ([], 0, [])


def test_an_ending_that_is_retyped_is_gone_over_again(matches):
    table = Table.start(matches, find("crib").set_up({"rank": 1}), real_dice=True)
    table.play("roll", "dice 1 2 3 9 1 10", after=table.number)
    table.play("keep", after=table.number)
    assert history(matches, "crib").games[0].assessment.error == 9
    table.undo(after=table.number)
    table.play("swap 1 virtue", after=table.number)
    table.play("keep", after=table.number)
    assert Players(matches.database, matches.profile).history(find("crib"), OWN) == ([], 0, [])
    assert history(matches, "crib").games[0].assessment.error == 0


def seats_by_player(matches):
    everyone = Players(matches.database, matches.profile).everyone
    played = {each.name: history(matches, "lockin", each).games for each in everyone}
    return {name: [(it.match, it.assessment.seat) for it in own] for name, own in played.items()}


def shared_game(matches, *names):
    table = Table.start(
        matches, SHORT, list(map(Seat, names)), seed=Random(str(names)).random().hex()
    )
    return stop_at_once(table).id


def test_at_a_shared_screen_each_seat_counts_for_its_own_person(matches):
    first, second = shared_game(matches, "You", "Zoë"), shared_game(matches, "ZOË", "Ada")
    shared_game(matches, "", "")
    alone = stop_at_once(Table.start(matches, SHORT, [Seat("Zoë"), Seat("", "casual")], seed=1)).id
    assert history(matches, "lockin").left_out == 1
    assert seats_by_player(matches) == {
        "You": [(first, 0)],
        "Ada": [(second, 1)],
        "Zoë": [(first, 1), (second, 0), (alone, 0)],
    }
    with pytest.raises(NotFound, match="Try You, Ada or Zoë"):
        Players(matches.database, matches.profile).named("Kit")


def test_the_name_that_a_visitor_gave_is_their_own_and_so_is_a_lone_seat_of_any_name(matches):
    Profiles(matches.database).revise(matches.profile, lambda _: {"name": "Ada"})
    shared = shared_game(matches, "Ben", "ada")
    lone = stop_at_once(Table.start(matches, SHORT, [Seat("Kit"), Seat("", "casual")], seed=1)).id
    assert seats_by_player(matches) == {"You": [(shared, 1), (lone, 0)], "Ben": [(shared, 0)]}


def test_a_device_that_has_only_been_shared_opens_on_someone_who_has_played(matches):
    shared_game(matches, "Ben", "Ada")
    assert Players(matches.database, matches.profile).named("").name == "Ada"


def test_whoever_played_alone_first_stays_the_device_s_own_when_a_guest_sits_down(matches):
    alone = stop_at_once(Table.start(matches, SHORT, [Seat("Kit"), Seat("", "casual")], seed=1)).id
    shared = shared_game(matches, "Ada", "Kit")
    assert seats_by_player(matches) == {"You": [(alone, 0), (shared, 1)], "Ada": [(shared, 0)]}
    beside_you = shared_game(matches, "You", "Kit")
    assert seats_by_player(matches)["Kit"] == [(alone, 0), (shared, 1), (beside_you, 1)]


def test_a_hint_covers_a_swap_that_is_taken_back_for_it(matches):
    table = Table.start(matches, find("crib").set_up({"rank": 3}), seed=1)
    table.play("roll", "swap 1 1", after=table.number)
    table.note_hint()
    table.play_instead("swap 2 2", "keep", after=table.number)
    assert history(matches, "crib") == ([], 1, [])


def test_a_seed_that_is_played_again_counts_for_error_but_not_for_luck(matches):
    for _ in range(2):
        stop_at_once(Table.start(matches, SHORT, seed=7))
    first, again = (each.assessment for each in history(matches, "lockin").games)
    assert (again.error, again.ending) == (first.error, None)
    assert first.ending
