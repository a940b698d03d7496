from unittest.mock import Mock

import pytest

import pipsmith
from pipsmith.cli.terminal.resuming import latest_unfinished
from pipsmith.core.registry import find
from pipsmith.store.errors import StaleMove, StoreError
from pipsmith.store.matches import NoSuchMatch, Seat
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.tables.table import Table
from tests.rival import locked

pytestmark = pytest.mark.both_databases

OPENING = ("roll", "dice 4 ? ? ? ? ? ? ? ?", "lock 4")


def start(matches, game="lockin", seats=None, seed=7, real_dice=False, **options):
    return Table.start(matches, find(game).set_up(options), seats, seed=seed, real_dice=real_dice)


def play(table, *moves):
    table.play(*moves, after=table.number)


def bots(count):
    return [Seat("", "random")] * count


def test_a_table_deals_what_a_match_on_its_seed_deals(matches):
    table, match = start(matches, "lockwork"), pipsmith.Match("lockwork", seed=7)
    for _ in range(3):
        move = match.state.legal_moves()[0]
        match.play(move)
        play(table, move)
    assert [step.move for step in table.steps] == list(match.moves)


@pytest.mark.parametrize(("game", "players"), [("lockin", 2), ("lockwork", 1), ("lockdice", 2)])
def test_reopening_after_every_move_changes_nothing(matches, game, players):
    steady, reopened = (start(matches, game, bots(players)) for _ in range(2))
    for _ in range(25):
        if steady.status == "live":
            steady.advance()
            Table(matches, reopened.id).advance()
    reopened.refresh()
    assert reopened.state == steady.state
    assert reopened.steps == steady.steps


def test_of_two_moves_against_one_position_one_applies(matches):
    table = start(matches)
    other = Table(matches, table.id)
    table.play("roll", after=0)
    for each in (table, other):
        with pytest.raises(StaleMove):
            each.play("roll", after=0)
    assert other.state == table.state
    assert matches.last_number(table.id) == 2


def test_an_illegal_move_in_a_shortcut_saves_none_of_it(matches):
    table = start(matches, real_dice=True)
    with pytest.raises(pipsmith.IllegalMove):
        play(table, *OPENING[:2], "lock 5")
    assert (table.state, matches.last_number(table.id)) == (pipsmith.new("lockin"), 0)


def test_a_move_that_cannot_be_saved_is_not_made_and_deals_the_same_later(matches, database):
    table = start(matches)
    with locked(database), pytest.raises(StoreError, match=r"locked|lock timeout"):
        play(table, "roll")
    assert table.steps == []
    play(table, "roll")
    assert table.state == pipsmith.Match("lockin", seed=7).play("roll")


def test_nobody_types_the_dice_at_a_dealt_table(matches):
    with pytest.raises(pipsmith.IllegalMove):
        play(start(matches), "roll", "dice 6 6 6 6 6 6 6 6 6")


def test_nobody_moves_for_a_bot_and_the_table_decides_for_nobody(matches):
    with pytest.raises(pipsmith.IllegalMove, match="a bot's"):
        play(start(matches, seats=[Seat("", "casual"), Seat("Ada")]), "roll")
    table = start(matches)
    table.advance()
    assert table.steps[0].by == "table"
    with pytest.raises(pipsmith.IllegalMove, match="a person's"):
        table.advance()


def test_undo_takes_back_a_whole_shortcut_and_reuses_no_number(matches):
    table = start(matches, real_dice=True)
    play(table, *OPENING)
    play(table, "roll", "dice ? ? ? ? ? ? ? ?")
    table.undo(after=5)
    assert (table.number, table.record().moves) == (6, OPENING)
    assert Table(matches, table.id).state == table.state
    table.undo(after=6)
    assert (table.steps, table.can_undo()) == ([], False)


def test_undo_also_takes_back_what_a_bot_did_next(matches):
    table = start(matches, seats=[Seat("Ada"), Seat("", "casual")], real_dice=True)
    play(table, *OPENING)
    play(table, "stop")
    table.advance()
    table.undo(after=table.number)
    assert table.record().moves == OPENING


def test_there_is_no_undo_across_dealt_chance(matches):
    table = start(matches, "crib", rank=1)
    play(table, "roll")
    rolled = table.state
    play(table, "swap 1 virtue")
    table.undo(after=table.number)
    assert table.state == rolled
    with pytest.raises(pipsmith.IllegalMove, match="nothing to undo"):
        table.undo(after=table.number)


def test_a_finished_game_is_undone_only_with_real_dice(matches):
    dealt, real = (start(matches, "crib", real_dice=each, rank=1) for each in (False, True))
    play(dealt, "roll")
    play(real, "roll", "dice 1 2 3 4 5 6")
    for table in (dealt, real):
        play(table, "keep")
    assert not dealt.can_undo()
    real.undo(after=real.number)
    assert latest_unfinished(matches).id == real.id


def test_the_seed_is_secret_until_the_end(matches):
    table = start(matches, "crib", seed=None)
    assert table.seed is None
    play(table, "roll")
    assert len(table.seed) == 32
    assert table.seed.encode() not in table.record().encode()


def test_an_abandoned_game_is_over(matches):
    table = start(matches)
    table.abandon(after=0)
    assert Table(matches, table.id).status == "abandoned"
    with pytest.raises(pipsmith.IllegalMove, match="abandoned"):
        play(table, "roll")
    with pytest.raises(NoSuchMatch):
        latest_unfinished(matches)


DAMAGE = [
    "UPDATE entries SET move = 'dance'",
    "UPDATE matches SET options = '[]'",
    "UPDATE matches SET options = '7'",
    "UPDATE matches SET options = '{\"house\": 7}'",
    "UPDATE matches SET note = '[7]'",
    "UPDATE matches SET edition = 99",
    "DELETE FROM seats",
    "UPDATE entries SET move = NULL",
]
OF_THE_WRONG_TYPE = [
    "UPDATE entries SET move = x'41'",
    "UPDATE matches SET options = '{'",
    "UPDATE matches SET edition = 'one'",
    "UPDATE matches SET game = x'41'",
    "UPDATE matches SET seed = x'41'",
    "UPDATE seats SET name = x'41'",
    "UPDATE seats SET bot = x'41'",
    "UPDATE entries SET kind = 'undo', keeps = 'all'",
]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_match_says_so_and_spares_the_rest(matches, database, damage):
    table = start(matches)
    play(table, "roll")
    with database.writing() as connection:
        connection.exec_driver_sql(damage)
    with pytest.raises(DamagedMatch, match="Saved game 1"):
        Table(matches, table.id)
    assert start(matches).status == "live"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("damage", OF_THE_WRONG_TYPE)
def test_so_does_one_with_what_only_sqlite_lets_a_column_hold(matches, database, damage):
    test_a_damaged_match_says_so_and_spares_the_rest(matches, database, damage)


@pytest.mark.parametrize("bug", [TypeError, AttributeError, FileNotFoundError, ValueError])
def test_a_bug_in_the_rules_is_not_taken_for_damage(matches, monkeypatch, bug):
    table = start(matches)
    play(table, "roll")
    table.forget_steps()
    monkeypatch.setattr(type(table.state), "_after", Mock(side_effect=bug))
    with pytest.raises(bug):
        Table(matches, table.id)
    with pytest.raises(bug):
        table.record()


@pytest.mark.parametrize(
    ("seats", "real_dice", "names"),
    [
        (None, False, ("You", "Brass")),
        (None, True, ("Player 1", "Player 2")),
        ([Seat("brass"), Seat("", "random")], False, ("brass", "Copper")),
        ([Seat("you"), Seat("a\x1b[2J")], False, ("You", "a?[2J")),
    ],
)
def test_seats_get_names(matches, seats, real_dice, names):
    assert start(matches, seats=seats, real_dice=real_dice).names == names


@pytest.mark.parametrize(
    ("seats", "reason"),
    [
        ([Seat("Ada")], "2 seats, not 1"),
        ([Seat("Ada"), Seat("ADA")], "Two seats"),
    ],
)
def test_bad_seats_start_nothing(matches, seats, reason):
    with pytest.raises(pipsmith.BadOption, match=reason):
        start(matches, seats=seats)
    assert matches.recent(1) == []
